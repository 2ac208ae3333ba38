package dev.failpath.rule.script;

import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.host.ScriptHost;
import dev.failpath.source.Cause;
import dev.failpath.source.Span;
import java.nio.file.Path;

/** The causes by which script rules group their findings. Findings of one rule with equal causes are reported as one. */
final class Causes {
    private Causes() {}

    private record SameProgram(Span owner, String program) implements Cause {}

    private record SameWait(Path folder, String text) implements Cause {}

    /** Groups by script. */
    static Cause script(ScriptHost host, ScriptLocation location) {
        return new Cause.At(host.analysis().scriptAt(location));
    }

    /**
     * Groups by script, except for hosts that run a single command. Those are grouped by their owner and the program, since
     * three provisioners of one resource that each run {@code useradd} are one script written as blocks.
     */
    static Cause scriptOrProgram(ScriptHost host, Invocation command) {
        boolean isOnlyCommand = host.declaration().span().contains(command.span())
                && host.trace().commands().stream()
                        .allMatch(other -> other.span().equals(command.span())
                                || !other.behaviour().matters());
        return isOnlyCommand
                ? new SameProgram(host.owner(), command.behaviour().program())
                : script(host, command.location());
    }

    /**
     * Groups by script, except for hosts whose only unbounded loop is this one. Copies of that loop in one folder are
     * grouped, because only the first to run has to wait.
     */
    static Cause scriptOrSameLoop(ScriptHost host, ScriptLocation loop) {
        boolean isOnlyLoop = host.trace().unboundedLoops().stream()
                .allMatch(other -> other.loop().span().equals(loop.span()));
        return isOnlyLoop ? new SameWait(folderOf(host), loop.span().text()) : script(host, loop);
    }

    /** Groups the uses of one program and subcommand, which take the same edit: in a folder or, if they are only notes, everywhere. */
    static Cause sameCommand(ScriptHost host, Invocation command, boolean isNote) {
        return new SameWait(
                isNote ? Path.of("") : folderOf(host), command.behaviour().label());
    }

    private static Path folderOf(ScriptHost host) {
        return host.owner().file().path().resolveSibling("");
    }
}
