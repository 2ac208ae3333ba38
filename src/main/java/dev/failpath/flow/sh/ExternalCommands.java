package dev.failpath.flow.sh;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Conventions;
import dev.failpath.command.Delegation;
import dev.failpath.command.Glob;
import dev.failpath.command.InnerCommand;
import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.command.Prerequisites;
import dev.failpath.flow.effect.CommandEffects;
import dev.failpath.flow.effect.FileLookup;
import dev.failpath.flow.effect.MissingInputs;
import dev.failpath.flow.intent.LogFiles;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.PathStates;
import dev.failpath.flow.trace.Unread;
import dev.failpath.secret.Secrets;
import dev.failpath.shell.Shell;
import dev.failpath.source.Limit;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import java.util.List;
import java.util.stream.Stream;

/** Runs a command that is neither a function nor a builtin: a script file, a wrapper, or a program from the tables. */
record ExternalCommands(Interpreter interpreter) {

    List<PathState> run(Call call, PathState state) {
        if (call.program().chars().contains("/")
                && !interpreter.pass().table().isDeclared(call.program().chars())) {
            List<PathState> script = byPath(call, state);
            if (!script.isEmpty()) {
                return script;
            }
        }
        Behaviour behaviour = describe(call, state);
        Delegation runs = behaviour.runs();
        if (runs != null) {
            interpreter.pass().log().notePrerequisites(behaviour.prerequisites());
            if (new MissingInputs(interpreter.pass(), call)
                    .lacksAny(behaviour.prerequisites().requires(), state)) {
                return List.of(state.with(ExitStatus.FAILURE));
            }
        }
        if (runs instanceof Delegation.Wraps wraps) {
            return new Wrappers(interpreter, behaviour).run(wraps, call, state);
        }
        if (runs instanceof Delegation.IsShell shell) {
            List<Text> script = shell.arguments().stream()
                    .filter(word -> !word.chars().startsWith("-"))
                    .limit(1)
                    .toList();
            return new MissingInputs(interpreter.pass(), call).namesEmptyFile(script, state)
                    ? ranEmptyScript(state)
                    : interpreter.launcher().start(shell.arguments(), call, state);
        }
        // In a pipe or a substitution, a script in another language is only a filter, so it is not reported as unread.
        if (runs instanceof Delegation.Foreign && !call.context().has(Mark.OUTPUT_CAPTURED)) {
            return interpreter
                    .launcher()
                    .unread(call, state, Unread.notShell(Secrets.BUILT_IN.forMessage(call.program()), call.span()));
        }
        boolean toldToRetry =
                !behaviour.retrySetting().isEmpty() && state.machine().files().anyContains(behaviour.retrySetting());
        List<PathState> paths = runProgram(toldToRetry ? behaviour.retrying() : behaviour, call, state);
        InnerCommand inner = behaviour.inner();
        if (inner != null) {
            return new InnerCommands(interpreter, inner).after(paths, call, state);
        }
        return runs instanceof Delegation.LoginShell login
                ? loggedIn(login, call.in(Wrappers.contextWithin(behaviour, call.context())), state, paths)
                : paths;
    }

    /** The tables search a file that the command reads, such as {@code schema.sql}, as they search its standard input. */
    private Behaviour describe(Call call, PathState state) {
        Behaviour behaviour =
                interpreter.pass().describe(call.words(), call.context().input());
        Text file = behaviour.inputFile();
        Text contents = file == null ? null : new FileLookup(interpreter.pass()).open(file, call, state);
        return contents == null ? behaviour : interpreter.pass().describe(call.words(), contents);
    }

    /** Runs the script on the paths that have connected. A failure to connect matters if that script does work. */
    private List<PathState> loggedIn(
            Delegation.LoginShell login, Call call, PathState before, List<PathState> attempts) {
        int work = interpreter.pass().recorder().workCount();
        List<PathState> paths = PathStates.flatMap(
                attempts,
                attempt -> attempt.status().isFailure()
                        ? List.of()
                        : interpreter.launcher().login(login, call, attempt.withOutput(before.output())));
        boolean losesWork =
                before.failure() == null && interpreter.pass().recorder().workCount() > work;
        return Stream.concat(
                        paths.stream(),
                        attempts.stream()
                                .filter(attempt -> attempt.status().isFailure())
                                .map(refused ->
                                        losesWork ? refused.updatingFailure(PathFailure::withAnswerUsed) : refused))
                .toList();
    }

    List<PathState> runProgram(Behaviour behaviour, Call call, PathState state) {
        boolean answerWanted = behaviour.effect() == Behaviour.Effect.QUERY
                && (call.context().has(Mark.OUTPUT_CAPTURED) || behaviour.has(Trait.CHECKS));
        boolean onlyLogs = behaviour.has(Trait.EXACT)
                && !behaviour.objectUses().isEmpty()
                && behaviour.objectUses().stream().allMatch(use -> isWrite(use) && LogFiles.isLog(use.name()));
        boolean mayFail = (behaviour.matters() && !onlyLogs)
                || behaviour.oneAttempt()
                || answerWanted
                || (behaviour.service() != null && behaviour.effect() != Behaviour.Effect.READ)
                || behaviour.has(Trait.REBOOTS);
        return new CommandEffects(interpreter.pass(), call)
                .apply(onlyLogs ? behaviour.harmless() : behaviour, call.arguments(), mayFail, state);
    }

    /** Runs a script that cannot be read. If it fails, the objects that it provides are missing. */
    List<PathState> runUnknown(List<ObjectUse> provides, Call call, PathState state) {
        return runProgram(
                Behaviour.unknown(PosixPaths.baseName(call.program().show())).with(Prerequisites.providing(provides)),
                call,
                state);
    }

    private static boolean isWrite(ObjectUse use) {
        return use.verb() == ObjectUse.Verb.WRITES || use.verb() == ObjectUse.Verb.APPENDS;
    }

    /** Runs a program that is named by a path as a script. Returns no paths if the file is an ordinary program. */
    private List<PathState> byPath(Call call, PathState state) {
        if (lacksFileOrMode(call, state)) {
            return List.of(state.with(ExitStatus.FAILURE));
        }
        if (new MissingInputs(interpreter.pass(), call).namesEmptyFile(List.of(call.program()), state)) {
            return ranEmptyScript(state);
        }
        Text contents = new FileLookup(interpreter.pass()).open(call.program(), call, state);
        new FileLookup(interpreter.pass()).noteRun(call.program(), contents != null, true, call, state);
        boolean isNamedAsScript = Conventions.isNamedAsScript(call.program().chars());
        if (contents != null && (isUnopened(contents) ? isNamedAsScript : isText(contents))) {
            return interpreter.launcher().executable(contents, call, state);
        }
        return isNamedAsScript || isUnknownFileHere(call.program())
                ? interpreter.launcher().notFound(call.program(), call, state)
                : List.of();
    }

    private static List<PathState> ranEmptyScript(PathState state) {
        return List.of(state.updatingFailure(PathFailure::withAnswerUsed).with(ExitStatus.OK));
    }

    /** Whether the program is like {@code ./$name}: some file of the project, which is unread whichever one it is. */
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
        PathFailure failure = state.failure();
        if (failure == null) {
            return false;
        }
        String path = state.process()
                .folder()
                .resolve(call.program(), interpreter.pass().runNumber());
        return new MissingInputs(interpreter.pass(), call).lacks(List.of(call.program()), state)
                || failure.missing().stream()
                        .filter(missing -> missing.kind() == ObjectKind.OfPath.MODE)
                        .anyMatch(
                                mode -> (path + "/").startsWith(mode.name() + "/") || Glob.matches(mode.name(), path));
    }
}
