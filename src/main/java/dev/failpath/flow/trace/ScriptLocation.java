package dev.failpath.flow.trace;

import dev.failpath.source.Span;
import java.util.List;

/**
 * A span in a script, and the calls that lead there.
 *
 * @param script identifies the script that holds the span: the step's own, or a file that it runs
 * @param callers the commands that lead here through script files, outermost first
 */
public record ScriptLocation(Span span, Span script, List<Span> callers, ScriptKind kind) {}
