package dev.failpath.shell;

import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * A place where the shell gets other words than the author meant.
 *
 * @param command the simple command that holds the place
 * @param detail the name or the text that a message about it needs
 * @param value for {@link Kind#SYMBOLS}, the unknown value
 */
public record Misquote(
        Kind kind,
        Span span,
        Span command,
        String detail,
        @Nullable Hole value) {
    public enum Kind {
        /** {@code "{"a":1}"}: the shell removes the inner quotes. */
        JSON,
        /** A value that is known to hold characters which are special where it stands. */
        SYMBOLS,
        /** {@code $$name} is the process id, followed by the name. */
        DOUBLED_DOLLAR,
        /** {@code "dir/*"} matches only a file that is called {@code *}. */
        QUOTED_WILDCARD,
        QUOTED_TILDE,
        /** {@code "apt-get update"} is the name of one program. */
        QUOTED_COMMAND,
        /** A loop's test in a heredoc or in double quotes is filled in once, by the outer shell. */
        EXPANDED_ONCE,
        /** A variable that an inner script sets is filled in by the outer shell, which has no value for it. */
        EXPANDED_EARLY,
        /** {@code 2>&1 /dev/null}, {@code 2>1} or {@code 2&>1}. */
        REDIRECTION,
        /** {@code 2>&1 | tee log}, with no command. */
        EMPTY_STAGE,
        /** {@code a==b} or {@code a = b}. */
        ASSIGNMENT
    }
}
