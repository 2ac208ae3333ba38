package dev.failpath.flow.sh;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Delegation;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.flow.machine.FileContents;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.MissingInputs;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.InjectedFailure;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.PathStates;
import dev.failpath.flow.state.ShellProcess;
import dev.failpath.flow.state.ShellVariables;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.ScriptKind;
import dev.failpath.flow.trace.Unread;
import dev.failpath.secret.Secrets;
import dev.failpath.shell.Dialect;
import dev.failpath.shell.Node;
import dev.failpath.shell.Shell;
import dev.failpath.source.Hole;
import dev.failpath.source.Limit;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows a script wherever it is: in an argument, on the standard input, in a file, in a trap or on another host. */
public record ScriptLauncher(Interpreter interpreter) {
    /** A variable that no script can assign: in an {@code EXIT} trap, a bare {@code exit} keeps this status. */
    static final String STATUS_BEFORE_TRAP = "status before the trap";

    public List<PathState> launch(Launch launch, MachineState target) {
        String folder = MachineObject.resolve(".", launch.folder(), run().mode());
        PathState state = PathState.start(
                ShellProcess.fresh(ShellVariables.NONE.exporting(launch.environment()), folder), target);
        Call call = new Call(
                List.of(Text.of("script", launch.at())),
                Map.of(),
                launch.at(),
                ExecutionContext.outermost(launch.at()));
        if (launch.program() instanceof Launch.Executable file) {
            return executable(file.contents(), call, state);
        }
        List<Text> words = ((Launch.CommandLine) launch.program()).words();
        if (words.get(0).chars().endsWith(".exe")
                && Dialect.ofProgram(words.get(0).chars()) != null) {
            return start(words.subList(1, words.size()), call.of(words), state);
        }
        return run().describe(words, null).runs() == null
                ? notShell(words.get(0), call.of(words), state)
                : new ExternalCommands(interpreter).run(call.of(words), state);
    }

    /** Runs a file by its {@code #!} line. */
    List<PathState> executable(Text contents, Call call, PathState state) {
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
        return file(contents, dialect, ScriptKind.EXECUTABLE, named(process, call.words()), call, state);
    }

    /** Runs {@code sh} or {@code bash} with these arguments. */
    List<PathState> start(List<Text> arguments, Call call, PathState state) {
        Dialect dialect = Dialect.ofProgram(call.program().chars()) == Dialect.DASH ? Dialect.DASH : Dialect.BASH;
        ShellOptions options = ShellOptions.read(arguments, child(call, state));
        List<Text> operands = options.operands();
        ExecutionContext inner = call.context().inShell(dialect, call.context().host(), call.span());
        if (options.letters().contains("c") && !operands.isEmpty()) {
            return script(
                    operands.get(0),
                    named(options.process(), operands.subList(1, operands.size())),
                    inner,
                    call,
                    state);
        }
        if (operands.isEmpty() || options.letters().contains("s")) {
            ShellProcess process =
                    options.process().with(options.process().variables().with(ShellVariables.ARGUMENTS, operands));
            return fromInput(process, inner, call, state);
        }
        if (run().table().isDeclared(operands.get(0).chars())) {
            return new ExternalCommands(interpreter).run(call.of(operands), state);
        }
        if (new MissingInputs(run(), call).lacks(operands.subList(0, 1), state)) {
            return List.of(state.with(ExitStatus.FAULT));
        }
        Text contents = open(operands.get(0), call, state);
        return contents == null
                ? notFound(operands.get(0), call.of(operands), state)
                : file(
                        contents,
                        dialect,
                        ScriptKind.FILE,
                        named(options.process(), operands),
                        call.of(operands),
                        state);
    }

    /** The login shell of an account is taken to be bash. */
    List<PathState> login(Delegation.LoginShell login, Call call, PathState state) {
        Text host = login.host();
        ShellProcess process = ShellProcess.fresh(ShellVariables.NONE, ScriptFiles.HOME);
        ExecutionContext inner = call.context()
                .inShell(Dialect.BASH, host == null ? call.context().host() : host.show(), call.span());
        if (login.script() != null) {
            return script(login.script(), process, inner, call, state);
        }
        return call.context().input() == null ? List.of(state) : fromInput(process, inner, call, state);
    }

    /** A shell whose input is empty, because a download failed, does nothing and succeeds. */
    private List<PathState> fromInput(ShellProcess process, ExecutionContext inner, Call call, PathState state) {
        Text input = call.context().input();
        return input == null ? unknown(call, state) : script(input, process, inner.reading(null), call, state);
    }

    private List<PathState> file(
            Text contents, Dialect dialect, ScriptKind kind, ShellProcess process, Call call, PathState state) {
        ExecutionContext inner = call.context().inShell(dialect, call.context().host(), call.span());
        boolean isProvisionersOwn = call.context().calls().isEmpty();
        Span identity = contents.spanOf(0, 0);
        List<PathState> results = script(
                contents,
                process,
                isProvisionersOwn ? inner.ofFile(identity, kind) : inner.inFile(identity, call.span(), kind),
                call,
                state);
        if (isProvisionersOwn || state.fault() != null) {
            return results;
        }
        // A script that reports its failure has done its part. If that is lost, the call is the place to mend.
        Invocation caller =
                call.as(Behaviour.unknown(PosixPaths.baseName(call.program().show())));
        List<PathState> paths = PathStates.map(
                results,
                after -> reportsFailure(after)
                        ? after.noting(fault -> fault.passedOn(caller))
                                .with(after.status().aboutFault())
                        : after);
        InjectedFailure whole = run().triesEveryFailure()
                ? run().attempt(InjectedFailure.Kind.SCRIPT_FAILS, caller, call.key(), null, call.context())
                : null;
        if (whole != null) {
            paths.add(state.with(PathFailure.of(whole)).with(ExitStatus.FAULT));
        }
        return paths;
    }

    /** False for an exit that has nothing to do with the path's failure, which the script has gone past. */
    private static boolean reportsFailure(PathState end) {
        PathFailure fault = end.fault();
        return fault != null
                && end.status().failed()
                && (end.status().ofFault() || fault.handling() == Failure.Handling.TESTED);
    }

    private List<PathState> script(
            Text text, ShellProcess process, ExecutionContext inner, Call call, PathState state) {
        if (PathFailure.taints(text) && text.stripTrailing().onlyHole() != null) {
            return List.of(state.noting(PathFailure::withAnswerUsed).with(ExitStatus.OK));
        }
        if (isWithheld(text)) {
            return unread(call, state, Unread.withheld(text, call.span()));
        }
        boolean madeAtRunTime = text.stripTrailing().onlyHole() != null
                && !call.context().calls().isEmpty();
        if (inner.tooDeep()) {
            return unread(call, state, Unread.tooDeep(call.span()));
        }
        Node tree = madeAtRunTime ? null : run().parse(text, true);
        if (tree != null && state.fault() == null) {
            run().noteScript(text, inner);
        }
        return tree == null
                ? unknown(call, state)
                : interpreter
                        .subshells()
                        .isolated(
                                start -> interpreter.exec(tree, start.with(ExitStatus.OK), inner),
                                state,
                                process,
                                inner);
    }

    List<PathState> eval(Text text, Call call, PathState state) {
        if (PathFailure.taints(text)) {
            return List.of(state.noting(PathFailure::withAnswerUsed).with(ExitStatus.OK));
        }
        if (isWithheld(text)) {
            return unread(call, state, Unread.withheld(text, call.span()));
        }
        if (call.context().tooDeep()) {
            return unread(call, state, Unread.tooDeep(call.span()));
        }
        Node tree = text.onlyHole() != null ? null : run().parse(text, text.isKnown() && state.fault() == null);
        return tree == null
                ? List.of(state.with(ExitStatus.OPEN))
                : interpreter.exec(tree, state, call.context().sourcing(call.span(), ScriptKind.NESTED));
    }

    List<PathState> source(Call call, PathState state) {
        List<Text> arguments = call.arguments();
        if (new MissingInputs(run(), call).lacks(arguments, state)) {
            return List.of(state.with(ExitStatus.FAULT));
        }
        if (call.context().tooDeep()) {
            return unread(call, state, Unread.tooDeep(call.span()));
        }
        Text contents = arguments.isEmpty() ? null : open(arguments.get(0), call, state);
        if (contents != null
                && contents.onlyHole() != null
                && Limit.in(contents).isPresent()) {
            note(state, Unread.withheld(contents, call.span()));
            return List.of(state.with(ExitStatus.OK));
        }
        if (contents == null && !arguments.isEmpty() && shouldBeInProject(arguments.get(0), call, state)) {
            note(state, Unread.notFound(arguments.get(0), call.span()));
        }
        Node tree = contents == null ? null : run().parse(contents, true);
        if (contents == null || tree == null) {
            // A sourced file that was not read, such as /etc/profile, may fail under `set -e`.
            run().statusUses().noteUncheckedAnswer();
            return List.of(state.with(ExitStatus.OK));
        }
        ExecutionContext inner = call.context()
                .inFile(contents.spanOf(0, 0), call.span(), ScriptKind.SOURCED)
                .sourcing(call.span(), ScriptKind.SOURCED);
        if (state.fault() == null) {
            run().noteScript(contents, inner);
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

    /** False if the script has made or tested for the file or a folder around it, and for the machine's own, such as {@code /etc/os-release}. */
    private boolean shouldBeInProject(Text path, Call call, PathState state) {
        MachineObject file = pathOf(path, call, state);
        return !isMadeHere(path, call, state)
                && file.lineage().stream().noneMatch(state.target().facts()::containsKey)
                && !file.isOfTheSystem();
    }

    /** A trap keeps the status that it found, unless it exits with another. */
    List<PathState> trap(String condition, Text script, PathState state, ExecutionContext context) {
        Node tree = run().parse(script, false);
        if (tree == null) {
            return List.of(state);
        }
        PathState start = state.with(state.process().trapping(condition, null));
        if (condition.equals("EXIT")) {
            start = start.with(
                    start.variables().with(STATUS_BEFORE_TRAP, state.status().asText(script.span())));
        }
        List<PathState> results = interpreter.exec(
                tree, start, (state.status().ofFault() ? context.with(Mark.HANDLER) : context).with(Mark.TRAP));
        List<PathState> kept = new ArrayList<>();
        for (PathState after : results) {
            // Cleaning up is not the script's work, so its failures are not followed.
            if (state.fault() == null && after.fault() != null) {
                after.fault().attempt().abandoned = true;
            } else if (after.runsOn()) {
                kept.add(after.with(after.process().trapping(condition, script))
                        .with(state.status())
                        .noting(fault -> keep(state.fault(), fault)));
            } else {
                kept.add(after.noting(fault -> keep(state.fault(), fault)));
            }
        }
        return kept;
    }

    private static PathFailure keep(@Nullable PathFailure before, PathFailure after) {
        return before == null ? after : before;
    }

    /** What the script itself wrote to the file comes before what the project holds. */
    @Nullable
    Text open(Text path, Call call, PathState state) {
        MachineObject file = pathOf(path, call, state);
        FileContents files = state.target().files();
        Text written = files.textOf(file);
        if (written != null) {
            return written.stripTrailing().onlyHole() == null ? written : null;
        }
        List<MachineObject> sources = files.sourcesOf(file);
        // An edit before the run is most often there to take the carriage returns out.
        boolean edited = sources.stream().anyMatch(source -> !files.of(source).isEmpty());
        return sources.stream()
                .filter(source -> source.host().isEmpty())
                .map(source -> run().open(source.name()))
                .filter(Objects::nonNull)
                .map(text -> edited ? Shell.withUnixLineEnds(text) : text)
                .findFirst()
                .orElse(null);
    }

    /** Unknown contents vary if the run itself made the file, and so are no script that we failed to find. */
    Text contentsOf(Text path, Call call, PathState state) {
        Text known = open(path, call, state);
        return known != null
                ? known
                : Text.of(new Hole("contents of " + path.show(), false, isMadeHere(path, call, state)), path.span());
    }

    /** In a substitution it is data, which may well differ at run time; in a pipe it may be a script. */
    public Text printed(Text path, Call call, PathState state) {
        return call.context().has(Mark.SUBSTITUTION)
                ? Text.of(Hole.varying("contents of " + path.show()), path.span())
                : contentsOf(path, call, state);
    }

    private boolean isMadeHere(Text path, Call call, PathState state) {
        MachineState.Fact fact = state.target().factOf(pathOf(path, call, state));
        return (fact != null && fact.present() && fact.ground() != MachineState.Ground.SEEN)
                || path.holes().stream().anyMatch(hole -> hole.varies() && !hole.isItem());
    }

    /** Text that Terraform or the environment supplies, as against what a command prints at run time. */
    private static boolean isWithheld(Text script) {
        Hole hole = script.stripTrailing().onlyHole();
        return hole != null
                && (Limit.in(script).isPresent()
                        || (!hole.varies() && !hole.name().startsWith("$(")));
    }

    /** A script that was downloaded or unpacked is a program like any other; one that should be here is unread. */
    List<PathState> notFound(Text path, Call call, PathState state) {
        return isMadeHere(path, call, state)
                ? unknown(call, state)
                : unread(call, state, Unread.notFound(path, call.span()));
    }

    private List<PathState> notShell(Text program, Call call, PathState state) {
        return unread(
                call,
                state,
                Unread.notShell(
                        program.isKnown() ? Secrets.BUILT_IN.name(program) : "an unknown interpreter", call.span()));
    }

    List<PathState> unread(Call call, PathState state, Unread part) {
        note(state, part);
        return unknown(call, state);
    }

    private void note(PathState state, Unread part) {
        if (state.fault() == null) {
            run().noteUnread(part);
        }
    }

    private List<PathState> unknown(Call call, PathState state) {
        return new ExternalCommands(interpreter)
                .attempt(Behaviour.unknown(PosixPaths.baseName(call.program().show())), call, state);
    }

    private MachineObject pathOf(Text path, Call call, PathState state) {
        return call.pathOf(path, state, run().mode());
    }

    private static ShellProcess child(Call call, PathState state) {
        return ShellProcess.fresh(
                state.variables().environment().exporting(call.environment()),
                state.process().folder());
    }

    /** The first word is the script's name, and the others are its arguments. */
    private static ShellProcess named(ShellProcess process, List<Text> words) {
        if (words.isEmpty()) {
            return process;
        }
        return process.with(process.variables()
                .with(ShellVariables.SCRIPT_NAME, words.get(0))
                .with("BASH_SOURCE", words.get(0))
                .with(ShellVariables.ARGUMENTS, words.subList(1, words.size())));
    }

    private ScriptPass run() {
        return interpreter.run();
    }
}
