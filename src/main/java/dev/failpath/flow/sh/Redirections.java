package dev.failpath.flow.sh;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Change;
import dev.failpath.flow.intent.LogFiles;
import dev.failpath.flow.pass.CommandEffects;
import dev.failpath.flow.pass.MissingInputs;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.PathStates;
import dev.failpath.shell.Dialect;
import dev.failpath.shell.Node;
import dev.failpath.shell.Redirect;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Connects a command's input and output, and treats a write into a file as the change that it is. */
record Redirections(Interpreter interpreter) {
    private static final String NULL_DEVICE = "/dev/null";
    private static final String APPEND_FIX =
            "Append only what is missing (`grep -qxF \"$line\" FILE || echo \"$line\" >> FILE`), or write a whole file with `>`.";

    /**
     * Where a command reads and writes.
     *
     * @param file where the output is kept, unless that is a log or a device
     * @param diverted the output does not reach whoever is listening
     * @param detached dash reads {@code &>} as {@code &} and then {@code >}
     * @param discardsErrors as with {@code 2>/dev/null}, or {@code 2>errors} for the script to look at
     */
    record Plan(
            @Nullable Text input,
            @Nullable Text file,
            boolean appends,
            boolean diverted,
            boolean detached,
            boolean discardsErrors) {}

    Plan plan(List<Redirect> redirects, WordExpansion expansion, ExecutionContext context) {
        Text input = context.input();
        Text file = null;
        boolean appends = false;
        boolean diverted = false;
        boolean takesErrors = false;
        boolean detached = false;
        boolean discardsErrors = false;
        for (Redirect redirect : redirects) {
            String operator = redirect.operator();
            Text target = expansion.text(redirect.target());
            if (!operator.startsWith("<<")) {
                interpreter.run().log().noteWords(List.of(target), expansion.current());
            }
            if (redirect.descriptor() == 0) {
                input = operator.startsWith("<<") || PathFailure.taints(target)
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
            detached |= operator.startsWith("&") && context.dialect() == Dialect.DASH;
        }
        boolean kept = file != null && !takesErrors && !LogFiles.isLog(file);
        discardsErrors |= takesErrors && file != null && file.chars().equals(NULL_DEVICE);
        return new Plan(input, kept ? file : null, appends, diverted, detached, discardsErrors);
    }

    private Text contentsOf(Text path, PathState state, ExecutionContext context) {
        Call reader = new Call(List.of(path), Map.of(), path.span(), context);
        MissingInputs shortages = new MissingInputs(interpreter.run(), reader);
        return shortages.lacks(List.of(path), state) || shortages.namesSpoiled(List.of(path), state)
                ? PathFailure.output(path.span())
                : interpreter.shells().contentsOf(path, reader, state);
    }

    List<PathState> aroundCompound(Node.Redirected node, PathState state, ExecutionContext context) {
        List<PathState> results = new ArrayList<>();
        for (WordExpansion expansion : WordExpansion.prepare(
                interpreter, node.redirects().stream().map(Redirect::target).toList(), state, context)) {
            Span at = node.redirects().get(0).target().span();
            Call group = new Call(List.of(Text.of("{ ... }", at)), Map.of(), at, context);
            results.addAll(aroundCall(
                    plan(node.redirects(), expansion, context),
                    group,
                    expansion.state(),
                    (start, inner) -> interpreter.exec(node.command(), start, inner.context())));
        }
        return results;
    }

    List<PathState> aroundCall(
            Plan plan, Call call, PathState state, BiFunction<PathState, Call, List<PathState>> command) {
        ExecutionContext context = plan.discardsErrors() ? call.context().with(Mark.QUIET) : call.context();
        Text file = plan.file();
        if (!plan.diverted()
                && !plan.detached()
                && !plan.discardsErrors()
                && Objects.equals(plan.input(), context.input())) {
            return command.apply(state, call);
        }
        Call inner = call.in(context.reading(plan.input())
                .with(Mark.LISTENING, plan.diverted() ? file != null : context.has(Mark.LISTENING)));
        if (plan.detached()) {
            return interpreter
                    .subshells()
                    .background(
                            call.span(),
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
            Subshells.Heard heard = Subshells.heard(after, state, call.span());
            results.addAll(write(file, plan.appends(), heard, call));
        }
        return results;
    }

    /** The write counts as failing only where the command could not, as with {@code echo}, and where it may be refused. */
    private List<PathState> write(Text file, boolean appends, Subshells.Heard heard, Call call) {
        PathState state = heard.state();
        Behaviour writer = interpreter.run().describe(call.words(), null);
        // What a command that does real work appends is a record of that work.
        boolean isReport = appends && writer.matters() && !isPrinter(call);
        Change change =
                new Change(appends ? Change.Verb.APPENDS : Change.Verb.WRITES, Change.PATH, file, heard.output());
        List<Text> words = new ArrayList<>(call.words());
        words.addAll(List.of(Text.of(">", call.span()), file));
        Call writing =
                call.of(words).in(call.context().with(Mark.LISTENING, false).reading(null));
        CommandEffects effects = new CommandEffects(interpreter.run(), writing);
        if (state.status().isFault()
                || (!appends
                        && PathFailure.taints(heard.output().stripTrailing())
                        && heard.output().stripTrailing().onlyHole() != null)) {
            return List.of(effects.spoiling(List.of(change), state.noting(PathFailure::withAnswerUsed)));
        }
        if (isReport) {
            return List.of(state);
        }
        Behaviour behaviour = Behaviour.changing(writer.label() + (appends ? " >>" : " >"), change, APPEND_FIX);
        boolean canFail = (isPrinter(call) || !writer.matters()) && !LogFiles.isScratch(file);
        List<PathState> results =
                effects.attempt(behaviour, List.of(file), canFail, state.using(List.of(heard.output())));
        return PathStates.map(results, after -> after.status().isFault() ? after : after.with(state.status()));
    }

    private static boolean isPrinter(Call call) {
        return List.of("echo", "printf", "{ ... }", ":").contains(call.program().chars());
    }
}
