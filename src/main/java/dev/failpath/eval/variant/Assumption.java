package dev.failpath.eval.variant;

import dev.failpath.eval.value.Value;
import dev.failpath.source.Limit;
import java.util.List;

/**
 * Decides what to do where the shape of a value depends on an unknown, as in {@code unknown ? a : b}. Under any
 * assumption but {@link #NONE}, an unknown collection has one symbolic element.
 */
public sealed interface Assumption permits FixedAssumption, Choices {
    /** Assumes nothing: whatever depends on an unknown is unknown, so whatever is known is certain. */
    Assumption NONE = FixedAssumption.NONE;

    Assumption CONDITIONS_HOLD = FixedAssumption.CONDITIONS_HOLD;
    Assumption CONDITIONS_FAIL = FixedAssumption.CONDITIONS_FAIL;

    /** Unknown conditions first hold and then fail, and both assumptions {@linkplain #skipsEncoding skip encoding}. */
    List<Assumption> UNENCODED = List.of(FixedAssumption.HOLD_UNENCODED, FixedAssumption.FAIL_UNENCODED);

    /**
     * Identifies a list of alternatives for {@link #pick}, such as the instances of one block. Each caller declares a
     * record. Within a variant, equal records get the same answer.
     */
    interface Alternatives {}

    /** Whether an unknown condition is taken to be true. Callers do not ask this of {@link #NONE}. */
    boolean holds(Value condition);

    /** Whether an item is taken to pass the unknown filter of a {@code for} expression. */
    boolean keeps(Value filter);

    /** Chooses one of {@code options} alternatives, and returns its position from 0. */
    int pick(Alternatives alternatives, int options);

    /** Records that a limit has left some alternatives out. */
    void noteLimit(Limit limit);

    /**
     * Whether the reader wants what is encoded, and not the encoding: the script in {@code base64gzip(file("a.sh"))},
     * with its positions.
     */
    boolean skipsEncoding();
}
