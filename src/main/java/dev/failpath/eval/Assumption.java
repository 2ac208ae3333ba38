package dev.failpath.eval;

/**
 * What to do where the shape of a value depends on an unknown. Evaluating once with each assumption brings both
 * branches of {@code unknown ? a : b} to light. Under either one, an unknown collection has one symbolic element.
 */
public enum Assumption {
    /** The result is unknown. What is known under this assumption is certain. */
    NONE,
    CONDITIONS_HOLD,
    CONDITIONS_FAIL
}
