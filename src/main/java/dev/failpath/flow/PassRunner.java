package dev.failpath.flow;

import dev.failpath.command.CommandTable;
import dev.failpath.command.UnnamedObjects;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.PassMode;
import dev.failpath.flow.pass.ScriptCache;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.sh.Interpreter;
import dev.failpath.flow.state.Budget;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.trace.Unread;
import dev.failpath.source.Span;
import dev.failpath.source.Workers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one pass: starts the interpreter, enforces the budget, and gathers the paths that end. */
final class PassRunner {
    private final ScriptCache cache = new ScriptCache();
    private final CommandTable table;

    PassRunner(CommandTable table) {
        this.table = table;
    }

    PassResult run(PassMode mode, Launch launch, MachineState before) {
        Workers.stopIfCancelled();
        ScriptPass pass = new ScriptPass(mode, launch, before, cache, table, new Budget());
        List<PathState> ends = endsOf(pass);
        pass.log().close();
        if (ends == null) {
            pass.injector().abandonAll();
            pass.recorder()
                    .noteUnread(new Unread(
                            launch.at(),
                            "following it takes more than the limit of " + Budget.MOST_OPERATIONS + " steps",
                            "Split it into smaller scripts."));
            return new PassResult(pass, before.afterMaking(UnnamedObjects.ANY), null);
        }
        MachineState after = null;
        MachineState afterFault = null;
        for (PathState end : ends) {
            PathFailure failure = end.failure();
            if (failure != null) {
                failure.injected().endings.add(failure.ending(end));
                afterFault = mode instanceof PassMode.OneFault ? join(afterFault, end.machine()) : null;
            } else if (!end.status().failed()) {
                after = join(after, end.machine());
            }
        }
        return new PassResult(pass, after == null ? before.afterMaking(UnnamedObjects.ANY) : after, afterFault);
    }

    /** Returns null if the budget runs out. Such a script is not tried again for a rerun or for another instance. */
    private @Nullable List<PathState> endsOf(ScriptPass pass) {
        Span argument = pass.launch().at();
        try {
            return cache.isTooLong(argument) ? null : new Interpreter(pass).start();
        } catch (Budget.Exhausted exhausted) {
            cache.noteTooLong(argument);
            return null;
        }
    }

    private static MachineState join(@Nullable MachineState joined, MachineState next) {
        return joined == null ? next : joined.join(next);
    }
}
