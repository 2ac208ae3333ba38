package dev.failpath.eval;

import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;

/**
 * Marks an unknown that stands for a value which was too much to work out or to read, so that a report can say so.
 *
 * @param reason completes "This script was not checked: ..."
 */
public record Limit(String reason, String help, Kind kind) {
    public enum Kind {
        /** A script that holds it is not checked. */
        VALUE,
        /** What {@code file} would give. As a part of a script it is an unknown like any other. */
        TEXT,
        /** A file that a script names, which may as well be a binary. */
        FILE
    }

    static final Limit SIZE =
            new Limit("a value in it is larger than the limit of " + Value.LARGEST + " characters or elements");
    static final Limit DIGITS =
            new Limit("a number in it is longer than the limit of " + Value.Num.MOST_DIGITS + " digits");
    static final Limit INTEGER =
            new Limit("an index or a count in it is larger than the limit of " + Integer.MAX_VALUE);
    static final Limit STEPS =
            new Limit("evaluating it takes more than the limit of " + Evaluator.MOST_STEPS + " steps");

    public Limit(String reason) {
        this(reason, "Make that value simpler, or pass it to the script in a file.", Kind.VALUE);
    }

    public Limit as(Kind other) {
        return new Limit(reason, help, other);
    }

    /** The limit that keeps the text from being checked as a script. */
    public static Optional<Limit> in(Text text) {
        return text.holes().stream()
                .flatMap(hole -> hole.sources().stream())
                .filter(Limit.class::isInstance)
                .map(Limit.class::cast)
                .filter(limit ->
                        limit.kind == Kind.VALUE || text.stripTrailing().onlyHole() != null)
                .min(Comparator.comparing(Limit::reason));
    }

    /** The limit that left the value unknown, and that a script which depends on it has to name. */
    static Optional<Limit> behind(Value.Unknown value) {
        return value.hole().sources().stream()
                .filter(Limit.class::isInstance)
                .map(Limit.class::cast)
                .filter(limit -> limit.kind == Kind.VALUE)
                .min(Comparator.comparing(Limit::reason));
    }

    public Value unknown(String name) {
        return new Value.Unknown(hole(name));
    }

    public Hole hole(String name) {
        return new Hole(name, false, false, Set.of(this));
    }
}
