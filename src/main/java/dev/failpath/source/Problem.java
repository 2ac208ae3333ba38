package dev.failpath.source;

import java.nio.file.Path;
import java.util.Objects;

/**
 * Why a file gave no syntax tree.
 *
 * @param cause equal for problems that one edit mends
 */
public record Problem(Kind kind, Span span, String message, String help, Object cause) {
    public Problem(Kind kind, Span span, String message, String help) {
        this(kind, span, message, help, span);
    }

    /** Whether the file is wrong, or only beyond what could be read. */
    public enum Kind {
        SYNTAX,
        UNREAD
    }

    /** The reason completes the sentence "it ...". */
    public static Problem unread(Span span, String reason, String help) {
        return new Problem(Kind.UNREAD, span, "This file was not checked: it " + reason, help);
    }

    public static Problem unread(Path path, UnreadableException cause) {
        Span file = Span.ofFile(path);
        Problem problem = unread(file, cause.reason(), "Make it a readable file inside the project, or remove it.");
        return new Problem(
                Kind.UNREAD, file, problem.message, problem.help, Objects.requireNonNullElse(cause.linkTarget(), file));
    }
}
