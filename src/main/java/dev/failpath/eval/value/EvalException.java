package dev.failpath.eval.value;

import dev.failpath.source.FileProblem;
import dev.failpath.source.Limit;
import dev.failpath.source.SyntaxException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Thrown where an expression has no value: Terraform would reject it, it depends on an unknown, or it is past one of
 * failpath's limits.
 */
public final class EvalException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean certain;

    private final transient @Nullable Limit limit;

    private EvalException(String message, boolean certain, @Nullable Limit limit) {
        super(message, null, false, false);
        this.limit = limit;
        this.certain = certain;
    }

    /** An error that Terraform reports too, so {@code try} moves on to its next argument. */
    public static EvalException invalid(String message) {
        return new EvalException(message, true, null);
    }

    /** An error that Terraform reports too, at a limit of its own. */
    public static EvalException invalid(Limit limit) {
        return new EvalException(limit.reason(), true, limit);
    }

    /**
     * For a JSON, YAML or template text that did not parse. The result is unknown, and carries the parser's limit if
     * that was the cause.
     */
    public static EvalException unparsed(SyntaxException broken, String language) {
        FileProblem problem = broken.problem();
        return problem.kind() == FileProblem.Kind.SYNTAX
                ? notKnown()
                : past(new Limit("a " + language + " text in it " + problem.reason()));
    }

    /** For an expression to which Terraform gives a value that the files do not show. */
    public static EvalException notKnown() {
        return new EvalException("not known", false, null);
    }

    public static EvalException tooLarge() {
        return past(ValueLimits.SIZE);
    }

    public static EvalException past(Limit limit) {
        return new EvalException(limit.reason(), false, limit);
    }

    /**
     * An unknown that carries this exception's limit, if it has one. The unknown that replaces the failed expression is
     * derived from it.
     */
    public List<Value> limitHoles() {
        return limit == null ? List.of() : List.of(new Value.Unknown(limit.hole("limit")));
    }

    public @Nullable Limit limit() {
        return limit;
    }

    public boolean isCertain() {
        return certain;
    }
}
