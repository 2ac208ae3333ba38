package dev.failpath.terraform.revision;

import dev.failpath.command.ObjectUse;
import dev.failpath.flow.trace.Trace;
import dev.failpath.shell.Node;
import dev.failpath.shell.Word;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Tells whether a step asks if some file is there, which shows that its author has thought of a missing one. */
final class FileTests {
    private static final Set<String> TEST_COMMANDS = Set.of("test", "[");
    private static final Set<String> OPERATORS = Set.of("-e", "-f", "-d", "-s", "-r", "-x");

    private FileTests() {}

    static boolean anyIn(Trace trace) {
        return trace.scripts().stream().anyMatch(script -> anyIn(script.syntax().commands()))
                || trace.commands().stream()
                        .flatMap(command -> command.behaviour().objectUses().stream())
                        .anyMatch(use -> use.verb() == ObjectUse.Verb.TESTS && use.namesPath());
    }

    private static boolean anyIn(Node script) {
        Deque<Node> open = new ArrayDeque<>(List.of(script));
        while (!open.isEmpty()) {
            Node node = open.pop();
            if (isFileTest(node)) {
                return true;
            }
            partsOf(node).forEach(open::push);
        }
        return false;
    }

    private static boolean isFileTest(Node node) {
        List<Word> words = List.of();
        if (node instanceof Node.Comparison comparison) {
            words = comparison.words();
        } else if (node instanceof Node.Simple command
                && isAny(command.words().stream().limit(1), TEST_COMMANDS)) {
            words = command.words();
        }
        return isAny(words.stream(), OPERATORS);
    }

    private static boolean isAny(Stream<Word> words, Set<String> wanted) {
        return words.flatMap(word -> Stream.ofNullable(word.plain())).anyMatch(wanted::contains);
    }

    private static Stream<Node> partsOf(Node node) {
        if (node instanceof Node.Sequence sequence) {
            return sequence.commands().stream();
        } else if (node instanceof Node.If choice) {
            return Stream.concat(Stream.of(choice.condition(), choice.then()), Stream.ofNullable(choice.otherwise()));
        } else if (node instanceof Node.And and) {
            return Stream.of(and.left(), and.right());
        } else if (node instanceof Node.Or or) {
            return Stream.of(or.left(), or.right());
        } else if (node instanceof Node.Not not) {
            return Stream.of(not.operand());
        } else if (node instanceof Node.Test test) {
            return Stream.of(test.expression());
        } else if (node instanceof Node.Loop loop) {
            return Stream.of(loop.condition(), loop.body());
        } else if (node instanceof Node.For loop) {
            return Stream.of(loop.body());
        } else if (node instanceof Node.Case choice) {
            return choice.items().stream().map(Node.CaseItem::body);
        } else if (node instanceof Node.FunctionDefinition function) {
            return Stream.of(function.body());
        } else if (node instanceof Node.Subshell subshell) {
            return Stream.of(subshell.body());
        }
        return node instanceof Node.Redirected redirected ? Stream.of(redirected.command()) : Stream.empty();
    }
}
