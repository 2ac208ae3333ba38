package dev.failpath.flow;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Change;
import dev.failpath.command.Delegation;
import dev.failpath.command.Glob;
import dev.failpath.eval.Limit;
import dev.failpath.flow.Context.Mark;
import dev.failpath.secret.Secrets;
import dev.failpath.shell.Shell;
import dev.failpath.source.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a command that is neither a function nor a builtin: a script file, a wrapper, or a program from the tables. */
record Programs(Interpreter interpreter) {
    private static final List<String> SCRIPT_ENDINGS = List.of(".sh", ".bash", ".py", ".ps1", ".rb", ".pl");

    List<State> run(Call call, State state) {
        if (call.program().chars().contains("/")
                && !interpreter.run().table().isDeclared(call.program().chars())) {
            List<State> script = byPath(call, state);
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
        List<State> paths = attempt(toldToRetry ? behaviour.retrying() : behaviour, call, state);
        return runs instanceof Delegation.LoginShell login
                ? States.then(
                        paths,
                        connected -> connected.status().isFault()
                                ? List.of(connected)
                                : interpreter.shells().login(login, call, connected.withOutput(state.output())))
                : paths;
    }

    List<State> attempt(Behaviour behaviour, Call call, State state) {
        boolean answerWanted = behaviour.effect() == Behaviour.Effect.QUERY
                && (call.context().has(Mark.LISTENING) || behaviour.has(Trait.CHECKS));
        boolean onlyLogs = behaviour.has(Trait.EXACT)
                && !behaviour.changes().isEmpty()
                && behaviour.changes().stream().allMatch(change -> isWrite(change) && Logs.isLog(change.name()));
        boolean mayFail = (behaviour.matters() && !onlyLogs)
                || behaviour.oneAttempt()
                || answerWanted
                || (behaviour.service() != null && behaviour.effect() != Behaviour.Effect.READ)
                || behaviour.has(Trait.REBOOTS);
        return new Effects(interpreter.run(), call)
                .attempt(onlyLogs ? behaviour.harmless() : behaviour, call.arguments(), mayFail, state);
    }

    private static boolean isWrite(Change change) {
        return change.verb() == Change.Verb.WRITES || change.verb() == Change.Verb.APPENDS;
    }

    /** Empty if the path names no script, but a program like any other. */
    private List<State> byPath(Call call, State state) {
        if (lacksFileOrMode(call, state)) {
            return List.of(state.with(Status.FAULT));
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

    private boolean lacksFileOrMode(Call call, State state) {
        PathFault fault = state.fault();
        if (fault == null) {
            return false;
        }
        String path = Thing.resolve(
                state.process().folder(), call.program(), interpreter.run().mode());
        return new Shortages(interpreter.run(), call).lacks(List.of(call.program()), state)
                || fault.missing().stream()
                        .filter(missing -> missing.kind().equals(Thing.MODE))
                        .anyMatch(
                                mode -> (path + "/").startsWith(mode.name() + "/") || Glob.matches(mode.name(), path));
    }

    /** Assignments may stand between a wrapper such as {@code env} and its command. */
    private List<State> wrapped(Delegation.Wraps wraps, Call call, State state) {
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
            return List.of(state.with(Status.OK));
        }
        Call inner = new Call(words, environment, call.span(), call.context());
        List<State> results = interpreter
                .subshells()
                .isolated(
                        start -> new SimpleCommands(interpreter).dispatchPastFunctions(start, inner),
                        state,
                        state.process(),
                        call.context());
        return !wraps.losesStatus()
                ? results
                : States.map(
                        results,
                        after -> (after.status().isFault()
                                        ? after.noting(fault -> fault.lostBy(Failure.Loss.WRAPPER))
                                        : after)
                                .with(Status.OK));
    }
}
