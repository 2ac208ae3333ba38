package dev.failpath.eval;

/** An expression has no value: Terraform would reject it, or it is beyond a limit here. */
public final class EvalException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean certain;

    private EvalException(String message, boolean certain) {
        super(message, null, false, false);
        this.certain = certain;
    }

    /** Terraform fails here too, so {@code try} moves on to its next argument. */
    public static EvalException invalid(String message) {
        return new EvalException(message, true);
    }

    /** Terraform has a value here, and we cannot tell which. */
    public static EvalException notKnown() {
        return new EvalException("not known", false);
    }

    static EvalException tooLarge() {
        return new EvalException("too large", false);
    }

    boolean isCertain() {
        return certain;
    }
}
