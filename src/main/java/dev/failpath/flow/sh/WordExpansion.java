package dev.failpath.flow.sh;

import dev.failpath.flow.pass.CachedExpansion;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Budget;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.FailureTaint;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.ShellOrigin;
import dev.failpath.flow.state.ShellVariables;
import dev.failpath.flow.trace.Failure;
import dev.failpath.shell.Dialect;
import dev.failpath.shell.Node;
import dev.failpath.shell.Word;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Expands the words of one command on one path. An expansion can assign variables, so this object carries the path's
 * state along.
 */
final class WordExpansion {
    private final ScriptPass pass;
    private final ExecutionContext context;
    private final @Nullable IdentityHashMap<Word.Part, Text> substituted;
    private final @Nullable ExitStatus lastSubstitution;

    /**
     * Whether the path's failure happened inside one of the substitutions. Printing the output of an earlier failure
     * does not count.
     */
    private final boolean hidesFailure;

    private PathState state;

    private WordExpansion(
            ScriptPass pass,
            PathState state,
            ExecutionContext context,
            @Nullable IdentityHashMap<Word.Part, Text> substituted,
            @Nullable ExitStatus last,
            boolean hidesFailure) {
        this.hidesFailure = hidesFailure;
        this.pass = pass;
        this.state = state;
        this.context = context;
        this.substituted = substituted;
        this.lastSubstitution = last;
    }

    /** Runs the command substitutions in the words. Each path that comes out of them gets an expansion of its own. */
    static List<WordExpansion> prepare(
            Interpreter interpreter, List<Word> words, PathState state, ExecutionContext context) {
        List<Word.Part> substitutions = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            collectSubstitutions(words.get(i).parts(), substitutions);
        }
        List<WordExpansion> paths = List.of(new WordExpansion(interpreter.pass(), state, context, null, null, false));
        for (Word.Part part : substitutions) {
            List<WordExpansion> next = new ArrayList<>();
            paths.forEach(path -> next.addAll(path.substitute(interpreter, part)));
            paths = next;
        }
        return paths;
    }

    private static void collectSubstitutions(List<Word.Part> parts, List<Word.Part> found) {
        for (int i = 0; i < parts.size(); i++) {
            Word.Part part = parts.get(i);
            if (part instanceof Word.CommandSubstitution || part instanceof Word.ProcessSubstitution) {
                found.add(part);
            } else if (part instanceof Word.DoubleQuoted quoted) {
                collectSubstitutions(quoted.parts(), found);
            } else if (part instanceof Word.ArrayLiteral array) {
                array.items().forEach(item -> collectSubstitutions(item.parts(), found));
            } else if (part instanceof Word.ArithmeticExpansion arithmetic) {
                collectSubstitutions(arithmetic.expression().parts(), found);
            }
        }
    }

    private List<WordExpansion> substitute(Interpreter interpreter, Word.Part part) {
        Node body = part instanceof Word.CommandSubstitution command
                ? command.command()
                : ((Word.ProcessSubstitution) part).command();
        Span at = part instanceof Word.CommandSubstitution command
                ? command.span()
                : ((Word.ProcessSubstitution) part).span();
        List<WordExpansion> paths = new ArrayList<>();
        for (Subshells.Captured captured : interpreter.subshells().substitution(body, at, state, context)) {
            Text output = captured.output();
            int end = output.length();
            while (end > 0 && output.chars().charAt(end - 1) == '\n') {
                end--;
            }
            boolean isFile = part instanceof Word.ProcessSubstitution && !FailureTaint.isIn(output);
            IdentityHashMap<Word.Part, Text> more =
                    substituted == null ? new IdentityHashMap<>(2) : new IdentityHashMap<>(substituted);
            budget().spend(more.size() * 10L);
            more.put(
                    part,
                    isFile
                            ? Text.of(Hole.varying("pipe").withOrigin(new ShellOrigin.ProcessSubstitution()), at)
                            : output.slice(0, end).splicedAt(at));
            PathState after = captured.state();
            boolean hides = FailureTaint.isIn(output)
                    && (state.failure() == null || after.status().isFailure());
            paths.add(new WordExpansion(
                    pass, after.with(state.status()), context, more, after.status(), hidesFailure || hides));
        }
        return paths;
    }

    /**
     * Returns the state for running a command, whose own status hides that of its substitutions: {@code export
     * a=$(false)} succeeds.
     */
    PathState state() {
        return hidesFailure ? state.updatingFailure(failure -> failure.lostBy(Failure.Loss.SUBSTITUTION)) : state;
    }

    /**
     * Returns the state after a command that only assigns, whose status is that of its last substitution: {@code
     * a=$(false)} fails.
     */
    PathState stateAfterAssignments() {
        return state.with(lastSubstitution == null ? ExitStatus.OK : lastSubstitution);
    }

    Budget budget() {
        return pass.budget();
    }

    ShellVariables variables() {
        return state.variables();
    }

    PathState current() {
        return state;
    }

    void assign(String name, List<Text> value) {
        state = state.with(state.variables().with(name, value));
    }

    /**
     * Notes <code>${name:?}</code> on a tainted value. It ends the script if the failed command left the variable
     * empty, so going on is a guess.
     */
    void noteCheckOfFailure() {
        state = state.updatingFailure(PathFailure::afterGuess);
    }

    void noteStatusRead() {
        pass.recorder().noteStatusRead(state);
    }

    Text arithmetic(Text expression) {
        ShellArithmetic.Result result = ShellArithmetic.evaluate(expression, state.variables());
        state = state.with(result.variables());
        return result.value();
    }

    /** Returns the words after brace expansion and field splitting. Patterns stay as they are written. */
    List<Text> fields(List<Word> words) {
        List<Text> all = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            Word word = words.get(i);
            if (word.parts().size() == 1
                    && word.parts().get(0) instanceof Word.Literal literal
                    && literal.text().chars().indexOf('{') < 0) {
                all.add(literal.text());
            } else {
                all.addAll(expanded(
                        word,
                        context.dialect() == Dialect.BASH
                                ? CachedExpansion.Form.FIELDS_WITH_BRACES
                                : CachedExpansion.Form.FIELDS));
            }
        }
        return all;
    }

    /** Returns the word as one string, as in an assignment. */
    Text text(Word word) {
        return word.parts().size() == 1 && word.parts().get(0) instanceof Word.Literal literal
                ? literal.text()
                : expanded(word, CachedExpansion.Form.ONE_STRING).get(0);
    }

    private List<Text> expanded(Word written, CachedExpansion.Form form) {
        CachedExpansion cached = pass.cache().expanded(written);
        List<Text> known = cached.recall(form, variables());
        if (known != null) {
            budget().chargeWords(known);
            return known;
        }
        List<Text> all = new ArrayList<>();
        for (Word word : form == CachedExpansion.Form.FIELDS_WITH_BRACES
                ? BraceExpansion.expand(written, budget())
                : List.of(written)) {
            FieldSplitter fields = new FieldSplitter(all, word.span(), budget());
            expand(word.parts(), form == CachedExpansion.Form.ONE_STRING, fields);
            fields.end();
        }
        List<Text> result =
                form == CachedExpansion.Form.ONE_STRING ? List.of(Text.join(all, Text.of(" ", written.span()))) : all;
        cached.remember(form, variables(), result);
        return result;
    }

    /** Returns the word as a pattern, in which quoted characters match only themselves. */
    Text pattern(Word word) {
        List<Text> parts = new ArrayList<>();
        for (Word.Part part : word.parts()) {
            Text text = text(new Word(List.of(part), word.span()));
            boolean quoted =
                    part instanceof Word.DoubleQuoted || (part instanceof Word.Literal literal && literal.quoted());
            parts.add(quoted ? text.mapKnown(chars -> chars.replaceAll("[*?\\[\\\\]", "\\\\$0")) : text);
        }
        return Text.concat(parts, word.span());
    }

    private void expand(List<Word.Part> parts, boolean quoted, FieldSplitter fields) {
        for (Word.Part part : parts) {
            if (part instanceof Word.Literal literal) {
                fields.add(literal.text(), true);
            } else if (part instanceof Word.Hole hole) {
                fields.add(hole.text(), true);
            } else if (part instanceof Word.DoubleQuoted inner) {
                if (inner.parts().isEmpty()) {
                    fields.open();
                }
                expand(inner.parts(), true, fields);
            } else if (part instanceof Word.Parameter parameter) {
                List<Text> values = new ArrayList<>(new ParameterExpansion(this, parameter).values());
                values.replaceAll(value -> value.splicedAt(parameter.span()));
                fields.addAll(values, quoted);
            } else if (part instanceof Word.ArithmeticExpansion arithmetic) {
                fields.add(arithmetic(text(arithmetic.expression())), true);
            } else if (part instanceof Word.ArrayLiteral array) {
                fields.addAll(fields(array.items()), true);
            } else {
                // A substitution inside ${x:-...} runs only sometimes, so it was not run.
                Text output = substituted == null ? null : substituted.get(part);
                fields.add(output != null ? output : Text.of(Hole.varying("output"), fields.origin()), quoted);
            }
        }
    }
}
