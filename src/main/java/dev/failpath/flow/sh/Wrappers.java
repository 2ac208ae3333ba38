package dev.failpath.flow.sh;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Delegation;
import dev.failpath.flow.pass.JobStarter;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.PathStates;
import dev.failpath.flow.state.ShellProcess;
import dev.failpath.flow.state.WorkingFolder;
import dev.failpath.flow.trace.Failure;
import dev.failpath.source.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs the command inside a wrapper, such as {@code sudo}, {@code timeout} or {@code nohup}. */
record Wrappers(Interpreter interpreter, Behaviour wrapper) {
    List<PathState> run(Delegation.Wraps wraps, Call call, PathState state) {
        Call marked = call.in(contextWithin(wrapper, call.context()));
        return wrapper.has(Trait.DETACHES)
                ? interpreter
                        .subshells()
                        .background(
                                new JobStarter.Command(call.span()),
                                start -> wrapped(wraps, marked, start),
                                state,
                                call.context())
                : wrapped(wraps, marked, state);
    }

    /** Returns the context of what a program runs. */
    static ExecutionContext contextWithin(Behaviour wrapper, ExecutionContext outer) {
        return outer.withIf(Mark.BACKGROUND, wrapper.has(Trait.DETACHES))
                .withIf(Mark.TIME_LIMIT, wrapper.has(Trait.LIMITS_TIME))
                .withIf(Mark.SWITCHED_USER, wrapper.has(Trait.SWITCHES_USER))
                .withIf(Mark.SHIELDED, wrapper.has(Trait.SURVIVES_HANGUP));
    }

    /** Assignments may stand between the wrapper and its command, as in {@code env A=1 cmd}. */
    private List<PathState> wrapped(Delegation.Wraps wraps, Call call, PathState state) {
        boolean resets = wrapper.has(Trait.RESETS_ENVIRONMENT);
        Map<String, Text> environment = new HashMap<>(resets ? Map.of() : call.environment());
        List<Text> words = wraps.command();
        while (!words.isEmpty()
                && words.get(0).chars().contains("=")
                && words.get(0).chars().matches("(?s)\\w+=.*")) {
            int equals = words.get(0).chars().indexOf('=');
            environment.put(
                    words.get(0).chars().substring(0, equals), words.get(0).from(equals + 1));
            words = words.subList(1, words.size());
        }
        if (words.isEmpty()) {
            return List.of(state.with(ExitStatus.OK));
        }
        Call inner = new Call(words, environment, call.span(), call.context());
        ShellProcess process = resets
                ? state.process()
                        .with(state.variables().afterReset(call.environment().keySet(), call.span()))
                : state.process();
        List<PathState> results = interpreter
                .subshells()
                .isolated(
                        start -> new SimpleCommands(interpreter).dispatchPastFunctions(start, inner),
                        state,
                        wrapper.has(Trait.CHANGES_FOLDER) ? process.in(WorkingFolder.UNKNOWN) : process,
                        call.context());
        return !wraps.losesStatus()
                ? results
                : PathStates.map(
                        results,
                        after -> (after.status().isFailure()
                                        ? after.updatingFailure(failure -> failure.lostBy(Failure.Loss.WRAPPER))
                                        : after)
                                .with(ExitStatus.OK));
    }
}
