package dev.failpath.flow.sh;

import dev.failpath.flow.pass.ExpandedWord;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Budget;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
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

/** Expands the words of one command on one path. Expanding can assign variables, so the state moves along. */
final class WordExpansion {
    private final ScriptPass run;
    private final ExecutionContext context;
    private final @Nullable IdentityHashMap<Word.Part, Text> substituted;
    private final @Nullable ExitStatus lastSubstitution;

    /** The path's failure showed inside a substitution; it did not only pass an old one's output on. */
    private final boolean hidesFault;

    private PathState state;

    private WordExpansion(
            ScriptPass run,
            PathState state,
            ExecutionContext context,
            @Nullable IdentityHashMap<Word.Part, Text> substituted,
            @Nullable ExitStatus last,
            boolean hidesFault) {
        this.hidesFault = hidesFault;
        this.run = run;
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
        List<WordExpansion> paths = List.of(new WordExpansion(interpreter.run(), state, context, null, null, false));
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
        for (Subshells.Heard heard : interpreter.subshells().substitution(body, at, state, context)) {
            Text output = heard.output();
            int end = output.length();
            while (end > 0 && output.chars().charAt(end - 1) == '\n') {
                end--;
            }
            boolean isFile = part instanceof Word.ProcessSubstitution && !PathFailure.taints(output);
            IdentityHashMap<Word.Part, Text> more =
                    substituted == null ? new IdentityHashMap<>(2) : new IdentityHashMap<>(substituted);
            budget().spend(more.size() * 10L);
            more.put(
                    part,
                    isFile
                            ? Text.of(Hole.varying("pipe"), at)
                            : output.slice(0, end).splicedAt(at));
            PathState after = heard.state();
            boolean hides = PathFailure.taints(output)
                    && (state.fault() == null || after.status().isFault());
            paths.add(new WordExpansion(
                    run, after.with(state.status()), context, more, after.status(), hidesFault || hides));
        }
        return paths;
    }

    /** The state for a command that has a status of its own, which hides that of the substitutions. */
    PathState state() {
        return hidesFault ? state.noting(fault -> fault.lostBy(Failure.Loss.SUBSTITUTION)) : state;
    }

    /** The state after a command that only assigns, whose status is that of its last substitution. */
    PathState stateAfterAssignments() {
        return state.with(lastSubstitution == null ? ExitStatus.OK : lastSubstitution);
    }

    Budget budget() {
        return run.budget();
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

    /** {@code ${name:?}} ends the script if the failed command left the variable empty. */
    void noteCheckOfFault() {
        state = state.noting(PathFailure::afterGuess);
    }

    void noteStatusRead() {
        run.statusUses().noteRead(state);
    }

    Text arithmetic(Text expression) {
        ShellArithmetic.Result result = ShellArithmetic.evaluate(expression, state.variables());
        state = state.with(result.variables());
        return result.value();
    }

    /** The words after brace expansion and field splitting. Patterns stay as they are written. */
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
                                ? ExpandedWord.Form.FIELDS_WITH_BRACES
                                : ExpandedWord.Form.FIELDS));
            }
        }
        return all;
    }

    /** The word as one string, as in an assignment. */
    Text text(Word word) {
        return word.parts().size() == 1 && word.parts().get(0) instanceof Word.Literal literal
                ? literal.text()
                : expanded(word, ExpandedWord.Form.ONE_STRING).get(0);
    }

    private List<Text> expanded(Word written, ExpandedWord.Form form) {
        ExpandedWord memory = run.cache().expanded(written);
        List<Text> known = memory.recall(form, variables());
        if (known != null) {
            budget().handle(known);
            return known;
        }
        List<Text> all = new ArrayList<>();
        for (Word word : form == ExpandedWord.Form.FIELDS_WITH_BRACES
                ? BraceExpansion.expand(written, budget())
                : List.of(written)) {
            FieldSplitter fields = new FieldSplitter(all, word.span(), budget());
            expand(word.parts(), form == ExpandedWord.Form.ONE_STRING, fields);
            fields.end();
        }
        List<Text> result =
                form == ExpandedWord.Form.ONE_STRING ? List.of(Text.join(all, Text.of(" ", written.span()))) : all;
        memory.remember(form, variables(), result);
        return result;
    }

    /** The word as a pattern, in which quoted characters match only themselves. */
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
