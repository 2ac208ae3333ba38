package dev.failpath.simulate.harness;

import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.Stack;
import dev.failpath.harness.StepKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Harness's record of the successful Applies under each provisioner identifier, which decides what a rollback does. */
final class ApplyHistory {
    private final Map<Key, List<Applied>> byKey = new HashMap<>();
    private final int execution;

    /** What Harness files an Apply under. */
    private record Key(String organisation, String project, ProvisionerId provisionerId) {}

    /**
     * A provisioner identifier as it is written.
     *
     * @param stage the stage's identifier if the text has another value in each stage; otherwise empty
     */
    private record ProvisionerId(StepKind.Family family, String text, String stage) {}

    /**
     * One successful Apply.
     *
     * @param execution the number of the pipeline run in which it took place
     * @param stack null if the step does not show what it applied
     */
    private record Applied(int execution, @Nullable Stack stack) {
        List<String> contents() {
            return stack == null ? List.of() : stack.contents();
        }

        /**
         * Whether applying this record again covers a target or folder of the other record. A whole folder covers every
         * target in it.
         */
        boolean holds(Applied other, String part) {
            return !isInOtherWorkspace(other) && holdsName(other, part);
        }

        boolean isInOtherWorkspace(Applied other) {
            return stack != null && other.stack != null && stack.workspace().differsFrom(other.stack.workspace());
        }

        String nameOf(Applied other, String part) {
            return other.stack != null && isInOtherWorkspace(other)
                    ? part + " in the workspace " + other.stack.workspace().text()
                    : part;
        }

        private boolean holdsName(Applied other, String part) {
            return contents().contains(part)
                    || (stack != null
                            && other.stack != null
                            && stack.targets().isEmpty()
                            && stack.folder().text().equals(other.stack.folder().text()));
        }
    }

    ApplyHistory(int execution) {
        this.execution = execution;
    }

    /** Returns a copy for the next pipeline run to change. */
    ApplyHistory next() {
        ApplyHistory copy = new ApplyHistory(execution + 1);
        byKey.forEach((key, records) -> copy.byKey.put(key, new ArrayList<>(records)));
        return copy;
    }

    void add(Pipeline pipeline, PipelineStep apply) {
        recordsOf(pipeline, apply)
                .add(new Applied(execution, pipeline.stackOf(apply).orElse(null)));
    }

    void erase(Pipeline pipeline, PipelineStep destroy) {
        recordsOf(pipeline, destroy).clear();
    }

    /**
     * Performs a rollback step and updates the history. Only Terraform Cloud's rollback checks whether its stage
     * applied anything in this run.
     *
     * @param started the steps that have started in this run so far
     */
    RollbackResult rollBack(Pipeline pipeline, PipelineStep rollback, List<PipelineStep> started) {
        List<Applied> records = recordsOf(pipeline, rollback);
        Applied earlier = records.stream()
                .filter(applied -> applied.execution() < execution)
                .reduce((older, newer) -> newer)
                .orElse(null);
        boolean hasNoState = Stream.concat(
                        pipeline.applies().stream()
                                .filter(apply -> isSameKey(pipeline, apply, rollback))
                                .flatMap(apply -> pipeline.stackOf(apply).stream()),
                        Stream.ofNullable(earlier).flatMap(applied -> Stream.ofNullable(applied.stack())))
                .anyMatch(stack -> stack.stateStore().isMissing());
        boolean isCloud = rollback.family() == StepKind.Family.CLOUD;
        boolean hasNothing = isCloud
                ? started.stream()
                        .noneMatch(step -> step.stage().equals(rollback.stage())
                                && isSameKey(pipeline, step, rollback)
                                && (step.is(StepKind.Role.APPLY) || step.is(StepKind.Role.DESTROY)))
                : records.isEmpty();
        if (hasNoState || hasNothing) {
            return RollbackResult.of(
                    rollback, hasNoState ? RollbackResult.Effect.IMPOSSIBLE : RollbackResult.Effect.SKIP);
        }
        if (earlier == null && (isCloud || records.size() == 1)) {
            records.clear();
            return RollbackResult.of(rollback, RollbackResult.Effect.DESTROY);
        }
        Applied restored = earlier != null ? earlier : records.get(0);
        Stream<Applied> attempted = started.stream()
                .filter(step -> step.isApply() && isSameKey(pipeline, step, rollback))
                .map(apply -> new Applied(execution, pipeline.stackOf(apply).orElse(null)));
        List<String> outside = Stream.concat(records.stream(), attempted)
                .flatMap(other -> other.contents().stream()
                        .filter(part -> !restored.holds(other, part))
                        .map(part -> restored.nameOf(other, part)))
                .distinct()
                .toList();
        records.add(new Applied(execution, restored.stack()));
        return new RollbackResult(
                rollback,
                RollbackResult.Effect.REAPPLY,
                restored.contents(),
                restored.stack() == null ? List.of() : outside,
                earlier == null);
    }

    static boolean isSameKey(Pipeline pipeline, PipelineStep one, PipelineStep other) {
        return keyOf(pipeline, one).equals(keyOf(pipeline, other));
    }

    /**
     * Returns the key of a step's records. If no Apply spells its identifier in the same way but some may match it, the
     * step takes the key of one of those, from its own stage if possible.
     */
    private static Key keyOf(Pipeline pipeline, PipelineStep step) {
        PipelineStep owner = step.isApply()
                        || pipeline.has(apply -> apply.isApply() && idOf(apply).equals(idOf(step)))
                ? step
                : pipeline.applies().stream()
                        .filter(step::mayMatch)
                        .min(Comparator.comparing(apply -> !apply.stage().equals(step.stage())))
                        .orElse(step);
        return new Key(pipeline.document().organisation(), pipeline.document().project(), idOf(owner));
    }

    /** Returns a step's identifier. {@code <+input>} and {@code <+stage.name>} have another value in each stage. */
    private static ProvisionerId idOf(PipelineStep step) {
        String id = step.provisionerId().text();
        return new ProvisionerId(
                step.family(),
                id,
                id.contains("<+stage.") || id.contains("<+input>")
                        ? step.stage().identifier()
                        : "");
    }

    private List<Applied> recordsOf(Pipeline pipeline, PipelineStep step) {
        return byKey.computeIfAbsent(keyOf(pipeline, step), unused -> new ArrayList<>());
    }
}
