package dev.failpath.flow.sh;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Delegation;
import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.effect.FileLookup;
import dev.failpath.flow.effect.MissingInputs;
import dev.failpath.flow.effect.ScriptDefects;
import dev.failpath.flow.effect.Waits;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.FailureTaint;
import dev.failpath.flow.state.InjectedFailure;
import dev.failpath.flow.state.InternalVariable;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.PathStates;
import dev.failpath.flow.state.ShellOrigin;
import dev.failpath.flow.state.ShellProcess;
import dev.failpath.flow.state.ShellVariables;
import dev.failpath.flow.state.WorkingFolder;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.ScriptKind;
import dev.failpath.flow.trace.Unread;
import dev.failpath.secret.Secrets;
import dev.failpath.shell.Dialect;
import dev.failpath.shell.Node;
import dev.failpath.source.Hole;
import dev.failpath.source.Limit;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds and runs a script wherever it is: in an argument, on the standard input, in a file, in a trap or on a remote
 * machine.
 */
record ScriptLauncher(Interpreter interpreter) {

    /** Starts the launch's process, and returns every path as it ends. */
    List<PathState> launch(Launch launch, MachineState machine) {
        WorkingFolder folder = WorkingFolder.of(MachineObject.resolve(".", launch.folder(), pass().runNumber()));
        PathState state = PathState.start(
                ShellProcess.fresh(ShellVariables.NONE.exporting(launch.environment()), folder), machine);
        PathFailure inherited = pass().injector().inherited();
        state = inherited == null ? state : state.with(inherited);
        Call call = new Call(
                List.of(Text.of("script", launch.at())),
                Map.of(),
                launch.at(),
                ExecutionContext.outermost(launch.at()));
        if (launch.program() instanceof Launch.Executable file) {
            return executable(file.contents(), List.of(Text.of(FileLookup.UNKNOWN_OWN_PATH, launch.at())), call, state);
        }
        Launch.Command command = (Launch.Command) launch.program();
        Call started = call.of(command.words()).in(call.context().reading(command.input()));
        return command.isInterpreter()
                ? new InterpreterCommand(interpreter).run(started, state)
                : new ExternalCommands(interpreter).run(started, state);
    }

    /** Runs a file by its {@code #!} line. */
    List<PathState> executable(Text contents, Call call, PathState state) {
        return executable(contents, call.words(), call, state);
    }

    private List<PathState> executable(Text contents, List<Text> nameAndArguments, Call call, PathState state) {
        new ScriptDefects(pass(), call.context()).noteShebang(contents, state);
        List<Text> shebang = Dialect.shebangOf(contents);
        Dialect dialect = shebang.isEmpty()
                ? call.context().dialect()
                : Dialect.ofProgram(shebang.get(0).chars());
        if (dialect == null) {
            return notShell(shebang.get(0), call, state);
        }
        ShellProcess process = ShellOptions.read(
                        shebang.subList(Math.min(1, shebang.size()), shebang.size()), child(call, state))
                .process();
        return file(contents, dialect, ScriptKind.EXECUTABLE, withArguments(process, nameAndArguments), call, state);
    }

    /** Runs {@code sh} or {@code bash} with these arguments. */
    List<PathState> start(List<Text> arguments, Call call, PathState state) {
        Dialect dialect = Dialect.ofProgram(call.program().chars()) == Dialect.DASH ? Dialect.DASH : Dialect.BASH;
        ShellOptions options = ShellOptions.read(arguments, child(call, state));
        List<Text> operands = options.operands();
        ExecutionContext inner = call.context().inShell(dialect, call.context().machine(), call.span());
        if (options.letters().contains("c") && !operands.isEmpty()) {
            return nested(
                    operands.get(0),
                    withArguments(options.process(), operands.subList(1, operands.size())),
                    inner,
                    call,
                    state);
        }
        if (operands.isEmpty() || options.letters().contains("s")) {
            ShellProcess process =
                    options.process().with(options.process().variables().with(ShellVariables.ARGUMENTS, operands));
            return fromInput(process, inner, call, state);
        }
        if (pass().table().isDeclared(operands.get(0).chars())) {
            return new ExternalCommands(interpreter).run(call.of(operands), state);
        }
        if (new MissingInputs(pass(), call).lacks(operands.subList(0, 1), state)) {
            return List.of(state.with(ExitStatus.FAILURE));
        }
        Text contents = new FileLookup(pass()).open(operands.get(0), call, state);
        new FileLookup(pass()).noteRun(operands.get(0), contents != null, false, call, state);
        return contents == null
                ? notFound(operands.get(0), call.of(operands), state)
                : file(
                        contents,
                        dialect,
                        ScriptKind.FILE,
                        withArguments(options.process(), operands),
                        call.of(operands),
                        state);
    }

    /** Runs a script in a login shell, as {@code ssh} and {@code su} do. That shell is taken to be bash. */
    List<PathState> login(Delegation.LoginShell login, Call call, PathState state) {
        Text remote = login.machine();
        ShellProcess process = ShellProcess.fresh(ShellVariables.NONE, WorkingFolder.HOME);
        ExecutionContext inner = call.context()
                .inShell(Dialect.BASH, remote == null ? call.context().machine() : remote.show(), call.span());
        if (remote != null) {
            inner = inner.with(Mark.OUTPUT_DIVERTED, false).with(Mark.ERRORS_DIVERTED, false);
        }
        if (login.script() != null) {
            return nested(login.script(), process, inner, call, state);
        }
        if (remote == null) {
            new Waits(pass(), call).noteRead(true, state);
        }
        return call.context().input() == null ? List.of(state) : fromInput(process, inner, call, state);
    }

    /**
     * Runs the standard input as a script. If a failed download left the input empty, the shell does nothing and
     * succeeds.
     */
    private List<PathState> fromInput(ShellProcess process, ExecutionContext inner, Call call, PathState state) {
        Text input = call.context().input();
        new Waits(pass(), call).noteRead(true, state);
        return input == null
                ? unknown(call, state)
                : nested(input, process, inner.reading(null).with(Mark.SCRIPT_ON_INPUT), call, state);
    }

    /** Runs a script within a script. If the inner shell exits with a failure and the outer loses that, the finding belongs on the call, under the name of the command that failed. */
    private List<PathState> nested(
            Text text, ShellProcess process, ExecutionContext inner, Call call, PathState state) {
        List<PathState> results = script(text, process, inner, call, state);
        if (call.context().calls().isEmpty() || state.failure() != null) {
            return results;
        }

        return PathStates.map(
                results,
                after -> !reportsFailure(after)
                        ? after
                        : after.updatingFailure(failure -> failure.passedOn(
                                        call.of(failure.blamed().words())
                                                .as(
                                                        failure.blamed().behaviour(),
                                                        state,
                                                        failure.blamed().usage().reliable())))
                                .with(after.status().aboutFailure()));
    }

    private List<PathState> file(
            Text contents, Dialect dialect, ScriptKind kind, ShellProcess process, Call call, PathState state) {
        ExecutionContext inner = call.context().inShell(dialect, call.context().machine(), call.span());
        boolean isStepsOwn = call.context().calls().isEmpty();
        Span identity = contents.spanOf(0, 0);
        List<PathState> results = script(
                contents,
                process,
                isStepsOwn ? inner.ofFile(identity, kind) : inner.inFile(identity, call.span(), kind),
                call,
                state);
        if (isStepsOwn || state.failure() != null) {
            return results;
        }
        // A script that exits with its failure has done its part. If the caller loses that status, the finding belongs
        // on the call.
        Invocation caller =
                call.as(Behaviour.unknown(PosixPaths.baseName(call.program().show())), state);
        List<PathState> paths = PathStates.map(
                results,
                after -> reportsFailure(after)
                        ? after.updatingFailure(failure -> failure.passedOn(caller))
                                .with(after.status().aboutFailure())
                        : after);
        InjectedFailure whole = pass().injector().injectsEveryFailure()
                ? pass().injector().inject(InjectedFailure.Kind.SCRIPT_FAILS, caller, call, null)
                : null;
        if (whole != null) {
            paths.add(state.with(PathFailure.of(whole)).with(ExitStatus.FAILURE));
        }
        return paths;
    }

    /**
     * Whether the script exits with a failing status because of the path's failure, and not for an unrelated reason
     * after passing it.
     */
    private static boolean reportsFailure(PathState end) {
        PathFailure failure = end.failure();
        return failure != null
                && end.status().failed()
                && (end.status().ofFailure() || failure.handling() == Failure.Handling.TESTED);
    }

    private List<PathState> script(
            Text text, ShellProcess process, ExecutionContext inner, Call call, PathState state) {
        if (FailureTaint.isIn(text) && text.stripTrailing().onlyHole() != null) {
            return List.of(state.updatingFailure(PathFailure::withAnswerUsed).with(ExitStatus.OK));
        }
        if (isUnknownBeforeApply(text)) {
            return unread(call, state, Unread.unknownScript(text, call.span()));
        }
        boolean madeAtRunTime = text.stripTrailing().onlyHole() != null
                && !call.context().calls().isEmpty();
        if (inner.tooDeep()) {
            return unread(call, state, Unread.tooDeep(call.span(), ExecutionContext.DEEPEST_CALL));
        }
        Node tree = madeAtRunTime ? null : pass().parse(text, true);
        ScriptDefects defects = new ScriptDefects(pass(), inner);
        if (tree == null) {
            if (!madeAtRunTime) {
                defects.noteSyntaxError(text, state);
            }
            return new ExternalCommands(interpreter).runUnknown(providedBy(text), call, state);
        }
        if (state.failure() == null) {
            pass().noteScript(text, inner);
            defects.noteInvalidBackticks(text, tree, state);
        }
        return interpreter
                .subshells()
                .isolated(
                        start -> defects.notingClosingTest(
                                interpreter.exec(tree, start.with(ExitStatus.OK), inner), call),
                        state,
                        process,
                        inner);
    }

    List<PathState> eval(Text text, Call call, PathState state) {
        if (FailureTaint.isIn(text)) {
            return List.of(state.updatingFailure(PathFailure::withAnswerUsed).with(ExitStatus.OK));
        }
        if (isUnknownBeforeApply(text)) {
            return unread(call, state, Unread.unknownScript(text, call.span()));
        }
        if (call.context().tooDeep()) {
            return unread(call, state, Unread.tooDeep(call.span(), ExecutionContext.DEEPEST_CALL));
        }
        Node tree = text.onlyHole() != null ? null : pass().parse(text, text.isKnown() && state.failure() == null);
        return tree == null
                ? List.of(state.with(ExitStatus.OPEN))
                : interpreter.exec(tree, state, call.context().sourcing(call.span(), ScriptKind.NESTED));
    }

    List<PathState> source(Call call, PathState state) {
        List<Text> arguments = call.arguments();
        if (new MissingInputs(pass(), call).lacks(arguments, state)) {
            return List.of(state.with(ExitStatus.FAILURE));
        }
        if (call.context().tooDeep()) {
            return unread(call, state, Unread.tooDeep(call.span(), ExecutionContext.DEEPEST_CALL));
        }
        Text contents = arguments.isEmpty() ? null : new FileLookup(pass()).open(arguments.get(0), call, state);
        if (!arguments.isEmpty() && arguments.get(0).chars().contains("/")) {
            new FileLookup(pass()).noteRun(arguments.get(0), contents != null, false, call, state);
        }
        if (contents != null
                && contents.onlyHole() != null
                && Limit.in(contents).isPresent()) {
            note(state, Unread.unknownScript(contents, call.span()));
            return List.of(state.with(ExitStatus.OK));
        }
        if (contents == null
                && !arguments.isEmpty()
                && new FileLookup(pass()).shouldBeInProject(arguments.get(0), call, state)) {
            note(state, new FileLookup(pass()).whyMissing(arguments.get(0), call, state));
        }
        Node tree = contents == null ? null : pass().parse(contents, true);
        if (contents == null || tree == null) {
            // A sourced file that was not read, such as /etc/profile, may fail under `set -e`.
            pass().recorder().noteHarmlessFailure();
            return List.of(state.with(ExitStatus.OK));
        }
        ExecutionContext inner = call.context()
                .inFile(contents.spanOf(0, 0), call.span(), ScriptKind.SOURCED)
                .sourcing(call.span(), ScriptKind.SOURCED);
        if (state.failure() == null) {
            pass().noteScript(contents, inner);
        }
        ShellVariables before = state.variables();
        ShellVariables during = before.with("BASH_SOURCE", arguments.get(0));
        List<String> changed = new ArrayList<>(List.of("BASH_SOURCE"));
        if (arguments.size() > 1) {
            during = during.with(ShellVariables.ARGUMENTS, arguments.subList(1, arguments.size()));
            changed.add(ShellVariables.ARGUMENTS);
        }
        return PathStates.map(
                interpreter.exec(tree, state.with(during), inner),
                after -> after.with(after.variables().restoring(changed, before))
                        .with(after.jump().equals(PathState.Jump.RETURN) ? PathState.Jump.NONE : after.jump()));
    }

    /** Runs a trap. The status stays what it was before, unless the trap exits with another. */
    List<PathState> trap(String condition, Text script, PathState state, ExecutionContext context) {
        Node tree = pass().parse(script, false);
        if (tree == null) {
            return List.of(state);
        }
        PathState start = state.with(state.process().trapping(condition, null));
        if (condition.equals("EXIT")) {
            start = start.with(start.variables()
                    .with(InternalVariable.STATUS_BEFORE_TRAP, state.status().asText(script.span())));
        }
        List<PathState> results = interpreter.exec(
                tree, start, (state.status().ofFailure() ? context.with(Mark.HANDLER) : context).with(Mark.TRAP));
        List<PathState> kept = new ArrayList<>();
        for (PathState after : results) {
            // A trap only tidies up and is not the script's work, so its own failures are not followed.
            if (state.failure() == null && after.failure() != null) {
                after.failure().injected().abandoned = true;
            } else if (after.fallsThrough()) {
                kept.add(after.with(after.process().trapping(condition, script))
                        .with(state.status())
                        .updatingFailure(failure -> failureBeforeTrap(state.failure(), failure)));
            } else {
                kept.add(after.updatingFailure(failure -> failureBeforeTrap(state.failure(), failure)));
            }
        }
        return kept;
    }

    private static PathFailure failureBeforeTrap(@Nullable PathFailure before, PathFailure after) {
        return before == null ? after : before;
    }

    /**
     * Whether the whole script is an unknown that Terraform or the environment supplies, and not something that a
     * command prints at run time.
     */
    private static boolean isUnknownBeforeApply(Text script) {
        Hole hole = script.stripTrailing().onlyHole();
        return hole != null
                && (Limit.in(script).isPresent()
                        || (!hole.varies() && !(hole.origin() instanceof ShellOrigin.CommandOutput)));
    }

    /**
     * Runs a script whose file was not found as an unknown program. It is reported as unread unless the run downloaded
     * or unpacked it.
     */
    List<PathState> notFound(Text path, Call call, PathState state) {
        return new FileLookup(pass()).isMadeHere(path, call, state)
                ? unknown(call, state)
                : unread(call, state, new FileLookup(pass()).whyMissing(path, call, state));
    }

    List<PathState> notShell(Text program, Call call, PathState state) {
        Text name = program.from(program.chars().lastIndexOf('/') + 1);
        return unread(
                call,
                state,
                name.isKnown()
                        ? Unread.notShell(Secrets.BUILT_IN.forMessage(name), call.span())
                        : Unread.unknownInterpreter(name, call.span()));
    }

    List<PathState> unread(Call call, PathState state, Unread part) {
        note(state, part);
        return unknown(call, state);
    }

    private void note(PathState state, Unread part) {
        if (state.failure() == null) {
            pass().recorder().noteUnread(part);
        }
    }

    private List<PathState> unknown(Call call, PathState state) {
        return new ExternalCommands(interpreter).runUnknown(List.of(), call, state);
    }

    /** An installer that is run from a download, as in {@code curl URL | sh}, provides what that download does. */
    private static List<ObjectUse> providedBy(Text script) {
        Hole hole = script.stripTrailing().onlyHole();
        return hole != null && hole.origin() instanceof ShellOrigin.CommandOutput output
                ? output.packages().stream()
                        .map(name -> new ObjectUse(
                                ObjectUse.Verb.ENSURES, ObjectKind.PACKAGE, Text.of(name, script.span()), null, false))
                        .toList()
                : List.of();
    }

    private static ShellProcess child(Call call, PathState state) {
        return ShellProcess.fresh(
                        state.variables().environment().exporting(call.environment()),
                        state.process().folder())
                .withStreamsOf(state.process());
    }

    /** Sets {@code $0} to the first word, and the positional parameters to the others. */
    private static ShellProcess withArguments(ShellProcess process, List<Text> words) {
        if (words.isEmpty()) {
            return process;
        }
        return process.with(process.variables()
                .with(ShellVariables.SCRIPT_NAME, words.get(0))
                .with("BASH_SOURCE", words.get(0))
                .with(ShellVariables.ARGUMENTS, words.subList(1, words.size())));
    }

    private ScriptPass pass() {
        return interpreter.pass();
    }
}
