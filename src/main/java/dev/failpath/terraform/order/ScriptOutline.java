package dev.failpath.terraform.order;

import dev.failpath.command.Behaviour;
import dev.failpath.command.CommandTable;
import dev.failpath.flow.trace.Trace;
import dev.failpath.shell.Node;
import dev.failpath.shell.Redirect;
import dev.failpath.shell.Word;
import dev.failpath.source.Hole;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the text of a step's scripts shows of their use of files, where the commands of a trace do not. */
final class ScriptOutline {
    private static final Set<String> FILE_TESTS = Set.of("-d", "-e", "-f", "-r", "-s", "-x");
    private static final Set<String> TEST_BUILTINS = Set.of("[", "test");
    private static final Set<String> SOURCE_BUILTINS = Set.of(".", "source");

    private final CommandTable commands;
    private final Map<String, Text> inputs = new HashMap<>();
    private final Map<String, Text> operands = new HashMap<>();
    private final Set<String> polled = new HashSet<>();
    private final List<String> seen = new ArrayList<>();
    private int pauses;
    private boolean locks;

    ScriptOutline(CommandTable commands) {
        this.commands = commands;
    }

    void add(Trace trace) {
        trace.scripts().forEach(script -> visit(script.syntax().commands()));
    }

    /** Whether the scripts take a lock. */
    boolean locks() {
        return locks;
    }

    /** Whether a loop with a pause names the file, or tests for any file, which may be a marker for this one. */
    boolean waitsFor(String path) {
        return polled.contains(PosixPaths.baseName(path)) || !Collections.disjoint(polled, FILE_TESTS);
    }

    /** The word that names the file after {@code <} or {@code source}. */
    Optional<Text> inputNaming(String path) {
        return Optional.ofNullable(inputs.get(PosixPaths.baseName(path)));
    }

    /** The word that names the file in any command but a test. */
    Optional<Text> wordNaming(String path) {
        return inputNaming(path).or(() -> Optional.ofNullable(operands.get(PosixPaths.baseName(path))));
    }

    private void visit(Node node) {
        int firstWord = seen.size();
        int earlierPauses = pauses;
        if (node instanceof Node.Simple simple) {
            visitSimple(simple);
        } else if (node instanceof Node.Comparison comparison) {
            comparison.words().forEach(word -> seen.add(nameIn(textOf(word))));
        } else if (node instanceof Node.Redirected redirected) {
            addInputs(redirected.redirects());
        }
        childrenOf(node).forEach(this::visit);
        if ((node instanceof Node.Loop || node instanceof Node.For) && pauses > earlierPauses) {
            polled.addAll(seen.subList(firstWord, seen.size()));
        }
    }

    private void visitSimple(Node.Simple command) {
        addInputs(command.redirects());
        List<Text> words = command.words().stream().map(ScriptOutline::textOf).toList();
        if (words.isEmpty()) {
            return;
        }
        String program = words.get(0).chars();
        for (Text word : words) {
            seen.add(nameIn(word));
            locks |= FileArguments.isLockProgram(nameIn(word));
            if (!TEST_BUILTINS.contains(program)) {
                (SOURCE_BUILTINS.contains(program) ? inputs : operands).putIfAbsent(nameIn(word), word);
            }
        }
        pauses += commands.describe(words.subList(0, 1), null).has(Behaviour.Trait.PAUSES) ? 1 : 0;
    }

    private void addInputs(List<Redirect> redirects) {
        redirects.stream()
                .filter(redirect -> redirect.operator().equals("<"))
                .map(redirect -> textOf(redirect.target()))
                .forEach(word -> inputs.putIfAbsent(nameIn(word), word));
    }

    private static String nameIn(Text word) {
        return PosixPaths.baseName(word.show());
    }

    /** The word with a hole for each expansion. */
    private static Text textOf(Word word) {
        return textOf(word.parts(), word.span());
    }

    private static Text textOf(List<Word.Part> parts, Span at) {
        List<Text> texts = new ArrayList<>();
        for (Word.Part part : parts) {
            if (part instanceof Word.Literal literal) {
                texts.add(literal.text());
            } else if (part instanceof Word.Hole hole) {
                texts.add(hole.text());
            } else if (part instanceof Word.DoubleQuoted quoted) {
                texts.add(textOf(quoted.parts(), at));
            } else {
                texts.add(Text.of(Hole.varying("an expansion"), at));
            }
        }
        return Text.concat(texts, at);
    }

    private static Stream<Node> childrenOf(Node node) {
        if (node instanceof Node.Sequence sequence) {
            return sequence.commands().stream();
        } else if (node instanceof Node.Pipeline pipeline) {
            return pipeline.stages().stream();
        } else if (node instanceof Node.And and) {
            return Stream.of(and.left(), and.right());
        } else if (node instanceof Node.Or or) {
            return Stream.of(or.left(), or.right());
        } else if (node instanceof Node.If choice) {
            return Stream.concat(Stream.of(choice.condition(), choice.then()), Stream.ofNullable(choice.otherwise()));
        } else if (node instanceof Node.Loop loop) {
            return Stream.of(loop.condition(), loop.body());
        } else if (node instanceof Node.Case choice) {
            return choice.items().stream().map(Node.CaseItem::body);
        } else if (node instanceof Node.For loop) {
            return Stream.of(loop.body());
        } else if (node instanceof Node.Subshell subshell) {
            return Stream.of(subshell.body());
        } else if (node instanceof Node.Background background) {
            return Stream.of(background.job());
        } else if (node instanceof Node.Not not) {
            return Stream.of(not.operand());
        } else if (node instanceof Node.FunctionDefinition function) {
            return Stream.of(function.body());
        } else if (node instanceof Node.Redirected redirected) {
            return Stream.of(redirected.command());
        }
        return node instanceof Node.Test test ? Stream.of(test.expression()) : Stream.empty();
    }
}
