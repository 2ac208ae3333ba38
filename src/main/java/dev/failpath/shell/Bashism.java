package dev.failpath.shell;

import dev.failpath.source.Span;

/**
 * A construct that only bash has.
 *
 * @param name completes "... needs bash"
 * @param underDash completes "dash ..."
 * @param portable what to write instead
 */
public record Bashism(Span span, String name, String underDash, String portable) {}
