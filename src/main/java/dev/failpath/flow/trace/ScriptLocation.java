package dev.failpath.flow.trace;

import dev.failpath.source.Span;
import java.util.List;

/**
 * Somewhere in a script, and how the run got there.
 *
 * @param script identifies the script that holds it: the provisioner's own, or a file that this one runs
 * @param callers the commands that lead here through script files, outermost first
 */
public record ScriptLocation(Span span, Span script, List<Span> callers, ScriptKind kind) {}
