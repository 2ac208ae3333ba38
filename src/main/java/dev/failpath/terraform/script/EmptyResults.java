package dev.failpath.terraform.script;

import dev.failpath.command.Behaviour.Trait;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.shell.Node;
import dev.failpath.shell.Nodes;
import dev.failpath.shell.Word;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the failures that an external program hides, and that fail the plan all the same. If {@code aws} fails in {@code
 * aws ... | jq '{id: .Id}'}, the script exits 0, but it prints nothing, and the provider refuses that.
 */
final class EmptyResults {
    /** With one of these options, {@code jq} prints a value even if its input is empty. */
    private static final Pattern WITHOUT_INPUT = Pattern.compile("-[a-zA-Z]*[ns][a-zA-Z]*|--null-input|--slurp");

    private final Set<Span> filters;
    private final Map<String, List<Word>> assigned = new HashMap<>();
    private final Set<Span> sources = new HashSet<>();

    private EmptyResults(Set<Span> filters) {
        this.filters = filters;
    }

    /** Returns the trace with each such failure as one that fails the program. {@code scripts} are the program's own. */
    static Trace revise(Trace trace, List<Trace.Script> scripts) {
        Set<Span> filters = trace.commands().stream()
                .filter(command -> command.behaviour().has(Trait.PARSES_ANSWER)
                        && command.words().stream()
                                .noneMatch(word ->
                                        WITHOUT_INPUT.matcher(word.chars()).matches()))
                .map(Invocation::span)
                .collect(Collectors.toSet());
        Set<Span> sources = new HashSet<>();
        for (Trace.Script script : scripts) {
            EmptyResults search = new EmptyResults(filters);
            Nodes.commandsIn(script.syntax().commands()).stream()
                    .flatMap(command -> command.assignments().stream())
                    .forEach(assignment -> search.assigned
                            .computeIfAbsent(assignment.name(), unused -> new ArrayList<>())
                            .add(assignment.value()));
            search.addSourcesOf(script.syntax().commands(), 0);
            sources.addAll(search.sources);
        }
        return trace.withFailures(trace.failures().stream()
                .map(failure -> sources.contains(failure.command().span()) ? failing(failure) : failure)
                .toList());
    }

    private static Failure failing(Failure failure) {
        return new Failure(
                failure.command(),
                failure.retried(),
                failure.page(),
                failure.endings().stream()
                        .map(ending -> ending.succeeds() && ending.handling() == Failure.Handling.NONE
                                ? ending.failing()
                                : ending)
                        .toList(),
                failure.runAfter());
    }

    /** Adds the commands without whose output the node's last command prints nothing. */
    private void addSourcesOf(Node node, int depth) {
        if (depth > ExecutionContext.DEEPEST_CALL) {
            return;
        }
        if (node instanceof Node.Sequence sequence && !sequence.commands().isEmpty()) {
            addSourcesOf(sequence.commands().get(sequence.commands().size() - 1), depth + 1);
        } else if (node instanceof Node.Pipeline pipeline) {
            for (int i = pipeline.stages().size() - 1; i >= 0; i--) {
                addSourcesOf(pipeline.stages().get(i), depth + 1);
                if (!(pipeline.stages().get(i) instanceof Node.Simple stage && filters.contains(stage.span()))) {
                    break;
                }
            }
        } else if (node instanceof Node.Simple command
                && OutputStreams.START.after(command.redirects()).sure().contains(1)) {
            sources.add(command.span());
            if (PrintedText.of(command)
                            .filter(text -> text.strip().equals(String.valueOf(Text.HOLE)))
                            .isPresent()
                    && !command.words().isEmpty()) {
                addSourcesOf(command.words().get(command.words().size() - 1), depth + 1);
            } else if (filters.contains(command.span())) {
                command.redirects().stream()
                        .filter(redirect -> redirect.operator().equals("<<<"))
                        .forEach(input -> addSourcesOf(input.target(), depth + 1));
            }
        }
    }

    /** Follows a word that is one substitution, or a variable that is assigned once. Each variable is followed once. */
    private void addSourcesOf(Word word, int depth) {
        List<Word.Part> parts = Nodes.partsOf(word).stream()
                .filter(part -> !(part instanceof Word.Literal literal
                        && literal.text().chars().isBlank()))
                .toList();
        Word.Part only = parts.size() == 1 && depth <= ExecutionContext.DEEPEST_CALL ? parts.get(0) : null;
        if (only instanceof Word.CommandSubstitution substitution) {
            addSourcesOf(substitution.command(), depth + 1);
        } else if (only instanceof Word.Parameter variable
                && variable.operator().isEmpty()) {
            List<Word> values = assigned.remove(variable.name());
            if (values != null && values.size() == 1) {
                addSourcesOf(values.get(0), depth + 1);
            }
        }
    }
}
