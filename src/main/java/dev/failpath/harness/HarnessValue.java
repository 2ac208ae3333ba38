package dev.failpath.harness;

import dev.failpath.source.Span;

/**
 * A value in a pipeline, with the fixed variables substituted. Any {@code <+...>} or {@code ${...}} that is left is
 * unknown.
 *
 * @param stage the stage in which the value is written. Two equal expressions have the same value only within one stage
 */
public record HarnessValue(String text, StageId stage) {
    /** Identifies a stage among all documents: the head of its document, and its position there. */
    record StageId(Span document, RunPosition position) {}

    /** The text for a value that is present but unknown, such as a mapping where a scalar belongs. */
    static final String UNKNOWN = "<+input>";

    public static boolean isExpression(String text) {
        return text.contains("<+") || text.contains("${") || text.contains("{{");
    }

    public boolean isLiteral() {
        return !isExpression(text);
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    /** Whether the two values are sure to be equal. */
    public boolean isSameAs(HarnessValue other) {
        return text.equals(other.text) && (isLiteral() || (stage.equals(other.stage) && !text.contains(UNKNOWN)));
    }

    /** Whether the two values are sure to differ. */
    public boolean differsFrom(HarnessValue other) {
        return isLiteral() && other.isLiteral() && !text.equals(other.text);
    }

    boolean mayBe(String literal) {
        return !isLiteral() || text.equals(literal);
    }

    HarnessValue orElse(String otherwise) {
        return isEmpty() ? new HarnessValue(otherwise, stage) : this;
    }
}
