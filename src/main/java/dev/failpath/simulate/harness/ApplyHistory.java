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

/** What Harness remembers of successful Applies, for each provisioner identifier of a project. */
final class ApplyHistory {
    private final Map<List<Object>, List<Applied>> byKey = new HashMap<>();
    private final int execution;

    /** The stack is null where the step does not show what it applied. */
    private record Applied(int execution, @Nullable Stack stack) {
        List<String> contents() {
            return stack == null ? List.of() : stack.contents();
        }

        /** A whole folder holds every target in it. */
        boolean holds(Applied other, String part) {
            return !isElsewhere(other) && holdsName(other, part);
        }

        boolean isElsewhere(Applied other) {
            return stack != null && other.stack != null && stack.workspace().differsFrom(other.stack.workspace());
        }

        String nameOf(Applied other, String part) {
            return other.stack != null && isElsewhere(other)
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

    /** A copy, for the next execution to change. */
    ApplyHistory next() {
        ApplyHistory copy = new ApplyHistory(execution + 1);
        byKey.forEach((key, records) -> copy.byKey.put(key, new ArrayList<>(records)));
        return copy;
    }

    void add(Pipeline pipeline, PipelineStep apply) {
        of(pipeline, apply).add(new Applied(execution, pipeline.stackOf(apply).orElse(null)));
    }

    void erase(Pipeline pipeline, PipelineStep destroy) {
        of(pipeline, destroy).clear();
    }

    /** A rollback does not ask whether anything was applied in this run, except for Terraform Cloud's. */
    RollbackResult rollBack(Pipeline pipeline, PipelineStep rollback, List<PipelineStep> started) {
        List<Applied> records = of(pipeline, rollback);
        Applied earlier = records.stream()
                .filter(applied -> applied.execution() < execution)
                .reduce((older, newer) -> newer)
                .orElse(null);
        boolean hasNoState = Stream.concat(
                        pipeline.applies().stream()
                                .filter(apply -> isSameKey(pipeline, apply, rollback))
                                .flatMap(apply -> pipeline.stackOf(apply).stream()),
                        Stream.ofNullable(earlier).flatMap(applied -> Stream.ofNullable(applied.stack())))
                .anyMatch(stack -> stack.keeper().isMissing());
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

    /** A step whose identifier is written as no Apply's is, but may match one, is taken to mean the nearest such Apply. */
    private static List<Object> keyOf(Pipeline pipeline, PipelineStep step) {
        PipelineStep owner = step.isApply()
                        || pipeline.has(
                                apply -> apply.isApply() && nameOf(apply).equals(nameOf(step)))
                ? step
                : pipeline.applies().stream()
                        .filter(step::mayMatch)
                        .min(Comparator.comparing(apply -> !apply.stage().equals(step.stage())))
                        .orElse(step);
        return List.of(pipeline.document().organisation(), pipeline.document().project(), nameOf(owner));
    }

    /** An input, or an expression about the stage, has a value of its own in each stage. */
    private static List<Object> nameOf(PipelineStep step) {
        String id = step.provisionerId().text();
        return List.of(
                step.family(),
                id,
                id.contains("<+stage.") || id.contains("<+input>")
                        ? step.stage().identifier()
                        : "");
    }

    private List<Applied> of(Pipeline pipeline, PipelineStep step) {
        return byKey.computeIfAbsent(keyOf(pipeline, step), unused -> new ArrayList<>());
    }
}
