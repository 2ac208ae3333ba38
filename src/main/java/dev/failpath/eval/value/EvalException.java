package dev.failpath.eval.value;

import dev.failpath.source.FileProblem;
import dev.failpath.source.Limit;
import dev.failpath.source.SyntaxException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression has no value: Terraform would reject it, or it is beyond a limit here. */
public final class EvalException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean certain;

    private final transient @Nullable Limit limit;

    private EvalException(String message, boolean certain, @Nullable Limit limit) {
        super(message, null, false, false);
        this.limit = limit;
        this.certain = certain;
    }

    /** Terraform fails here too, so {@code try} moves on to its next argument. */
    public static EvalException invalid(String message) {
        return new EvalException(message, true, null);
    }

    /** Terraform fails at a limit of its own. */
    public static EvalException invalid(Limit limit) {
        return new EvalException(limit.reason(), true, limit);
    }

    /** A text in that language did not parse, which may be for a limit of the parser. */
    public static EvalException unparsed(SyntaxException broken, String language) {
        FileProblem problem = broken.problem();
        return problem.kind() == FileProblem.Kind.SYNTAX
                ? notKnown()
                : past(new Limit("a " + language + " text in it " + problem.reason()));
    }

    /** Terraform has a value here, and we cannot tell which. */
    public static EvalException notKnown() {
        return new EvalException("not known", false, null);
    }

    public static EvalException tooLarge() {
        return past(ValueLimits.SIZE);
    }

    public static EvalException past(Limit limit) {
        return new EvalException(limit.reason(), false, limit);
    }

    /** What the unknown that takes the expression's place is to be derived from, besides its inputs. */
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
