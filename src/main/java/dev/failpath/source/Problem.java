package dev.failpath.source;

import java.nio.file.Path;

/** Why a file gave no syntax tree. */
public record Problem(Kind kind, Span span, String message, String help) {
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
        return unread(
                new SourceFile(path, "").whole(),
                cause.reason(),
                "Make it a readable file inside the project, or remove it.");
    }
}
