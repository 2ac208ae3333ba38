package dev.failpath.flow;

import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Failure.Handling;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one act of a rehearsal went.
 *
 * @param command the command that went wrong, if one did
 * @param conflict what an earlier run left in its way, if that is why
 */
public record StepOutcome(
        Kind kind, @Nullable Invocation command, @Nullable RerunConflict conflict) {
    static final StepOutcome SUCCEEDED = new StepOutcome(Kind.SUCCEEDED, null, null);

    /** What came of the act, and of the fault in it. */
    public enum Kind {
        SUCCEEDED,
        /** A retry got past the fault. */
        ABSORBED,
        /** The script noticed the failure, and went another way. */
        HANDLED,
        /** The script exits 0 with the work undone. */
        MASKED,
        FAILED,
        /** It failed on every attempt of a retry. */
        EXHAUSTED,
        /** It is retried without end, until someone kills the run. */
        HANGS,
        /** It failed on what an earlier run left. */
        CONFLICT;

        public boolean fails() {
            return compareTo(FAILED) >= 0;
        }
    }

    /** The script fails unless some path gets to a good end without slipping past a check. */
    static StepOutcome of(Failure failure) {
        List<Failure.Ending> good = failure.endings().stream()
                .filter(ending -> ending.succeeds() && !ending.guessed())
                .toList();
        Kind outcome;
        if (good.isEmpty()) {
            outcome = !failure.retried() ? Kind.FAILED : failure.endings().isEmpty() ? Kind.HANGS : Kind.EXHAUSTED;
        } else if (good.stream().anyMatch(Failure.Ending::recovered)) {
            outcome = Kind.ABSORBED;
        } else {
            outcome =
                    good.stream().allMatch(ending -> ending.handling() == Handling.TESTED) ? Kind.HANDLED : Kind.MASKED;
        }
        return new StepOutcome(outcome, failure.command(), null);
    }
}
