package dev.failpath.rule.script;

import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.host.HostDeclaration;
import dev.failpath.host.ScriptHost;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.List;

/** Builds the failure path of a finding in a script. */
public final class FailurePaths {
    private FailurePaths() {}

    /**
     * Returns the notes, after those that lead from the host to the command. A command in the host's own text needs none;
     * one in a local or a script file gets the host, and each call on the way.
     */
    public static List<Note> from(ScriptHost host, ScriptLocation command, Note... notes) {
        List<Note> path = new ArrayList<>();
        HostDeclaration declaration = host.declaration();
        Span start = command.span();
        boolean isInHost = declaration.header().file().equals(start.file())
                && declaration.argumentSpans().stream()
                        .anyMatch(span -> span.start() <= start.start() && start.start() < span.end());
        if (!isInHost) {
            path.add(new Note(declaration.header(), "`" + declaration.address() + "` runs this " + declaration.kind()));
        }
        command.callers().forEach(call -> path.add(new Note(call, "It runs this script")));
        path.addAll(List.of(notes));
        return path;
    }
}
