package dev.failpath.simulate.harness;

import dev.failpath.flow.StepFailure;
import dev.failpath.harness.FailureAction;
import dev.failpath.harness.FailureStrategies;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.Stage;
import dev.failpath.harness.StepKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of a pipeline, and what its rollbacks do. */
public final class PipelineRun {
    private final Pipeline pipeline;
    private final @Nullable StepFault fault;
    private final @Nullable StepFault sequel;
    private final ApplyHistory after;
    private final StepSchedule course;
    private final Map<PipelineStep, Result> results = new LinkedHashMap<>();
    private final List<RollbackResult> undoings = new ArrayList<>();

    /** How a step ended. */
    public enum Result {
        OK,
        SKIPPED,
        IGNORED,
        FAILED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A fault in a step that does not run is dropped. */
    PipelineRun(Pipeline pipeline, @Nullable StepFault asked, ApplyHistory before) {
        StepSchedule clean = new StepSchedule(pipeline, null, FailureAction.FAIL);
        this.pipeline = pipeline;
        this.fault = asked != null && clean.steps().contains(asked.step()) ? asked : null;
        this.after = before.next();
        this.sequel = fault == null ? null : sequelOf(fault, clean, pipeline);
        StepFault deciding = sequel != null ? sequel : fault;
        this.course = deciding == null || deciding.isAbsorbed()
                ? clean
                : new StepSchedule(pipeline, deciding.step(), deciding.ending());
        course.steps().forEach(step -> results.put(step, perform(step)));
        pipeline.steps().forEach(step -> results.putIfAbsent(step, Result.SKIPPED));
    }

    private static @Nullable StepFault sequelOf(StepFault fault, StepSchedule clean, Pipeline pipeline) {
        return clean.steps().stream()
                .filter(heir -> !fault.isAbsorbed()
                        && fault.ending().dropsTheError()
                        && fault.step().is(StepKind.Role.PLAN)
                        && heir.inheritsPlan()
                        && pipeline.plansFor(heir).equals(List.of(fault.step())))
                .findFirst()
                .map(heir -> StepFault.of(heir, FailureStrategies.ORDINARY_ERROR, StepFailure.ALWAYS))
                .orElse(null);
    }

    private Result perform(PipelineStep step) {
        StepFault own = sequel != null && step.equals(sequel.step()) ? sequel : fault;
        if (own != null && step.equals(own.step()) && !own.isAbsorbed()) {
            return own.ending().dropsTheError() ? Result.IGNORED : Result.FAILED;
        }
        if (step.is(StepKind.Role.APPLY)) {
            after.add(pipeline, step);
            if (isRepeated(step)) {
                after.add(pipeline, step);
            }
        } else if (step.is(StepKind.Role.DESTROY)) {
            after.erase(pipeline, step);
        } else if (step.is(StepKind.Role.ROLLBACK)) {
            RollbackResult undoing = after.rollBack(pipeline, step, List.copyOf(results.keySet()));
            undoings.add(undoing);
            return undoing.effect() == RollbackResult.Effect.SKIP
                    ? Result.SKIPPED
                    : undoing.effect() == RollbackResult.Effect.IMPOSSIBLE ? Result.FAILED : Result.OK;
        }
        return Result.OK;
    }

    /** A loop that has run to its end has applied more than once, unless each round has an identifier of its own. */
    private boolean isRepeated(PipelineStep apply) {
        return apply.provisionerId().isLiteral()
                && Stream.concat(Stream.of(apply.stage().runCondition()), apply.runConditions().stream())
                        .anyMatch(gate -> gate.loops()
                                && (fault == null
                                        || !gate.position().holds(fault.step().position())));
    }

    /** Null if nothing went wrong in this run. */
    public @Nullable StepFault fault() {
        return fault;
    }

    /** The step that fails for want of a plan, after the Plan's error was dropped. */
    public @Nullable StepFault sequel() {
        return sequel;
    }

    /** The Destroys that run because something has failed. */
    public List<PipelineStep> destroyedOnFailure() {
        return reached().stream()
                .filter(step ->
                        step.is(StepKind.Role.DESTROY) && results.get(step) == Result.OK && step.isForFailures())
                .toList();
    }

    /** Those that were reached, in the order of the run, and then the others. */
    public Map<PipelineStep, Result> results() {
        return results;
    }

    public List<PipelineStep> reached() {
        return course.steps();
    }

    public List<Stage> rolledBack() {
        return course.rolledBack();
    }

    public List<RollbackResult> undoings() {
        return undoings;
    }

    public boolean fails() {
        return results.containsValue(Result.FAILED);
    }

    /** The Applies that ran, to the end or not, and that neither a rollback nor a Destroy takes back. */
    public List<PipelineStep> stranded() {
        return reached().stream()
                .filter(apply -> apply.isApply() && fails() && (sequel == null || !apply.equals(sequel.step())))
                .filter(apply -> reached().stream()
                        .skip(reached().indexOf(apply))
                        .noneMatch(later -> (later.is(StepKind.Role.ROLLBACK) || later.is(StepKind.Role.DESTROY))
                                && results.get(later) == Result.OK
                                && ApplyHistory.isSameKey(pipeline, later, apply)))
                .toList();
    }

    ApplyHistory after() {
        return after;
    }
}
