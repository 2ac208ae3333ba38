package dev.failpath.simulate;

import dev.failpath.flow.StepOutcome;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Where the damage of one run lies, beyond each object's outcome. Instances and steps are known by their index, as in
 * {@link GraphNode#instances}.
 *
 * @param marks the instances or steps that have each mark
 * @param failurePath in a pipeline, the step that failed and then the steps that ran only because of that, in their order;
 *     empty if no such step ran
 */
public record RunMarks(Map<Mark, List<Integer>> marks, List<Integer> failurePath) {
    public static final RunMarks NONE = new RunMarks(Map.of(), List.of());

    /** What a failure has to do with one instance or step. */
    public enum Mark {
        FAILED,
        /** A command failed, and its script exited 0. */
        FAILED_SILENTLY,
        /** A command failed, and a retry or another branch got past that. */
        RECOVERED,
        /** The step destroyed a stack, because another step had failed. */
        DESTROYS,
        /** An object went without its cleanups. */
        UNCLEANED,
        /** The change or step went ahead, and would have waited if a silent failure had been noticed. */
        BUILT_ON;

        /** Returns the mark of a step that went this way, or empty if nothing in it failed. */
        public static Optional<Mark> of(StepOutcome.Kind kind) {
            return switch (kind) {
                case SUCCEEDED -> Optional.empty();
                case ABSORBED, HANDLED -> Optional.of(RECOVERED);
                case MASKED, MISLED -> Optional.of(FAILED_SILENTLY);
                case FAILED, EXHAUSTED, HANGS, LACKING, KILLED, UNEVALUATED, CONFLICT -> Optional.of(FAILED);
            };
        }
    }

    /** Collects the marks of a run. */
    public static final class Builder {
        private final Map<Mark, SortedSet<Integer>> marks = new EnumMap<>(Mark.class);

        public void add(Mark mark, int index) {
            marks.computeIfAbsent(mark, unused -> new TreeSet<>()).add(index);
        }

        public RunMarks build(List<Integer> failurePath) {
            Map<Mark, List<Integer>> lists = new EnumMap<>(Mark.class);
            marks.forEach((mark, indexes) -> lists.put(mark, List.copyOf(indexes)));
            return new RunMarks(lists, failurePath);
        }
    }
}
