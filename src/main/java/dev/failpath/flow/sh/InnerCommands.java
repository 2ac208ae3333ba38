package dev.failpath.flow.sh;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Delegation;
import dev.failpath.command.InnerCommand;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.effect.CommandEffects;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.PathStates;
import dev.failpath.flow.state.ShellProcess;
import dev.failpath.flow.state.ShellVariables;
import dev.failpath.flow.state.WorkingFolder;
import dev.failpath.shell.Dialect;
import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Follows a command into a container or a {@code chroot}, which counts as a machine of its own. The outer program, such as
 * {@code docker exec}, has run by then, and stands for the failure of a single inner program.
 */
record InnerCommands(Interpreter interpreter, InnerCommand inner) {
    /** Runs the inner command on the paths on which the outer program has succeeded. */
    List<PathState> after(List<PathState> outer, Call call, PathState before) {
        List<Text> words = inner.words();
        Behaviour behaviour = interpreter.pass().describe(words, call.context().input());
        for (int depth = 0;
                behaviour.runs() instanceof Delegation.Wraps wraps && depth < ExecutionContext.DEEPEST_CALL;
                depth++) {
            words = wraps.command();
            behaviour = interpreter.pass().describe(words, call.context().input());
        }
        boolean isScript = hasScriptText(behaviour.runs(), call);
        if (!isScript && !mayConflict(behaviour)) {
            return outer;
        }
        Call inside = new Call(
                words, Map.of(), call.span(), call.context().inShell(Dialect.BASH, machineOf(call), call.span()));
        Behaviour program = behaviour;
        return PathStates.flatMap(outer, path -> {
            if (path.status().isFailure()) {
                return List.of(path);
            }
            return interpreter
                    .subshells()
                    .isolated(
                            start -> isScript
                                    ? new ExternalCommands(interpreter).run(inside, start)
                                    : new CommandEffects(interpreter.pass(), inside)
                                            .apply(program, inside.arguments(), false, start),
                            path.with(machineAtStart(call, path)).withOutput(before.output()),
                            ShellProcess.fresh(ShellVariables.NONE, WorkingFolder.HOME),
                            call.context());
        });
    }

    /** A script file would come from the image, which cannot be read. */
    private static boolean hasScriptText(@Nullable Delegation runs, Call call) {
        if (runs instanceof Delegation.IsShell shell) {
            List<String> arguments = shell.arguments().stream().map(Text::chars).toList();
            return arguments.stream().anyMatch(word -> word.matches("-[a-z]*c[a-z]*"))
                    || (call.context().input() != null && arguments.stream().allMatch(word -> word.startsWith("-")));
        }
        return runs instanceof Delegation.LoginShell login && login.machine() == null && login.script() != null;
    }

    /** A command that clears an object counts too, since it can spare a later one its conflict. */
    private static boolean mayConflict(Behaviour behaviour) {
        return behaviour.runs() == null
                && behaviour.objectUses().stream()
                        .anyMatch(use -> use.verb().mayConflict() || use.verb() == ObjectUse.Verb.CLEARS);
    }

    private String machineOf(Call call) {
        ObjectUse place = inner.place();
        String name = place == null
                ? "new container"
                : place.kind().word() + " " + place.name().show();
        return call.context().machine().isEmpty()
                ? name
                : name + " on " + call.context().machine();
    }

    /** A place that this run has made holds nothing of earlier runs. A new or unknown one may still reach the same servers. */
    private MachineState machineAtStart(Call call, PathState state) {
        ObjectUse place = inner.place();
        if (!interpreter.pass().isRerun()) {
            return state.machine();
        }
        if (place == null || place.name().holes().stream().anyMatch(Hole::varies)) {
            return state.machine().renewing(machineOf(call), inner.lastingKinds());
        }
        MachineObject object = call.objectOf(place, state, interpreter.pass().runNumber());
        return state.machine().hasAny(object) && !state.machine().hasLeftBehind(object)
                ? state.machine().renewing(machineOf(call), List.of())
                : state.machine();
    }
}
