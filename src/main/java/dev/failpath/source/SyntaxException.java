package dev.failpath.source;

/** Thrown for a text that does not parse. The message is a plain sentence for the user. */
public class SyntaxException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient FileProblem problem;

    public SyntaxException(FileProblem problem) {
        super(problem.message(), null, false, false);
        this.problem = problem;
    }

    public SyntaxException(Span span, String message, String help) {
        this(new FileProblem(FileProblem.Kind.SYNTAX, span, message, help));
    }

    public FileProblem problem() {
        return problem;
    }
}
