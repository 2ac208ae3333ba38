package dev.failpath.flow.sh;

import dev.failpath.command.ObjectKind;
import dev.failpath.flow.effect.MissingInputs;
import dev.failpath.flow.effect.Waits;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.FailureTaint;
import dev.failpath.flow.state.InternalVariable;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.PathStates;
import dev.failpath.flow.state.ShellProcess;
import dev.failpath.flow.state.ShellVariables;
import dev.failpath.flow.state.WorkingFolder;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Failure.Handling;
import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs the shell's builtins. They are the only commands that the Java code knows by name; programs are in the tables.
 */
record Builtins(Interpreter interpreter, Call call) {
    /** Returns the paths that come out of the builtin, or null if the call names no builtin. */
    @Nullable
    List<PathState> run(PathState state) {
        PathState single = simple(state);
        if (single != null) {
            return List.of(single);
        }
        SimpleCommands commands = new SimpleCommands(interpreter);
        List<Text> rest = call.arguments();
        return switch (call.program().chars()) {
            case "eval" -> interpreter.launcher().eval(joined(rest), call, state);
            case ".", "source" -> interpreter.launcher().source(call, state);
            case "command", "builtin" ->
                rest.isEmpty() || first().startsWith("-")
                        ? List.of(printUnknown(state).with(ExitStatus.OPEN))
                        : commands.dispatchPastFunctions(state, call.of(rest));
            case "exec" ->
                rest.isEmpty()
                        ? List.of(redirectingAll(state))
                        : PathStates.map(
                                commands.dispatchPastFunctions(state, call.of(rest)),
                                after -> after.with(PathState.Jump.EXIT));
            default -> null;
        };
    }

    private @Nullable PathState simple(PathState state) {
        List<Text> arguments = call.arguments();
        PathState ok = state.with(ExitStatus.OK);
        return switch (call.program().chars()) {
            case "true",
                    ":",
                    "umask",
                    "ulimit",
                    "alias",
                    "unalias",
                    "disown",
                    "export",
                    "local",
                    "declare",
                    "readonly" -> ok;
            case "false" -> reporting(state.with(ExitStatus.of(false)));
            case "echo" -> ok.printing(PrintBuiltins.echo(arguments, call.span()), call.context());
            case "printf" ->
                ok.printing(
                        PrintBuiltins.printf(
                                arguments, call.span(), interpreter.pass().budget()),
                        call.context());
            case "pwd" -> ok.printing(state.process().folder().absolute(call.span()), call.context());
            case "test" -> test(arguments, state);
            case "[" -> test(arguments.subList(0, Math.max(0, arguments.size() - 1)), state);
            case "exit" -> leave(state, PathState.Jump.EXIT);
            case "return" -> leave(state, PathState.Jump.RETURN);
            case "break" -> loopJump(ok, PathState.Jump.Kind.BREAK);
            case "continue" -> loopJump(ok, PathState.Jump.Kind.CONTINUE);
            case "set" -> set(ok);
            case "shopt" -> ok.with(ShellOptions.shopt(arguments, state.process()));
            case "shift" -> shift(ok);
            case "unset" -> assignAll(ok, List.of());
            case "read" -> readLine(state);
            case "mapfile", "readarray" -> read(state);
            case "getopts" ->
                Objects.requireNonNullElseGet(Getopts.next(arguments, state, call.span()), () -> read(state));
            case "let" ->
                ShellArithmetic.command(
                        Text.join(arguments, Text.of(",", call.span())),
                        state,
                        interpreter.pass().recorder().loopBounds());
            case "cd", "pushd" -> changeFolder(ok);
            case "popd" -> ok.with(state.process().in(WorkingFolder.PREVIOUS));
            case "trap" -> trap(ok);
            case "wait" -> waitForJobs(collectingJobs(ok).updatingFailure(PathFailure::awaited));
            case "kill" -> printUnknown(collectingJobs(state)).with(ExitStatus.OPEN);
            case "type", "hash", "jobs" -> printUnknown(state).with(ExitStatus.OPEN);
            default -> null;
        };
    }

    private PathState test(List<Text> operands, PathState state) {
        interpreter.pass().recorder().loopBounds().noteTest(call.span(), operands);
        return state.tested(new TestBuiltin(interpreter.pass(), call.context()).test(operands, state));
    }

    private PathState leave(PathState state, PathState.Jump jump) {
        List<Text> beforeTrap =
                jump.equals(PathState.Jump.EXIT) ? state.variables().get(InternalVariable.STATUS_BEFORE_TRAP) : null;
        List<Text> given = call.arguments().isEmpty() && beforeTrap != null ? beforeTrap : call.arguments();
        ExitStatus status = given.isEmpty() ? state.status() : ExitStatus.parse(given.get(0));
        boolean meansLastStatus = call.arguments().isEmpty()
                || call.arguments().get(0).span().text().equals("$?");
        boolean stale = meansLastStatus
                && call.context().has(Mark.HANDLER)
                && !status.failed()
                && status.uncertainty() == null
                && jump.equals(PathState.Jump.EXIT);
        PathState left = stale
                ? state.updatingFailure(
                        failure -> failure.handled(Handling.NONE).lostBy(Failure.Loss.STALE_STATUS))
                : state;
        return reporting(left.with(status.from(call.span()))).with(jump);
    }

    /**
     * If the script answers the path's failure with a failing status, as in {@code cmd || return 1}, makes that status
     * stand for the failure from here on.
     */
    private PathState reporting(PathState state) {
        PathFailure failure = state.failure();
        boolean answers = failure != null
                && (call.context().has(Mark.HANDLER)
                        || failure.exhausted()
                        || state.status().ofFailure());
        if (failure == null
                || !answers
                || !(state.status().failed() || state.status().ofFailure())) {
            return state;
        }
        failure.injected().reported = true;
        ExitStatus status = state.status().uncertainty() == null
                ? state.status()
                : state.status().decided(false);
        return state.with(failure.passedOn(failure.blamed())).with(status.aboutFailure());
    }

    private PathState loopJump(PathState state, PathState.Jump.Kind kind) {
        boolean inLoop = call.context().inLoop();
        return inLoop
                ? state.with(new PathState.Jump(kind, first().matches("[1-9]") ? Integer.parseInt(first()) : 1))
                : state;
    }

    private PathState set(PathState state) {
        ShellOptions options = ShellOptions.read(call.arguments(), state.process());
        ShellProcess process = options.process();
        if (options.letters().contains("m")) {
            interpreter.pass().recorder().jobs().noteShieldingAll();
        }
        boolean setsArguments = !options.operands().isEmpty() || first().equals("--");
        return state.with(
                setsArguments
                        ? process.with(process.variables().with(ShellVariables.ARGUMENTS, options.operands()))
                        : process);
    }

    private PathState shift(PathState state) {
        interpreter.pass().recorder().loopBounds().noteConsuming();
        List<Text> arguments = state.variables().arguments();
        int count = Math.min(arguments.size(), first().matches("\\d{1,4}") ? Integer.parseInt(first()) : 1);
        return state.with(state.variables().with(ShellVariables.ARGUMENTS, arguments.subList(count, arguments.size())));
    }

    /**
     * Runs {@code read}. Each round of a loop reads another unknown value, and a failed command's output has nothing to
     * read.
     */
    private PathState read(PathState state) {
        interpreter.pass().recorder().loopBounds().noteConsuming();
        if (FailureTaint.isIn(call.context().input())) {
            return assignAll(state, List.of(FailureTaint.output(call.span())))
                    .updatingFailure(PathFailure::withAnswerUsed)
                    .with(ExitStatus.of(false));
        }
        ShellVariables variables = state.variables();
        for (Text name : call.arguments()) {
            variables = variables.with(
                    name.chars(),
                    Text.of(Hole.varying(name.chars() + call.context().round()).asItem(), call.span()));
        }
        return state.with(variables).with(ExitStatus.dependingOn(List.of()));
    }

    private PathState assignAll(PathState state, List<Text> value) {
        ShellVariables variables = state.variables();
        for (Text name : call.arguments()) {
            variables = variables.with(name.chars(), value);
        }
        return state.with(variables);
    }

    private PathState changeFolder(PathState state) {
        List<Text> operands = call.arguments().stream()
                .filter(word -> !word.chars().matches("-[-LP]"))
                .toList();
        if (operands.isEmpty() || operands.get(0).chars().equals("-")) {
            return state.with(state.process().in(operands.isEmpty() ? WorkingFolder.HOME : WorkingFolder.PREVIOUS));
        }
        if (new MissingInputs(interpreter.pass(), call).lacks(operands, state)) {
            // The shell stays where it is, and that folder lacks the files that the script goes on to name.
            MachineObject here = MachineObject.path(
                    call.context().machine(), state.process().folder().path());
            return state.updatingFailure(failure -> failure.lacking(here.as(ObjectKind.OfPath.CONTENTS)))
                    .with(ExitStatus.FAILURE);
        }
        return state.with(state.process()
                .in(state.process()
                        .folder()
                        .entering(operands.get(0), interpreter.pass().runNumber())));
    }

    private PathState trap(PathState state) {
        List<Text> arguments = call.arguments().stream()
                .dropWhile(word -> word.chars().equals("--"))
                .toList();
        ShellProcess process = state.process();
        for (int i = 1; i < arguments.size(); i++) {
            String condition = arguments.get(i).chars().toUpperCase(Locale.ROOT);
            Text script = arguments.get(0);
            if (Set.of("HUP", "SIGHUP", "1").contains(condition) && script.isEmpty()) {
                interpreter.pass().recorder().jobs().noteShieldingAll();
            }
            process = process.trapping(
                    condition.equals("0") ? "EXIT" : condition, script.chars().equals("-") ? null : script);
        }
        return state.with(process);
    }

    /**
     * Runs {@code wait}. Without an argument it succeeds, whatever the jobs did. An unknown job id may mean any job
     * that failed.
     */
    private PathState waitForJobs(PathState state) {
        if (call.arguments().isEmpty()) {
            return state;
        }
        List<Text> status = state.variables()
                .get(InternalVariable.statusOfJob(
                        call.arguments().get(call.arguments().size() - 1).chars()));
        boolean someFailed = state.failure() != null && state.failure().loss() == Failure.Loss.BACKGROUND;
        ExitStatus result = status != null && !status.isEmpty()
                ? ExitStatus.parse(status.get(0))
                : someFailed ? ExitStatus.FAILURE : ExitStatus.OPEN;
        return reporting(state.with(result));
    }

    private PathState redirectingAll(PathState state) {
        ShellProcess process = state.process();
        if (call.context().has(Mark.OUTPUT_DIVERTED)) {
            interpreter.pass().recorder().jobs().noteRedirectingAll();
            process = process.with(ShellProcess.Option.OUTPUT_REDIRECTED, true);
        }
        if (call.context().input() != null) {
            process = process.with(ShellProcess.Option.INPUT_REDIRECTED, true);
        }
        return state.with(process).with(ExitStatus.OK);
    }

    private PathState collectingJobs(PathState state) {
        if (state.failure() == null) {
            interpreter.pass().recorder().jobs().noteCollection();
        }
        return state;
    }

    private PathState readLine(PathState state) {
        // With -t it gives up, and with -u it reads another descriptor.
        if (call.arguments().stream().noneMatch(word -> word.chars().matches("-[rse]*[tu].*"))) {
            new Waits(interpreter.pass(), call).noteRead(false, state);
        }
        return read(state);
    }

    private PathState printUnknown(PathState state) {
        return state.printing(Text.of(Hole.varying("output of " + call.key().show()), call.span()), call.context());
    }

    private Text joined(List<Text> words) {
        return Text.join(words, Text.of(" ", call.span()));
    }

    private String first() {
        return call.arguments().isEmpty() ? "" : call.arguments().get(0).chars();
    }
}
