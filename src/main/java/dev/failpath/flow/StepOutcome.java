package dev.failpath.flow;

import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Failure.Handling;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one step went in a simulated run.
 *
 * @param command the command that went wrong, if any did
 * @param conflict what an earlier run left in the command's way, if that is the cause
 */
public record StepOutcome(
        Kind kind, @Nullable Invocation command, @Nullable RerunConflict conflict) {
    static final StepOutcome SUCCEEDED = new StepOutcome(Kind.SUCCEEDED, null, null);

    /** What came of the step, and of the fault in it. */
    public enum Kind {
        SUCCEEDED,
        /** A retry got past the fault. */
        ABSORBED,
        /** The script noticed the failure, and went another way. */
        HANDLED,
        /** The script exits 0 with the work undone. */
        MASKED,
        FAILED,
        /** The command failed on every attempt of a retry. */
        EXHAUSTED,
        /** The command is retried without end, until someone kills the run. */
        HANGS,
        /** The command failed on what an earlier run left. */
        CONFLICT;

        public boolean fails() {
            return switch (this) {
                case FAILED, EXHAUSTED, HANGS, CONFLICT -> true;
                case SUCCEEDED, ABSORBED, HANDLED, MASKED -> false;
            };
        }
    }

    /**
     * Classifies what follows a fault. The step fails unless some path exits 0 without guessing its way past a check.
     */
    static StepOutcome of(Failure failure) {
        List<Failure.Ending> successes = failure.endings().stream()
                .filter(ending -> ending.succeeds() && !ending.guessed())
                .toList();
        Kind outcome;
        if (successes.isEmpty()) {
            outcome = !failure.retried() ? Kind.FAILED : failure.endings().isEmpty() ? Kind.HANGS : Kind.EXHAUSTED;
        } else if (successes.stream().anyMatch(Failure.Ending::recovered)) {
            outcome = Kind.ABSORBED;
        } else {
            outcome = successes.stream().allMatch(ending -> ending.handling() == Handling.TESTED)
                    ? Kind.HANDLED
                    : Kind.MASKED;
        }
        return new StepOutcome(outcome, failure.command(), null);
    }
}
