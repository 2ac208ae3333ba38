package dev.failpath.flow.trace;

import dev.failpath.source.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a script does with the statuses of its commands. A fix must not change that.
 *
 * @param observed the commands whose failure a condition, {@code $?} or a trap reads, however much later
 * @param guarded the commands that run only after a test which may go the other way on a rerun
 * @param uncheckedCalls the calls of script files after whose failure the step may still succeed
 * @param passesHarmlessFailure a healthy run may pass a failing status that {@code set -e} would stop at, such as that of
 *     a {@code grep} which finds nothing
 */
public record StatusUses(
        Set<Span> observed, Set<Span> guarded, Set<Span> uncheckedCalls, boolean passesHarmlessFailure) {
    static final StatusUses NONE = new StatusUses(Set.of(), Set.of(), Set.of(), false);

    static StatusUses union(List<StatusUses> all) {
        Set<Span> observed = new HashSet<>();
        Set<Span> guarded = new HashSet<>();
        Set<Span> uncheckedCalls = new HashSet<>();
        for (StatusUses uses : all) {
            observed.addAll(uses.observed);
            guarded.addAll(uses.guarded);
            uncheckedCalls.addAll(uses.uncheckedCalls);
        }
        return new StatusUses(
                observed, guarded, uncheckedCalls, all.stream().anyMatch(StatusUses::passesHarmlessFailure));
    }
}
