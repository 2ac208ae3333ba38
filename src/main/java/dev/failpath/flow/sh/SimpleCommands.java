package dev.failpath.flow.sh;

import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.FailureTaint;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.PathStates;
import dev.failpath.flow.state.ShellProcess;
import dev.failpath.flow.state.ShellVariables;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Unread;
import dev.failpath.shell.Assignment;
import dev.failpath.shell.Node;
import dev.failpath.shell.Word;
import dev.failpath.source.Hole;
import dev.failpath.source.Limit;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Expands a simple command and hands it to a function, a builtin or a program. */
record SimpleCommands(Interpreter interpreter) {
    List<PathState> exec(Node.Simple command, PathState state, ExecutionContext context) {
        // In a condition, an unknown word is most likely `true` or `false`, so it is not reported as unread.
        if (isUnknownText(command) && !context.has(Mark.CONDITION)) {
            interpreter
                    .pass()
                    .recorder()
                    .noteUnread(Unread.unknownScript(
                            ((Word.Hole) command.words().get(0).parts().get(0)).text(), command.span()));
        }

        List<PathState> results = new ArrayList<>();
        for (WordExpansion expansion : WordExpansion.prepare(interpreter, allWordsOf(command), state, context)) {
            for (PathState after : exec(command, expansion, context)) {
                results.add(
                        after.fallsThrough() || after.status().source() == null
                                ? after.with(after.status().from(command.span()))
                                : after);
            }
        }
        return results;
    }

    private static List<Word> allWordsOf(Node.Simple command) {
        if (command.assignments().isEmpty() && command.redirects().isEmpty()) {
            return command.words();
        }
        List<Word> all = new ArrayList<>(command.words());
        command.assignments().forEach(assignment -> all.add(assignment.value()));
        command.redirects().forEach(redirect -> all.add(redirect.target()));
        return all;
    }

    /** Whether the whole command is text that Terraform fills in, and that is unknown. */
    private static boolean isUnknownText(Node.Simple command) {
        return !command.words().isEmpty()
                && command.words().get(0).parts().get(0) instanceof Word.Hole
                && command.words().stream()
                        .allMatch(word -> word.parts().stream().allMatch(Word.Hole.class::isInstance));
    }

    private List<PathState> exec(Node.Simple command, WordExpansion expansion, ExecutionContext context) {
        String name = command.words().isEmpty() ? null : command.words().get(0).plain();
        if (name != null && DeclarationBuiltins.NAMES.contains(name)) {
            return List.of(DeclarationBuiltins.declare(
                    name, command.words().subList(1, command.words().size()), expansion, context));
        }
        List<Text> words = expansion.fields(command.words());
        Redirections redirections = new Redirections(interpreter);
        Redirections.Plan plan = redirections.plan(command.redirects(), expansion, context);
        if (words.isEmpty()) {
            command.assignments().forEach(assignment -> assign(assignment, expansion));
            Call nothing = new Call(List.of(Text.of(":", command.span())), Map.of(), command.span(), context);
            return redirections.aroundCall(
                    plan, nothing, expansion.stateAfterAssignments(), (state, call) -> List.of(state));
        }
        Map<String, Text> environment = new HashMap<>();
        command.assignments()
                .forEach(assignment -> environment.put(assignment.name(), expansion.text(assignment.value())));
        Call call = new Call(words, environment, spanOf(command, words), context);
        return redirections.aroundCall(plan, call, expansion.state(), this::dispatch);
    }

    /**
     * Returns the span to report for a command. If all its words come from one variable, as {@code "$@"} in a retry
     * function, that is where the words were written.
     */
    private static Span spanOf(Node.Simple command, List<Text> words) {
        return command.words().size() == 1 && words.size() > 1 && words.get(0).isKnown()
                ? Text.concat(words, command.span()).span()
                : command.span();
    }

    static void assign(Assignment assignment, WordExpansion expansion) {
        Word value = assignment.value();
        List<Text> old = expansion.variables().get(assignment.name());
        List<Text> elements = new ArrayList<>(assignment.appends() && old != null ? old : List.of());
        if (assignment.ofElement()) {
            Text element = expansion.text(value);
            elements.add(FailureTaint.isIn(element) ? element : Text.of(Hole.varying(assignment.name()), value.span()));
        } else if (!value.parts().isEmpty() && value.parts().get(0) instanceof Word.ArrayLiteral array) {
            elements.addAll(expansion.fields(array.items()));
        } else {
            Text text = expansion.text(value);
            elements = List.of(elements.isEmpty() ? text : elements.get(0).plus(text));
        }
        expansion.assign(assignment.name(), elements);
    }

    List<PathState> dispatch(PathState state, Call call) {
        Node function = state.process().functions().get(call.program().chars());
        return function != null ? callFunction(function, call, state) : dispatchPastFunctions(state, call);
    }

    List<PathState> dispatchPastFunctions(PathState state, Call call) {
        interpreter.pass().budget().chargeWords(call.words());
        interpreter.pass().log().noteWords(call.words(), state);
        if (state.failure() == null && call.program().onlyHole() != null) {
            unreadProgram(call).ifPresent(interpreter.pass().recorder()::noteUnread);
        }
        List<PathState> results = new Builtins(interpreter, call).run(state);
        boolean mayPrint = results == null
                || Redirections.PRINTING_BUILTINS.contains(call.program().chars());
        results = results != null ? results : new ExternalCommands(interpreter).run(call, state);
        return mayPrint && state.failure() != null && printsResult(call, state)
                ? PathStates.map(
                        results,
                        after -> after.using(call.words())
                                .using(Stream.ofNullable(call.context().input()).toList()))
                : results;
    }

    /** Whether the host takes what the command prints for its result, as with {@code echo "$id"} in a data source. */
    private boolean printsResult(Call call, PathState state) {
        return interpreter.pass().launch().program() instanceof Launch.Command command
                && command.printsResult()
                && Stream.of(Mark.OUTPUT_CAPTURED, Mark.OUTPUT_DIVERTED, Mark.CONDITION)
                        .noneMatch(call.context()::has)
                && !state.process().has(ShellProcess.Option.OUTPUT_REDIRECTED);
    }

    /** For a command whose name is one hole, returns why the script that it may name is unread, if that can be told. */
    private static Optional<Unread> unreadProgram(Call call) {
        return call.program().holes().get(0).isItem() && !call.context().has(Mark.CONDITION)
                ? Optional.of(Unread.unknownItems(call.span()))
                : Limit.in(call.program()).map(limit -> Unread.pastLimit(limit, call.span()));
    }

    private List<PathState> callFunction(Node body, Call call, PathState state) {
        ExecutionContext context = call.context();
        if (context.tooDeep()) {
            // A recursive function has shown all its commands by now, so only a chain of distinct calls is reported.
            if (state.failure() == null
                    && new HashSet<>(context.calls()).size() == context.calls().size()) {
                interpreter.pass().recorder().noteUnread(Unread.tooDeep(call.span(), ExecutionContext.DEEPEST_CALL));
            }
            return List.of(state.with(ExitStatus.OPEN));
        }
        ShellVariables inner = state.variables().enteringFunction(call.arguments());
        for (Map.Entry<String, Text> entry : call.environment().entrySet()) {
            inner = inner.with(entry.getKey(), entry.getValue()).declaringLocal(entry.getKey());
        }
        List<PathState> results =
                PathStates.map(interpreter.exec(body, state.with(inner), context.calling(call.span())), after -> {
                    PathState back = after.with(after.variables().returningTo(state.variables()));
                    boolean hidden = state.failure() == null
                            && context.has(Mark.CONDITION)
                            && !after.status().failed()
                            && after.process().has(ShellProcess.Option.ERREXIT);
                    PathState noted = hidden
                            ? back.updatingFailure(failure -> failure.lostBy(Failure.Loss.SUSPENDED_ERREXIT))
                            : back;
                    return after.jump().equals(PathState.Jump.RETURN) ? noted.with(PathState.Jump.NONE) : noted;
                });
        return PathStates.merge(PathStates.closingGuard(state, results));
    }
}
