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
 * @param unprepared the commands that cannot be repeated, and before which the script has neither tested nor set up the
 *     object that they work on
 * @param uncheckedCalls the calls of script files after whose failure the step may still succeed
 * @param passesHarmlessFailure a healthy run may pass a failing status that {@code set -e} would stop at, such as that of
 *     a {@code grep} which finds nothing
 */
public record StatusUses(
        Set<Span> observed,
        Set<Span> guarded,
        Set<Span> unprepared,
        Set<Span> uncheckedCalls,
        boolean passesHarmlessFailure) {
    static final StatusUses NONE = new StatusUses(Set.of(), Set.of(), Set.of(), Set.of(), false);

    static StatusUses union(List<StatusUses> all) {
        Set<Span> observed = new HashSet<>();
        Set<Span> guarded = new HashSet<>();
        Set<Span> unprepared = new HashSet<>();
        Set<Span> uncheckedCalls = new HashSet<>();
        for (StatusUses uses : all) {
            observed.addAll(uses.observed);
            guarded.addAll(uses.guarded);
            unprepared.addAll(uses.unprepared);
            uncheckedCalls.addAll(uses.uncheckedCalls);
        }
        return new StatusUses(
                observed,
                guarded,
                unprepared,
                uncheckedCalls,
                all.stream().anyMatch(StatusUses::passesHarmlessFailure));
    }
}
