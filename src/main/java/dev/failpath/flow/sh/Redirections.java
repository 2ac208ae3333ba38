package dev.failpath.flow.sh;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Conventions;
import dev.failpath.command.Delegation;
import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.effect.CommandEffects;
import dev.failpath.flow.effect.FileLookup;
import dev.failpath.flow.effect.MissingInputs;
import dev.failpath.flow.effect.MissingResults;
import dev.failpath.flow.intent.LogFiles;
import dev.failpath.flow.pass.JobStarter;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.FailureTaint;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.PathStates;
import dev.failpath.flow.trace.Failure;
import dev.failpath.shell.Dialect;
import dev.failpath.shell.Node;
import dev.failpath.shell.Redirect;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Applies a command's redirections. A write into a file is a change to the machine, and can fail. */
record Redirections(Interpreter interpreter) {
    private static final String NULL_DEVICE = "/dev/null";
    static final Set<String> PRINTING_BUILTINS = Set.of("echo", "printf", ":");

    /**
     * Where a command reads and writes.
     *
     * @param file the file that keeps the output; null for a log or a device
     * @param diverted the output does not reach the enclosing pipe or substitution
     * @param detached the command runs in the background, because dash reads {@code &>} as {@code &} and then {@code >}
     * @param discardsErrors error messages are hidden, as with {@code 2>/dev/null}, or kept for the script, as with
     *     {@code 2>errors}
     */
    record Plan(
            @Nullable Text input,
            @Nullable Text file,
            boolean appends,
            boolean diverted,
            boolean detached,
            boolean discardsErrors,
            boolean divertsErrors) {}

    Plan plan(List<Redirect> redirects, WordExpansion expansion, ExecutionContext context) {
        Text input = context.input();
        Text file = null;
        boolean appends = false;
        boolean diverted = false;
        boolean takesErrors = false;
        boolean detached = false;
        boolean discardsErrors = false;
        boolean divertsErrors = false;
        for (Redirect redirect : redirects) {
            String operator = redirect.operator();
            Text target = expansion.text(redirect.target());
            if (!operator.startsWith("<<")) {
                interpreter.pass().log().noteWords(List.of(target), expansion.current());
            }
            if (redirect.descriptor() == 0) {
                input = operator.startsWith("<<") || FailureTaint.isIn(target)
                        ? target
                        : contentsOf(target, expansion.current(), context);
            } else if (redirect.descriptor() == 1) {
                diverted = true;
                file = operator.equals(">&") ? null : target;
                appends = operator.endsWith(">>");
            }
            takesErrors |= operator.startsWith("&")
                    || (redirect.descriptor() == 2 && target.chars().equals("1"));
            discardsErrors |= redirect.descriptor() == 2
                    && !operator.equals(">&")
                    && (target.chars().equals(NULL_DEVICE) || !LogFiles.isLog(target));
            divertsErrors |= operator.startsWith("&")
                    || (redirect.descriptor() == 2
                            && (!operator.equals(">&") || diverted || context.has(Mark.OUTPUT_DIVERTED)));
            detached |= operator.startsWith("&") && context.dialect() == Dialect.DASH;
        }
        boolean kept = file != null && !takesErrors && !LogFiles.isLog(file);
        discardsErrors |= takesErrors && file != null && file.chars().equals(NULL_DEVICE);
        return new Plan(input, kept ? file : null, appends, diverted, detached, discardsErrors, divertsErrors);
    }

    private Text contentsOf(Text path, PathState state, ExecutionContext context) {
        Call reader = new Call(List.of(path), Map.of(), path.span(), context);
        MissingInputs inputs = new MissingInputs(interpreter.pass(), reader);
        return inputs.lacks(List.of(path), state) || inputs.namesBadContent(List.of(path), state)
                ? FailureTaint.output(path.span())
                : new FileLookup(interpreter.pass()).contentsOf(path, reader, state);
    }

    List<PathState> aroundCompound(Node.Redirected node, PathState state, ExecutionContext context) {
        List<PathState> results = new ArrayList<>();
        for (WordExpansion expansion : WordExpansion.prepare(
                interpreter, node.redirects().stream().map(Redirect::target).toList(), state, context)) {
            Span at = node.redirects().get(0).target().span();
            Call group = new Call(List.of(Text.of("{ ... }", at)), Map.of(), at, context);
            results.addAll(around(
                    plan(node.redirects(), expansion, context),
                    group,
                    true,
                    expansion.state(),
                    (start, inner) -> interpreter.exec(node.command(), start, inner.context())));
        }
        return results;
    }

    List<PathState> aroundCall(
            Plan plan, Call call, PathState state, BiFunction<PathState, Call, List<PathState>> command) {
        return around(plan, call, PRINTING_BUILTINS.contains(call.program().chars()), state, command);
    }

    /** With {@code isPrinter}, the command is a builtin or a group that only supplies the text, so the write is the work. */
    private List<PathState> around(
            Plan plan,
            Call call,
            boolean isPrinter,
            PathState state,
            BiFunction<PathState, Call, List<PathState>> command) {
        ExecutionContext context = call.context()
                .withIf(Mark.QUIET, plan.discardsErrors())
                .withIf(Mark.OUTPUT_DIVERTED, plan.diverted())
                .withIf(Mark.ERRORS_DIVERTED, plan.divertsErrors());
        Text file = plan.file();
        if (!plan.diverted()
                && !plan.detached()
                && !plan.discardsErrors()
                && !plan.divertsErrors()
                && Objects.equals(plan.input(), context.input())) {
            return command.apply(state, call);
        }
        Call inner = call.in(context.reading(plan.input())
                .with(Mark.OUTPUT_CAPTURED, plan.diverted() ? file != null : context.has(Mark.OUTPUT_CAPTURED)));
        if (plan.detached()) {
            return interpreter
                    .subshells()
                    .background(
                            new JobStarter.Command(call.span()),
                            start -> command.apply(
                                    start, inner.in(inner.context().with(Mark.BACKGROUND))),
                            state,
                            context);
        }
        if (file == null) {
            return command.apply(state, inner);
        }
        List<PathState> results = new ArrayList<>();
        for (PathState after : command.apply(state.withOutput(null), inner)) {
            Subshells.Captured captured = Subshells.captured(after, state, call.span());
            results.addAll(write(file, plan.appends(), captured, call, isPrinter));
        }
        return results;
    }

    /**
     * Writes a command's output to a file. A failure is injected into the write only if the command itself cannot fail,
     * as with {@code echo}, and the file is no scratch file.
     */
    private List<PathState> write(
            Text file, boolean appends, Subshells.Captured captured, Call call, boolean isPrinter) {
        PathState state = captured.state();
        Behaviour writer = interpreter.pass().describe(commandIn(call.words()), null);
        // What a working command appends, as in `deploy >> results`, is only a report of its work.
        boolean isReport = appends && writer.matters() && !isPrinter;
        ObjectUse use = new ObjectUse(
                appends ? ObjectUse.Verb.APPENDS : ObjectUse.Verb.WRITES,
                ObjectKind.OfPath.PATH,
                file,
                captured.output(),
                false);
        List<Text> words = new ArrayList<>(commandIn(call.words()));
        words.addAll(List.of(Text.of(">", call.span()), file));
        Call writing = call.of(words)
                .in(call.context().with(Mark.OUTPUT_CAPTURED, false).reading(null));
        CommandEffects effects = new CommandEffects(interpreter.pass(), writing);
        // In `cmd; echo $? > status`, the author hands the failure on to whoever reads the file.
        if (FailureTaint.isStatus(captured.output().stripTrailing())) {
            return List.of(state.updatingFailure(failure -> failure.handled(Failure.Handling.TESTED)));
        }
        if (state.status().isFailure() || (!appends && FailureTaint.isOutput(captured.output()))) {
            // A file to which nothing is appended keeps what it held.
            return List.of(new MissingResults(interpreter.pass(), writing)
                    .withBadContent(
                            appends ? List.of() : List.of(use), state.updatingFailure(PathFailure::withAnswerUsed)));
        }
        if (isReport) {
            return List.of(state);
        }
        Behaviour behaviour =
                Behaviour.changing(writer.label() + (appends ? " >>" : " >"), use, Conventions.appendFix());
        boolean canFail = (isPrinter || !writer.matters()) && !LogFiles.isScratch(file);
        List<PathState> results =
                effects.apply(behaviour, List.of(file), canFail, state.using(List.of(captured.output())));
        return PathStates.map(results, after -> after.status().isFailure() ? after : after.with(state.status()));
    }

    /** Returns the command inside any wrappers: {@code cat a} for {@code sudo env X=1 cat a}. */
    private List<Text> commandIn(List<Text> words) {
        List<Text> inner = interpreter.pass().describe(words, null).runs() instanceof Delegation.Wraps wraps
                ? wraps.command().stream()
                        .dropWhile(word -> word.chars().matches("(?s)\\w+=.*"))
                        .toList()
                : List.of();
        return inner.isEmpty() ? words : commandIn(inner);
    }
}
