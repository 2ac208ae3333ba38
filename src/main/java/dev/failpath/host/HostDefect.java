package dev.failpath.host;

import dev.failpath.consequence.Consequence;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.List;

/**
 * A fault in how a host is set up, after which its script is sure to fail or never to run.
 *
 * @param consequence {@code REJECTED} if that is sure, and otherwise what it is likely to come to
 * @param path what happens, in order
 */
public record HostDefect(Span span, String message, String help, Consequence consequence, List<Note> path) {}
