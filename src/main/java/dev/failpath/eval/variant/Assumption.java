package dev.failpath.eval.variant;

import dev.failpath.eval.value.Value;
import dev.failpath.source.Limit;

/**
 * What to do where the shape of a value depends on an unknown, as in {@code unknown ? a : b}. Under any assumption but
 * {@link #NONE}, an unknown collection has one symbolic element.
 */
public sealed interface Assumption permits FixedAssumption, Choices {
    /** The result is unknown. What is known under this assumption is certain. */
    Assumption NONE = FixedAssumption.NONE;

    Assumption CONDITIONS_HOLD = FixedAssumption.CONDITIONS_HOLD;
    Assumption CONDITIONS_FAIL = FixedAssumption.CONDITIONS_FAIL;

    /**
     * Identifies a list of alternatives for {@link #pick}, such as the instances of one block. Each caller declares a
     * record. Within a variant, equal alternatives get the same answer.
     */
    interface Alternatives {}

    /** Whether an unknown condition is taken to be true. Not for {@link #NONE}. */
    boolean holds(Value condition);

    /** Whether an item is taken to pass the unknown filter of a {@code for} expression. */
    boolean keeps(Value filter);

    /**
     * Which of several things is meant, such as the instances of a block, from 0.
     *
     * @param subject equal wherever the same things are chosen from
     */
    int pick(Alternatives alternatives, int options);

    /** Says that a limit has left some options out. */
    void noteLimit(Limit limit);
}
