package dev.failpath.simulate.harness;

import dev.failpath.flow.StepFault;
import dev.failpath.harness.FailureStrategies;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.Stack;
import dev.failpath.harness.Stage;
import dev.failpath.harness.StepKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One simulated run of a pipeline: which steps run, how each ends, and what the rollbacks do. */
public final class PipelineRun {
    private final Pipeline pipeline;
    private final @Nullable PipelineFault fault;
    private final @Nullable PipelineFault planlessFailure;
    private final ApplyHistory after;
    private final StepSchedule schedule;
    private final Map<PipelineStep, Result> results = new LinkedHashMap<>();
    private final List<RollbackResult> rollbacks = new ArrayList<>();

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

    private PipelineRun(
            Pipeline pipeline,
            @Nullable PipelineFault fault,
            @Nullable PipelineFault planlessFailure,
            StepSchedule schedule,
            ApplyHistory after) {
        this.pipeline = pipeline;
        this.fault = fault;
        this.planlessFailure = planlessFailure;
        this.schedule = schedule;
        this.after = after;
    }

    /** Runs the pipeline. A fault in a step that does not run is dropped. */
    static PipelineRun execute(Pipeline pipeline, @Nullable PipelineFault requested, ApplyHistory before) {
        StepSchedule clean = StepSchedule.withoutFailure(pipeline);
        PipelineFault fault = requested != null && clean.steps().contains(requested.step()) ? requested : null;
        PipelineFault planlessFailure = fault == null ? null : planlessFailureAfter(fault, clean, pipeline);
        PipelineFault deciding = planlessFailure != null ? planlessFailure : fault;
        StepSchedule schedule = deciding == null || deciding.isAbsorbed()
                ? clean
                : StepSchedule.of(pipeline, deciding.step(), deciding.ending());
        PipelineRun run = new PipelineRun(pipeline, fault, planlessFailure, schedule, before.next());
        schedule.steps().forEach(step -> run.results.put(step, run.perform(step)));
        pipeline.steps().forEach(step -> run.results.putIfAbsent(step, Result.SKIPPED));
        return run;
    }

    private static @Nullable PipelineFault planlessFailureAfter(
            PipelineFault fault, StepSchedule clean, Pipeline pipeline) {
        return clean.steps().stream()
                .filter(inheritor -> !fault.isAbsorbed()
                        && fault.ending().dropsTheError()
                        && fault.step().is(StepKind.Role.PLAN)
                        && inheritor.inheritsPlan()
                        && pipeline.plansFor(inheritor).equals(List.of(fault.step())))
                .findFirst()
                .map(inheritor -> PipelineFault.of(inheritor, FailureStrategies.ORDINARY_ERROR, StepFault.ALWAYS))
                .orElse(null);
    }

    private Result perform(PipelineStep step) {
        PipelineFault own = planlessFailure != null && step.equals(planlessFailure.step()) ? planlessFailure : fault;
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
            RollbackResult rollback = after.rollBack(pipeline, step, List.copyOf(results.keySet()));
            rollbacks.add(rollback);
            return rollback.effect() == RollbackResult.Effect.SKIP
                    ? Result.SKIPPED
                    : rollback.effect() == RollbackResult.Effect.IMPOSSIBLE ? Result.FAILED : Result.OK;
        }
        return Result.OK;
    }

    /**
     * Whether an Apply runs several times under one identifier. It does in a loop that runs to its end, unless the
     * identifier is an expression, which may differ in each iteration.
     */
    private boolean isRepeated(PipelineStep apply) {
        return apply.provisionerId().isLiteral()
                && Stream.concat(Stream.of(apply.stage().runCondition()), apply.runConditions().stream())
                        .anyMatch(condition -> condition.loops()
                                && (fault == null
                                        || !condition
                                                .position()
                                                .contains(fault.step().position())));
    }

    /** Returns the fault of this run, or null if nothing went wrong. */
    public @Nullable PipelineFault fault() {
        return fault;
    }

    /**
     * Returns the failure of the step that has no plan to inherit, because the Plan failed and its error was ignored.
     * Returns null if there is no such step.
     */
    public @Nullable PipelineFault planlessFailure() {
        return planlessFailure;
    }

    /** Returns the Destroy steps that run only because something has failed. */
    public List<PipelineStep> destroyedOnFailure() {
        return reached().stream().filter(this::destroysOnFailure).toList();
    }

    private boolean destroysOnFailure(PipelineStep step) {
        return step.is(StepKind.Role.DESTROY) && results.get(step) == Result.OK && step.runsOnlyAfterFailure();
    }

    /**
     * Returns the result of every step: first the steps that were reached, in the order of the run, and then the
     * others.
     */
    public Map<PipelineStep, Result> results() {
        return results;
    }

    public List<PipelineStep> reached() {
        return schedule.steps();
    }

    public List<Stage> rolledBack() {
        return schedule.rolledBack();
    }

    public List<RollbackResult> rollbacks() {
        return rollbacks;
    }

    public boolean fails() {
        return results.containsValue(Result.FAILED);
    }

    /** Returns the Applies of a failed run that started, and that no later rollback or Destroy undoes. */
    public List<PipelineStep> stranded() {
        return reached().stream()
                .filter(apply -> apply.isApply()
                        && fails()
                        && (planlessFailure == null || !apply.equals(planlessFailure.step())))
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

    /** Returns what this run did with a step: the effect of a rollback step, or else the step's result. */
    public PipelineStepOutcome outcomeOf(PipelineStep step) {
        for (RollbackResult rollback : rollbacks) {
            if (rollback.step().equals(step)) {
                return switch (rollback.effect()) {
                    case REAPPLY -> PipelineStepOutcome.REAPPLIES;
                    case DESTROY -> PipelineStepOutcome.DESTROYS;
                    case SKIP -> PipelineStepOutcome.SKIPPED;
                    case IMPOSSIBLE -> PipelineStepOutcome.IMPOSSIBLE;
                };
            }
        }
        return switch (Objects.requireNonNull(results.get(step))) {
            case OK -> destroysOnFailure(step) ? PipelineStepOutcome.DESTROYS : PipelineStepOutcome.OK;
            case IGNORED -> PipelineStepOutcome.IGNORED;
            case FAILED -> PipelineStepOutcome.FAILED;
            case SKIPPED ->
                fails() && (step.section().isForward() ? !isBeforeFault(step) : step.is(StepKind.Role.ROLLBACK))
                        ? PipelineStepOutcome.SKIPPED
                        : PipelineStepOutcome.UNUSED;
        };
    }

    /** A step that was left out before anything failed was not held up by the failure. */
    private boolean isBeforeFault(PipelineStep step) {
        return fault != null && step.isBefore(fault.step());
    }

    /**
     * Whether a failed Apply is missing from the state, because Harness keeps that state and saves it only after a success.
     */
    public boolean losesStateOf(PipelineStep apply) {
        return pipeline.stackOf(apply)
                .filter(stack -> stack.stateStore() == Stack.StateStore.HARNESS)
                .isPresent();
    }
}
