package dev.failpath.harness;

/**
 * A value in a pipeline, with the fixed variables put in. What is left of {@code <+...>} and {@code ${...}} is unknown.
 *
 * @param stage an expression has one value within the stage that is written there
 */
public record HarnessValue(String text, Object stage) {
    /** Stands for a value that is there, but is no scalar. */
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

    public boolean isSameAs(HarnessValue other) {
        return text.equals(other.text) && (isLiteral() || (stage.equals(other.stage) && !text.contains(UNKNOWN)));
    }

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
