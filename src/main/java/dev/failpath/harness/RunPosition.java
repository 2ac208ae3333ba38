package dev.failpath.harness;

import java.util.List;
import java.util.stream.Stream;

/** Where a stage, a group or a step stands in the order of a run: its index in each list around it, outermost first. */
public record RunPosition(List<Index> indexes) {
    static final RunPosition START = new RunPosition(List.of());

    record Index(int index, boolean isParallel) {}

    RunPosition then(int index, boolean isParallel) {
        return new RunPosition(Stream.concat(indexes.stream(), Stream.of(new Index(index, isParallel)))
                .toList());
    }

    /**
     * Whether what stands here has ended when the other starts. Of two parallel branches, neither is before the other.
     */
    public boolean isBefore(RunPosition other) {
        for (int i = 0; i < Math.min(indexes.size(), other.indexes.size()); i++) {
            if (!indexes.get(i).equals(other.indexes.get(i))) {
                return !indexes.get(i).isParallel()
                        && indexes.get(i).index() < other.indexes.get(i).index();
            }
        }
        return false;
    }

    public boolean contains(RunPosition inner) {
        return inner.indexes.size() >= indexes.size()
                && inner.indexes.subList(0, indexes.size()).equals(indexes);
    }
}
