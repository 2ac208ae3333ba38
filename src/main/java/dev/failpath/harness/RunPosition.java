package dev.failpath.harness;

import java.util.List;
import java.util.stream.Stream;

/** Where a stage, a group or a step stands in the order of a run: one turn for each list around it. */
public record RunPosition(List<Turn> turns) {
    static final RunPosition START = new RunPosition(List.of());

    record Turn(int index, boolean isParallel) {}

    RunPosition then(int index, boolean isParallel) {
        return new RunPosition(Stream.concat(turns.stream(), Stream.of(new Turn(index, isParallel)))
                .toList());
    }

    /** Whether this has ended when the other starts. Parallel branches are not before each other. */
    public boolean isBefore(RunPosition other) {
        for (int i = 0; i < Math.min(turns.size(), other.turns.size()); i++) {
            if (!turns.get(i).equals(other.turns.get(i))) {
                return !turns.get(i).isParallel()
                        && turns.get(i).index() < other.turns.get(i).index();
            }
        }
        return false;
    }

    public boolean holds(RunPosition inner) {
        return inner.turns.size() >= turns.size()
                && inner.turns.subList(0, turns.size()).equals(turns);
    }
}
