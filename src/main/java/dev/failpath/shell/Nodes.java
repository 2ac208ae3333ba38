package dev.failpath.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Walks the commands of a script. */
public final class Nodes {
    private Nodes() {}

    /** Returns every simple command within a node, also those in functions and substitutions, in the order of the text. */
    public static List<Node.Simple> commandsIn(Node node) {
        List<Node.Simple> commands = new ArrayList<>();
        visit(node, each -> {
            if (each instanceof Node.Simple simple) {
                commands.add(simple);
            }
        });
        return commands;
    }

    /** Visits a node and all that lie within it. */
    public static void visit(Node node, Consumer<Node> visitor) {
        visitor.accept(node);
        wordsOf(node)
                .forEach(word -> partsOf(word).forEach(part -> {
                    if (part instanceof Word.CommandSubstitution inner) {
                        visit(inner.command(), visitor);
                    } else if (part instanceof Word.ProcessSubstitution inner) {
                        visit(inner.command(), visitor);
                    }
                }));
        childrenOf(node).forEach(child -> visit(child, visitor));
    }

    /** Returns the words that the node itself expands. */
    public static List<Word> wordsOf(Node node) {
        if (node instanceof Node.Simple simple) {
            return Stream.of(
                            simple.assignments().stream().map(Assignment::value),
                            simple.words().stream(),
                            simple.redirects().stream().map(Redirect::target))
                    .flatMap(words -> words)
                    .toList();
        }
        if (node instanceof Node.Redirected redirected) {
            return redirected.redirects().stream().map(Redirect::target).toList();
        }
        if (node instanceof Node.For loop && loop.items() != null) {
            return loop.items();
        }
        return node instanceof Node.Comparison comparison
                ? comparison.words()
                : node instanceof Node.Case choice ? List.of(choice.subject()) : List.of();
    }

    /** Returns the parts of a word, with those of a double-quoted part in its place. */
    public static List<Word.Part> partsOf(Word word) {
        return word.parts().stream()
                .flatMap(part -> part instanceof Word.DoubleQuoted quoted ? quoted.parts().stream() : Stream.of(part))
                .toList();
    }

    private static List<Node> childrenOf(Node node) {
        if (node instanceof Node.Sequence sequence) {
            return sequence.commands();
        } else if (node instanceof Node.Pipeline pipeline) {
            return pipeline.stages();
        } else if (node instanceof Node.And and) {
            return List.of(and.left(), and.right());
        } else if (node instanceof Node.Or or) {
            return List.of(or.left(), or.right());
        } else if (node instanceof Node.If choice) {
            return Stream.concat(Stream.of(choice.condition(), choice.then()), Stream.ofNullable(choice.otherwise()))
                    .toList();
        } else if (node instanceof Node.Loop loop) {
            return List.of(loop.condition(), loop.body());
        } else if (node instanceof Node.Case choice) {
            return choice.items().stream().map(Node.CaseItem::body).toList();
        } else if (node instanceof Node.For loop) {
            return List.of(loop.body());
        } else if (node instanceof Node.Subshell subshell) {
            return List.of(subshell.body());
        } else if (node instanceof Node.Background background) {
            return List.of(background.job());
        } else if (node instanceof Node.Not not) {
            return List.of(not.operand());
        } else if (node instanceof Node.FunctionDefinition function) {
            return List.of(function.body());
        } else if (node instanceof Node.Redirected redirected) {
            return List.of(redirected.command());
        }
        return node instanceof Node.Test test ? List.of(test.expression()) : List.of();
    }
}
