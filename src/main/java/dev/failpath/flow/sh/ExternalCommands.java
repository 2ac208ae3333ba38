package dev.failpath.flow.sh;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Change;
import dev.failpath.command.Delegation;
import dev.failpath.command.Glob;
import dev.failpath.flow.intent.LogFiles;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.pass.CommandEffects;
import dev.failpath.flow.pass.MissingInputs;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.PathStates;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Unread;
import dev.failpath.secret.Secrets;
import dev.failpath.shell.Shell;
import dev.failpath.source.Limit;
import dev.failpath.source.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a command that is neither a function nor a builtin: a script file, a wrapper, or a program from the tables. */
record ExternalCommands(Interpreter interpreter) {
    private static final List<String> SCRIPT_ENDINGS = List.of(".sh", ".bash", ".py", ".ps1", ".rb", ".pl");

    List<PathState> run(Call call, PathState state) {
        if (call.program().chars().contains("/")
                && !interpreter.run().table().isDeclared(call.program().chars())) {
            List<PathState> script = byPath(call, state);
            if (!script.isEmpty()) {
                return script;
            }
        }
        Behaviour behaviour =
                interpreter.run().describe(call.words(), call.context().input());
        Delegation runs = behaviour.runs();
        if (runs instanceof Delegation.Wraps wraps && behaviour.has(Trait.DETACHES)) {
            Call job = call.in(call.context().with(Mark.BACKGROUND));
            return interpreter
                    .subshells()
                    .background(call.span(), start -> wrapped(wraps, job, start), state, call.context());
        }
        if (runs instanceof Delegation.Wraps wraps) {
            return wrapped(
                    wraps,
                    behaviour.has(Trait.LIMITS_TIME) ? call.in(call.context().with(Mark.TIME_LIMIT)) : call,
                    state);
        }
        if (runs instanceof Delegation.IsShell shell) {
            return interpreter.shells().start(shell.arguments(), call, state);
        }
        // In a pipe or a substitution, another language is a filter, and not where the work is.
        if (runs instanceof Delegation.Foreign && !call.context().has(Mark.LISTENING)) {
            return interpreter
                    .shells()
                    .unread(call, state, Unread.notShell(Secrets.BUILT_IN.name(call.program()), call.span()));
        }
        boolean toldToRetry =
                !behaviour.retrySetting().isEmpty() && state.target().files().mention(behaviour.retrySetting());
        List<PathState> paths = attempt(toldToRetry ? behaviour.retrying() : behaviour, call, state);
        return runs instanceof Delegation.LoginShell login
                ? PathStates.then(
                        paths,
                        connected -> connected.status().isFault()
                                ? List.of(connected)
                                : interpreter.shells().login(login, call, connected.withOutput(state.output())))
                : paths;
    }

    List<PathState> attempt(Behaviour behaviour, Call call, PathState state) {
        boolean answerWanted = behaviour.effect() == Behaviour.Effect.QUERY
                && (call.context().has(Mark.LISTENING) || behaviour.has(Trait.CHECKS));
        boolean onlyLogs = behaviour.has(Trait.EXACT)
                && !behaviour.changes().isEmpty()
                && behaviour.changes().stream().allMatch(change -> isWrite(change) && LogFiles.isLog(change.name()));
        boolean mayFail = (behaviour.matters() && !onlyLogs)
                || behaviour.oneAttempt()
                || answerWanted
                || (behaviour.service() != null && behaviour.effect() != Behaviour.Effect.READ)
                || behaviour.has(Trait.REBOOTS);
        return new CommandEffects(interpreter.run(), call)
                .attempt(onlyLogs ? behaviour.harmless() : behaviour, call.arguments(), mayFail, state);
    }

    private static boolean isWrite(Change change) {
        return change.verb() == Change.Verb.WRITES || change.verb() == Change.Verb.APPENDS;
    }

    /** Empty if the path names no script, but a program like any other. */
    private List<PathState> byPath(Call call, PathState state) {
        if (lacksFileOrMode(call, state)) {
            return List.of(state.with(ExitStatus.FAULT));
        }
        Text contents = interpreter.shells().open(call.program(), call, state);
        boolean isNamedAsScript =
                SCRIPT_ENDINGS.stream().anyMatch(call.program().chars()::endsWith);
        if (contents != null && (isUnopened(contents) ? isNamedAsScript : isText(contents))) {
            return interpreter.shells().executable(contents, call, state);
        }
        return isNamedAsScript || isUnknownFileHere(call.program())
                ? interpreter.shells().notFound(call.program(), call, state)
                : List.of();
    }

    /** As {@code ./$name}: whichever file of the project it is, it has not been read. */
    private static boolean isUnknownFileHere(Text program) {
        return program.chars().startsWith("./")
                && program.from(program.chars().lastIndexOf('/') + 1).onlyHole() != null;
    }

    private static boolean isUnopened(Text contents) {
        return Limit.in(contents)
                .filter(limit -> limit.kind() == Limit.Kind.FILE)
                .isPresent();
    }

    private static boolean isText(Text contents) {
        return !contents.chars().contains("\0") || Shell.isUtf16(contents);
    }

    private boolean lacksFileOrMode(Call call, PathState state) {
        PathFailure fault = state.fault();
        if (fault == null) {
            return false;
        }
        String path = MachineObject.resolve(
                state.process().folder(), call.program(), interpreter.run().mode());
        return new MissingInputs(interpreter.run(), call).lacks(List.of(call.program()), state)
                || fault.missing().stream()
                        .filter(missing -> missing.kind().equals(MachineObject.MODE))
                        .anyMatch(
                                mode -> (path + "/").startsWith(mode.name() + "/") || Glob.matches(mode.name(), path));
    }

    /** Assignments may stand between a wrapper such as {@code env} and its command. */
    private List<PathState> wrapped(Delegation.Wraps wraps, Call call, PathState state) {
        Map<String, Text> environment = new HashMap<>(call.environment());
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
        List<PathState> results = interpreter
                .subshells()
                .isolated(
                        start -> new SimpleCommands(interpreter).dispatchPastFunctions(start, inner),
                        state,
                        state.process(),
                        call.context());
        return !wraps.losesStatus()
                ? results
                : PathStates.map(
                        results,
                        after -> (after.status().isFault()
                                        ? after.noting(fault -> fault.lostBy(Failure.Loss.WRAPPER))
                                        : after)
                                .with(ExitStatus.OK));
    }
}
