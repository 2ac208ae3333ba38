package dev.failpath.flow;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.Failure.Handling;
import dev.failpath.shell.Node;
import dev.failpath.shell.Word;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells from the branch that a failure leads into what the script's author means to do about it. */
final class Handlers {
    private static final Set<String> DO_NOTHING = Set.of("true", ":", "echo", "printf");
    private static final Pattern ALARM = Pattern.compile("(?i)error|fail|fatal");
    private static final Pattern ACCEPTANCE =
            Pattern.compile("(?i)warn|skip|continu|ignor|already|optional|non-fatal|anyway|may |manual|retr");

    private Handlers() {}

    /** For the right side of {@code ||} after a command. {@code break} only leaves the loop, and handles nothing. */
    static Fault afterOr(Node handler, Fault fault) {
        return fault.handled(
                nameOf(handler).equals("break")
                        ? Handling.NONE
                        : doesNothing(handler) ? Handling.SILENCED : Handling.TESTED);
    }

    /** For a branch of a test. One that raises the alarm and then goes on has forgotten to exit. */
    static Fault afterTest(@Nullable Node handler, Fault fault) {
        Invocation command = fault.attempt().command;
        boolean mayBeQuestion = command.behaviour().effect() != Behaviour.Effect.CHANGE
                && command.behaviour().effect() != Behaviour.Effect.FETCH
                && command.setting().tested();
        String message = handler != null && doesNothing(handler) ? wordsOf(handler) : "";
        return !mayBeQuestion
                        && !fault.exhausted()
                        && ALARM.matcher(message).find()
                        && !ACCEPTANCE.matcher(message).find()
                ? fault.handled(Handling.NONE).lostBy(Failure.Loss.ONLY_REPORTED)
                : fault.handled(Handling.TESTED);
    }

    static boolean isTest(Node node) {
        return node instanceof Node.Test
                || node instanceof Node.Comparison
                || node instanceof Node.Arithmetic
                || node instanceof Node.Not
                || nameOf(node).equals("[")
                || nameOf(node).equals("test");
    }

    private static boolean doesNothing(Node handler) {
        return handler instanceof Node.Sequence group
                ? group.commands().stream().allMatch(Handlers::doesNothing)
                : DO_NOTHING.contains(nameOf(handler));
    }

    private static String wordsOf(Node handler) {
        return handler instanceof Node.Sequence group
                ? group.commands().stream().map(Handlers::wordsOf).collect(Collectors.joining(" "))
                : ((Node.Simple) handler)
                        .words().stream().map(word -> literalsOf(word.parts())).collect(Collectors.joining(" "));
    }

    private static String literalsOf(List<Word.Part> parts) {
        return parts.stream()
                .map(part -> part instanceof Word.Literal literal
                        ? literal.text().chars()
                        : part instanceof Word.DoubleQuoted quoted ? literalsOf(quoted.parts()) : "")
                .collect(Collectors.joining());
    }

    private static String nameOf(Node node) {
        String name = node instanceof Node.Simple simple && !simple.words().isEmpty()
                ? simple.words().get(0).plain()
                : null;
        return name == null ? "" : name;
    }
}
