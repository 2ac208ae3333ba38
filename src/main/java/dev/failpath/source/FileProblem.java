package dev.failpath.source;

import java.nio.file.Path;

/**
 * A file or a module call that could not be read, parsed or followed.
 *
 * @param cause equal for problems that one edit fixes
 * @param reason for a file that was not read, completes the sentence "it ..."; otherwise empty
 */
public record FileProblem(Kind kind, Span span, String message, String help, Cause cause, String reason) {
    public FileProblem(Kind kind, Span span, String message, String help, Cause cause) {
        this(kind, span, message, help, cause, "");
    }

    public FileProblem(Kind kind, Span span, String message, String help) {
        this(kind, span, message, help, new Cause.At(span));
    }

    /** Whether the file has a syntax error, or could not be read although it may be valid. */
    public enum Kind {
        SYNTAX,
        UNREAD
    }

    /** A file that was not checked. The reason completes the sentence "it ...". */
    public static FileProblem unread(Span span, String reason, String help) {
        return new FileProblem(
                Kind.UNREAD, span, "This file was not checked: it " + reason, help, new Cause.At(span), reason);
    }

    public static FileProblem unread(Path path, UnreadableException cause) {
        Span file = Span.ofFile(path);
        FileProblem problem = unread(file, cause.reason(), "Make it a readable file inside the project, or remove it.");
        Path target = cause.linkTarget();
        return target == null
                ? problem
                : new FileProblem(
                        Kind.UNREAD, file, problem.message, problem.help, new Cause.File(target), problem.reason);
    }
}
