package dev.failpath.flow.trace;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.source.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What follows when one command fails on every attempt.
 *
 * @param retried on some path the script runs the same command line again
 * @param page what later commands make of the error page, if the command got one
 * @param endings how the script ends, one for each path that ends
 * @param runAfter the programs that some path still runs after the failure; tests compare them with real shells
 */
public record Failure(
        Invocation command, boolean retried, PageUse page, List<Ending> endings, Supplier<Stream<Span>> runAfter) {
    /** What the script's author did about the failure. */
    public enum Handling {
        NONE,
        /** A condition or a fallback reacts to the failure. */
        TESTED,
        /** {@code || true} or the like. */
        SILENCED,
        /** The command was started in the background, and is most likely meant to outlive the script. */
        DETACHED
    }

    /** What a script does with an error page. */
    public enum PageUse {
        NONE,
        /** A program such as {@code jq} looks for values in it, whose absence never makes the script fail. */
        PARSED,
        /** A program such as {@code unzip} fails on it. */
        REFUSED
    }

    /** Where the failing status gets lost. */
    public enum Loss {
        NEXT_COMMAND,
        /** {@code set -e} is on, but a caller's condition suspends it. */
        SUSPENDED_ERREXIT,
        AND_LIST,
        PIPELINE,
        SUBSTITUTION,
        BACKGROUND,
        WRAPPER,
        LAST_ATTEMPT,
        /** The script prints an error, and goes on. */
        ONLY_REPORTED,
        /** The script waits, and goes on without trying the command again. */
        ONLY_WAITED,
        /** The script sets a variable, and never tests it. */
        ONLY_NOTED,
        /** The handler exits with {@code $?}, which by then is that of another command. */
        STALE_STATUS,
        /** The check for the failure uses {@code [[ ]]} or {@code (( ))}, which dash does not have. */
        BASH_TEST
    }

    /**
     * One way for the script to end.
     *
     * @param status the script's exit status, if the failed command exits with 1
     * @param blamed the command, or the call of the script file that passed its failure on
     * @param answerUsed something that matters went on to use the failed command's output
     * @param last the last command that ran
     * @param guessed the path passed a check that may well have caught the failure
     * @param recovered a later attempt succeeded
     * @param presumed the path goes on only if the machine already had what the failed command should have provided
     * @param missing what the failure has left missing when the script ends
     */
    public record Ending(
            int status,
            Handling handling,
            Loss loss,
            Invocation blamed,
            boolean answerUsed,
            @Nullable Span last,
            boolean guessed,
            boolean recovered,
            boolean presumed,
            Set<MachineObject> missing) {
        public boolean succeeds() {
            return status == 0;
        }

        /** Returns the ending as one that fails the run, as it does if a later step fails for what is missing. */
        public Ending failing() {
            return new Ending(1, handling, loss, blamed, answerUsed, last, guessed, recovered, presumed, missing);
        }
    }

    /** Returns an ending in which the script exits 0 without having handled the failure, if the command matters. */
    public Optional<Ending> masked() {
        Behaviour behaviour = command.behaviour();
        return endings.stream()
                .filter(ending -> ending.succeeds() && ending.handling() == Handling.NONE)
                .filter(ending -> behaviour.matters()
                        || (behaviour.effect() == Behaviour.Effect.QUERY && (ending.answerUsed() || isCheck())))
                .min(Comparator.comparing(Ending::presumed));
    }

    /**
     * Returns an ending in which the script exits 0 because {@code || true} or the like silenced the failure, if the command
     * matters. A captured command does not: in {@code x=$(command || true)} the author is ready for an empty answer.
     */
    public Optional<Ending> silenced() {
        return endings.stream()
                .filter(ending -> ending.handling() == Handling.SILENCED && ending.succeeds() && !ending.guessed())
                .filter(unused ->
                        command.behaviour().matters() && !command.usage().captured())
                .min(Comparator.comparing(Ending::presumed));
    }

    /**
     * For an HTTP error, returns an ending in which the error page goes unnoticed. A request in a condition that only asks
     * whether the server is up does not count.
     */
    public Optional<Ending> unchecked() {
        Behaviour behaviour = command.behaviour();
        // An error's JSON parses too, and a test on the missing value only takes the branch for "nothing to do".
        if (page == PageUse.PARSED && !retried && behaviour.stakes() != Behaviour.Stakes.HARMLESS) {
            return endings.stream().filter(Ending::succeeds).findFirst();
        }
        boolean onlyAsks = !behaviour.matters()
                && (command.usage().tested() || command.usage().captured());
        return endings.stream()
                .filter(ending -> ending.succeeds() && ending.handling() == Handling.NONE)
                .filter(ending -> behaviour.stakes() != Behaviour.Stakes.HARMLESS && (!onlyAsks || ending.answerUsed()))
                .findFirst();
    }

    /** Returns the failure without the endings that need a machine which had the command's result before. */
    public Failure onNewMachine() {
        List<Ending> sure =
                endings.stream().filter(ending -> !ending.presumed()).toList();
        return sure.isEmpty() ? this : new Failure(command, retried, page, sure, runAfter);
    }

    /** Whether the author accepts the failure with {@code || true} or the like, whatever follows. */
    public boolean isSilenced() {
        return endings.stream().anyMatch(ending -> ending.handling() == Handling.SILENCED);
    }

    /** Whether the script never ends, because it waits for what the failed command should have done. */
    public boolean hangs() {
        return endings.isEmpty();
    }

    /**
     * Whether one failed attempt is final: there is no retry or fallback, and the failure is not silenced. A query
     * whose answer nothing needs does not count.
     */
    public boolean hasSingleAttempt() {
        Behaviour behaviour = command.behaviour();
        boolean isIdle = behaviour.effect() == Behaviour.Effect.QUERY
                && behaviour.runs() == null
                && !isCheck()
                && !command.usage().captured();
        return !retried
                && (alwaysFailsScript()
                        || endings.stream()
                                .anyMatch(ending -> ending.handling() == Handling.NONE
                                        && (!isIdle || ending.answerUsed() || !ending.succeeds())));
    }

    private boolean isCheck() {
        return command.behaviour().has(Trait.CHECKS) && command.behaviour().stakes() != Behaviour.Stakes.HARMLESS;
    }

    public boolean alwaysFailsScript() {
        return endings.isEmpty() ? retried : endings.stream().noneMatch(Ending::succeeds);
    }
}
