package dev.failpath.eval;

/**
 * What to do where the shape of a value depends on an unknown. Evaluating once with each assumption brings both
 * branches of {@code unknown ? a : b} to light. Under either one, an unknown collection has one symbolic element.
 */
public enum Assumption {
    /** The result is unknown. What is known under this assumption is certain. */
    NONE,
    CONDITIONS_HOLD,
    CONDITIONS_FAIL;

    /** Whether an unknown condition is taken to be true. Not for {@link #NONE}. */
    boolean holds(Value condition) {
        return (this == CONDITIONS_HOLD) != Operators.isNegation(condition);
    }

    /** Whether an item is taken to pass the unknown filter of a {@code for} expression. */
    boolean keeps(Value filter) {
        return this != NONE;
    }
}
