package dev.failpath.flow.intent;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Conventions;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Failure.Handling;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.shell.Node;
import dev.failpath.shell.Word;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads the branch that a failure leads into, to tell whether the author handles the failure, silences it or loses it.
 */
public final class FailureHandlers {
    private static final Set<String> DO_NOTHING = Set.of("true", ":", "echo", "printf");
    private static final Set<String> LEAVE = Set.of("break", "return", "exit");

    private FailureHandlers() {}

    /**
     * Returns the failure as it enters the right side of {@code ||}. {@code cmd || true} silences it. {@code cmd ||
     * continue} and {@code cmd || failed=1} do not handle it yet.
     */
    public static PathFailure afterOr(Node handler, PathFailure failure) {
        if (doesNothing(handler)) {
            return failure.handled(Handling.SILENCED);
        }
        Invocation command = failure.injected().command;
        boolean movesOn = nameOf(handler).equals("break") || nameOf(handler).equals("continue");
        if (movesOn && (command.behaviour().oneAttempt() || !mayBeQuestion(command))) {
            return failure.handled(Handling.NONE);
        }
        boolean setsFlag =
                handler instanceof Node.Simple simple && simple.words().isEmpty();
        return setsFlag && !mayBeQuestion(command) && !command.usage().captured()
                ? failure.handled(Handling.NONE).lostBy(Failure.Loss.ONLY_NOTED)
                : failure.handled(Handling.TESTED);
    }

    /**
     * Returns the path after the right side of {@code ||} has run. A handler that succeeds without doing, setting or
     * testing anything silences the failure, just as {@code || true} does. One that only sleeps is half of a retry, and handles nothing yet.
     */
    public static PathState afterRunning(Node handler, PathState before, PathState after) {
        PathFailure failure = after.failure();
        boolean idle = failure != null
                && failure.handling() == Handling.TESTED
                && !failure.hasActed()
                && !failure.guessed()
                && !failure.exhausted()
                && !isTest(handler)
                && !after.status().failed()
                && !after.status().ofFailure()
                && after.variables().hasSameValuesAs(before.variables())
                && (after.fallsThrough() || (after.jump().loops() == 0 && !mayBeQuestion(failure.injected().command)));
        if (!idle) {
            return after;
        }
        return after.updatingFailure(left -> !left.hasWaited()
                ? left.handled(Handling.SILENCED)
                : after.fallsThrough() && !mayBeQuestion(left.injected().command)
                        ? left.handled(Handling.NONE).lostBy(Failure.Loss.ONLY_WAITED)
                        : left);
    }

    /**
     * Returns the failure of a command on the left of {@code &&}. After {@code cmd && break}, the next run of that
     * command is another attempt.
     */
    public static PathFailure beforeAnd(@Nullable Node skipped, PathFailure failure) {
        PathFailure lost = failure.lostBy(Failure.Loss.AND_LIST);
        return skipped != null && LEAVE.contains(nameOf(skipped)) ? lost.untilSuccess() : lost;
    }

    /**
     * Returns the failure as its path reaches a condition. The flag of {@code cmd || failed=1} is not tainted, so any
     * later condition is taken to test it.
     */
    public static PathFailure atDecision(PathFailure failure) {
        return failure.loss() == Failure.Loss.ONLY_NOTED ? failure.handled(Handling.TESTED) : failure;
    }

    /**
     * Returns the failure as it enters a branch of {@code if}, or follows a test. A branch that only prints an error
     * and goes on has forgotten to exit: {@code if ! cmd; then echo "failed"; fi}.
     */
    public static PathFailure afterTest(@Nullable Node handler, PathFailure failure) {

        String message = handler != null && doesNothing(handler) ? wordsOf(handler) : "";
        return !mayBeQuestion(failure.injected().command) && !failure.exhausted() && Conventions.isAlarm(message)
                ? failure.handled(Handling.NONE).lostBy(Failure.Loss.ONLY_REPORTED)
                : failure.handled(Handling.TESTED);
    }

    /**
     * Whether the command's failure may only mean "no": it is a condition, and is not known to change or fetch
     * anything.
     */
    private static boolean mayBeQuestion(Invocation command) {
        Behaviour.Effect effect = command.behaviour().effect();
        return effect != Behaviour.Effect.CHANGE
                && effect != Behaviour.Effect.FETCH
                && command.usage().tested();
    }

    /**
     * Whether the right side of {@code ||} silences a command that only fails because an earlier one has. In {@code curl -o f
     * URL; cp f g || true}, the failure of {@code curl} is still one that nobody has thought of.
     *
     * @param earlier the path's failure before the left side ran
     */
    public static boolean silencesOnlyItsEffect(Node handler, @Nullable PathFailure earlier) {
        return earlier != null
                && earlier.handling() == Handling.NONE
                && !earlier.injected().retried
                && doesNothing(handler);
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
