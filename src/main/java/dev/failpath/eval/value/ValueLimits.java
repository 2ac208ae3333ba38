package dev.failpath.eval.value;

import dev.failpath.source.Limit;
import java.util.Comparator;
import java.util.Optional;

/** The limits on the size of one value. */
public final class ValueLimits {
    static final Limit SIZE =
            new Limit("a value in it is larger than the limit of " + Value.LARGEST + " characters or elements");
    public static final Limit DIGITS =
            new Limit("a number in it is longer than the limit of " + Value.Num.MOST_DIGITS + " digits");
    static final Limit INTEGER =
            new Limit("an index or a count in it is larger than the limit of " + Integer.MAX_VALUE);

    private ValueLimits() {}

    /** The limit that left the value unknown. A script that depends on the value is reported as unread, with this limit. */
    static Optional<Limit> limitOf(Value.Unknown value) {
        return value.hole().marks().stream()
                .filter(Limit.class::isInstance)
                .map(Limit.class::cast)
                .filter(limit -> limit.kind() == Limit.Kind.VALUE)
                .min(Comparator.comparing(Limit::reason));
    }
}
