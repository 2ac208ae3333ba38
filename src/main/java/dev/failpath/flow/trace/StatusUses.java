package dev.failpath.flow.trace;

import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.source.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a script does with the statuses of its commands. A fix must not change that.
 *
 * @param observed the commands whose failure something looks at: a condition, {@code $?} or a trap, at any distance
 * @param guarded the commands that run only after a test which may go the other way on a rerun
 * @param uncheckedCalls the calls of script files after whose failure the step may still succeed
 * @param hasUncheckedAnswer a run in which nothing goes wrong may pass a failing status that {@code set -e} would stop at, as
 *     that of a {@code grep} which finds nothing
 */
public record StatusUses(Set<Span> observed, Set<Span> guarded, Set<Span> uncheckedCalls, boolean hasUncheckedAnswer) {
    static final StatusUses NONE = new StatusUses(Set.of(), Set.of(), Set.of(), false);

    static StatusUses union(List<StatusUses> all) {
        Builder union = new Builder();
        for (StatusUses uses : all) {
            union.observed.addAll(uses.observed);
            union.guarded.addAll(uses.guarded);
            union.uncheckedCalls.addAll(uses.uncheckedCalls);
            union.hasUncheckedAnswer |= uses.hasUncheckedAnswer;
        }
        return union.build();
    }

    public static final class Builder {
        private final Set<Span> observed = new HashSet<>();
        private final Set<Span> guarded = new HashSet<>();
        private final Set<Span> uncheckedCalls = new HashSet<>();
        private boolean hasUncheckedAnswer;

        /** Something looks at the path's status. */
        public void noteRead(PathState state) {
            PathFailure fault = state.fault();
            if (fault != null
                    && (state.status().ofFault()
                            || state.status().stages().stream().anyMatch(ExitStatus::ofFault))) {
                observed.add(fault.attempt().command.span());
            }
        }

        public void noteGuarded(Span command) {
            guarded.add(command);
        }

        public void noteUncheckedCall(Span call) {
            uncheckedCalls.add(call);
        }

        public void noteUncheckedAnswer() {
            hasUncheckedAnswer = true;
        }

        public boolean isObserved(Span command) {
            return observed.contains(command);
        }

        public StatusUses build() {
            return new StatusUses(observed, guarded, uncheckedCalls, hasUncheckedAnswer);
        }
    }
}
