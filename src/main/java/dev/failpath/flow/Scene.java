package dev.failpath.flow;

import dev.failpath.flow.Failure.Handling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one act of a rehearsal went.
 *
 * @param command the command that went wrong, if one did
 * @param conflict what an earlier run left in its way, if that is why
 */
public record Scene(
        Outcome outcome,
        @Nullable Invocation command,
        @Nullable Repeat conflict) {
    static final Scene FINE = new Scene(Outcome.FINE, null, null);

    /** What came of the act, and of the fault in it. */
    public enum Outcome {
        FINE,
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
    static Scene of(Failure failure) {
        List<Failure.Ending> good = failure.endings().stream()
                .filter(ending -> ending.succeeds() && !ending.guessed())
                .toList();
        Outcome outcome;
        if (good.isEmpty()) {
            outcome = !failure.retried()
                    ? Outcome.FAILED
                    : failure.endings().isEmpty() ? Outcome.HANGS : Outcome.EXHAUSTED;
        } else if (good.stream().anyMatch(Failure.Ending::recovered)) {
            outcome = Outcome.ABSORBED;
        } else {
            outcome = good.stream().allMatch(ending -> ending.handling() == Handling.TESTED)
                    ? Outcome.HANDLED
                    : Outcome.MASKED;
        }
        return new Scene(outcome, failure.command(), null);
    }
}
