package dev.failpath.flow.intent;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Failure.Handling;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.shell.Node;
import dev.failpath.shell.Word;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells from the branch that a failure leads into what the script's author means to do about it. */
public final class FailureHandlers {
    private static final Set<String> DO_NOTHING = Set.of("true", ":", "echo", "printf");
    private static final Set<String> LEAVE = Set.of("break", "return", "exit");
    private static final Pattern ALARM =
            Pattern.compile("(?i)error|fail|fatal|\\b(could ?n.?t|can ?n.?t|can.t|unable to)\\b");
    private static final Pattern ACCEPTANCE =
            Pattern.compile("(?i)\\b(warn|skip|continu|ignor|already|optional|non-fatal|anyway|may |manual)");

    private FailureHandlers() {}

    /** For the right side of {@code ||} after a command. Moving on in a loop, or setting a flag, handles nothing yet. */
    public static PathFailure afterOr(Node handler, PathFailure fault) {
        if (doesNothing(handler)) {
            return fault.handled(Handling.SILENCED);
        }
        Invocation command = fault.attempt().command;
        boolean movesOn = nameOf(handler).equals("break") || nameOf(handler).equals("continue");
        if (movesOn && (command.behaviour().oneAttempt() || !mayBeQuestion(command))) {
            return fault.handled(Handling.NONE);
        }
        boolean setsFlag =
                handler instanceof Node.Simple simple && simple.words().isEmpty();
        return setsFlag && !mayBeQuestion(command) && !command.setting().captured()
                ? fault.handled(Handling.NONE).lostBy(Failure.Loss.ONLY_NOTED)
                : fault.handled(Handling.TESTED);
    }

    /** A handler that succeeds without having done, set or tested anything is {@code || true} in other words. */
    public static PathState afterRunning(Node handler, PathState before, PathState after) {
        PathFailure fault = after.fault();
        boolean idle = fault != null
                && fault.handling() == Handling.TESTED
                && !fault.hasActed()
                && !fault.guessed()
                && !fault.exhausted()
                && !isTest(handler)
                && !after.status().failed()
                && !after.status().ofFault()
                && after.variables().readsAs(before.variables(), "")
                && (after.runsOn() || (after.jump().loops() == 0 && !mayBeQuestion(fault.attempt().command)));
        return idle ? after.noting(silent -> silent.handled(Handling.SILENCED)) : after;
    }

    /** For a failure left of {@code &&}. With {@code && break}, whatever comes next at that place is another attempt. */
    public static PathFailure beforeAnd(@Nullable Node skipped, PathFailure fault) {
        PathFailure lost = fault.lostBy(Failure.Loss.AND_LIST);
        return skipped != null && LEAVE.contains(nameOf(skipped)) ? lost.untilSuccess() : lost;
    }

    /** A flag's value is an ordinary one, so any later decision is taken to be about it. */
    public static PathFailure atDecision(PathFailure fault) {
        return fault.loss() == Failure.Loss.ONLY_NOTED ? fault.handled(Handling.TESTED) : fault;
    }

    /** For a branch of a test. One that raises the alarm and then goes on has forgotten to exit. */
    public static PathFailure afterTest(@Nullable Node handler, PathFailure fault) {

        String message = handler != null && doesNothing(handler) ? wordsOf(handler) : "";
        return !mayBeQuestion(fault.attempt().command)
                        && !fault.exhausted()
                        && ALARM.matcher(message).find()
                        && !ACCEPTANCE.matcher(message).find()
                ? fault.handled(Handling.NONE).lostBy(Failure.Loss.ONLY_REPORTED)
                : fault.handled(Handling.TESTED);
    }

    /** In a condition, a command that is not known to do work may fail just to say no. */
    private static boolean mayBeQuestion(Invocation command) {
        Behaviour.Effect effect = command.behaviour().effect();
        return effect != Behaviour.Effect.CHANGE
                && effect != Behaviour.Effect.FETCH
                && command.setting().tested();
    }

    public static boolean isTest(Node node) {
        return node instanceof Node.Test
                || node instanceof Node.Comparison
                || node instanceof Node.Arithmetic
                || node instanceof Node.Not
                || nameOf(node).equals("[")
                || nameOf(node).equals("test");
    }

    public static boolean doesNothing(Node handler) {
        return handler instanceof Node.Sequence group
                ? group.commands().stream().allMatch(FailureHandlers::doesNothing)
                : DO_NOTHING.contains(nameOf(handler));
    }

    private static String wordsOf(Node handler) {
        return handler instanceof Node.Sequence group
                ? group.commands().stream().map(FailureHandlers::wordsOf).collect(Collectors.joining(" "))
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
