package dev.failpath.shell;

import dev.failpath.source.Span;

/**
 * A construct that only bash has.
 *
 * @param name completes "... needs bash"
 * @param portable what to write instead
 */
public record Bashism(Span span, String name, UnderDash underDash, String portable) {
    /** What dash makes of the construct. The text completes "dash ...". */
    public record UnderDash(String text, boolean stopsScript) {}
}
