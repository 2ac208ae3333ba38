package dev.failpath.flow;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Failure.Handling;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.flow.trace.Trace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one step went in a simulated run.
 *
 * @param command the command that went wrong, if any did
 * @param conflict what an earlier run left in the command's way, if that is the cause
 * @param losesWork something that matters stays undone if the run goes on as if the step had succeeded
 */
public record StepOutcome(
        Kind kind, @Nullable Invocation command, @Nullable RerunConflict conflict, boolean losesWork) {
    static final StepOutcome SUCCEEDED = new StepOutcome(Kind.SUCCEEDED, null, null, false);

    /** Returns the outcome of a fault that lies in no command. */
    static StepOutcome ofStep(Kind kind, Trace trace, ScriptedStep step) {
        boolean uploads = step.actions().stream().anyMatch(MachineAction.Upload.class::isInstance);
        return new StepOutcome(
                kind,
                null,
                null,
                uploads || !trace.unread().isEmpty() || !trace.work().isEmpty());
    }

    /** What came of the step, and of the fault in it. */
    public enum Kind {
        SUCCEEDED,
        /** A retry got past the fault. */
        ABSORBED,
        /** The script noticed the failure, and went another way. */
        HANDLED,
        /** The script exits 0 with the work undone. */
        MASKED,
        /** The script takes an error page for the answer, and exits 0. */
        MISLED,
        FAILED,
        /** The command failed on every attempt of a retry. */
        EXHAUSTED,
        /** The script tries the command, or waits for its result, until someone kills the run. */
        HANGS,
        /** The step needs what a masked failure of an earlier step has left missing. */
        LACKING,
        /** The step did its work, and the run was killed before that was recorded. */
        KILLED,
        /** The host cannot work out the step's text, and fails before it starts anything. */
        UNEVALUATED,
        /** The command failed on what an earlier run left. */
        CONFLICT;

        public boolean fails() {
            return switch (this) {
                case FAILED, EXHAUSTED, HANGS, LACKING, KILLED, UNEVALUATED, CONFLICT -> true;
                case SUCCEEDED, ABSORBED, HANDLED, MASKED, MISLED -> false;
            };
        }

        /** Whether the run stops here. No setting gets a run past a step that hangs, is killed or cannot be evaluated. */
        public boolean stopsRun(boolean continuesOnFailure) {
            return fails() && (!continuesOnFailure || this == HANGS || this == KILLED || this == UNEVALUATED);
        }
    }

    /**
     * Classifies what follows a fault. The step fails unless some path exits 0 without guessing its way past a check.
     */
    public static StepOutcome of(Failure failure, boolean isHttpError) {
        List<Failure.Ending> successes = failure.endings().stream()
                .filter(ending -> ending.succeeds() && !ending.guessed())
                .toList();
        Kind outcome;
        if (successes.isEmpty()) {
            outcome = failure.hangs() ? Kind.HANGS : failure.retried() ? Kind.EXHAUSTED : Kind.FAILED;
        } else if (successes.stream().anyMatch(Failure.Ending::recovered)) {
            outcome = Kind.ABSORBED;
        } else {
            outcome = successes.stream().allMatch(ending -> ending.handling() == Handling.TESTED)
                    ? Kind.HANDLED
                    : isHttpError ? Kind.MISLED : Kind.MASKED;
        }
        boolean losesWork = outcome.fails()
                ? failure.command().behaviour().stakes() != Behaviour.Stakes.HARMLESS
                : isHttpError
                        ? failure.unchecked().isPresent()
                        : failure.masked().or(failure::silenced).isPresent();
        return new StepOutcome(outcome, failure.command(), null, losesWork);
    }
}
