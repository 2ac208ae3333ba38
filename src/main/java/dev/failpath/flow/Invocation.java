package dev.failpath.flow;

import dev.failpath.command.Behaviour;
import dev.failpath.source.Span;
import java.util.List;

/**
 * One command as a script runs it.
 *
 * @param script identifies the script that holds it: the provisioner's own, or a file that this one runs
 * @param callers the commands that lead here through script files, outermost first
 */
public record Invocation(Behaviour behaviour, Span span, Span script, List<Span> callers) {
    public String label() {
        return behaviour.label();
    }
}
