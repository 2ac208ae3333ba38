package dev.failpath.simulate.harness;

import dev.failpath.harness.FailureAction;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.RunCondition;
import dev.failpath.harness.Stage;
import dev.failpath.harness.StepSection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a pipeline that run, in order, when one step fails on all attempts and its strategy ends in a given
 * action.
 */
final class StepSchedule {

    private final @Nullable PipelineStep failed;
    private final FailureAction action;
    private final List<PipelineStep> scheduled = new ArrayList<>();
    private final List<Stage> rolledBack = new ArrayList<>();

    private StepSchedule(@Nullable PipelineStep failed, FailureAction action) {
        this.failed = action.dropsTheError() ? null : failed;
        this.action = action;
    }

    static StepSchedule withoutFailure(Pipeline pipeline) {
        return of(pipeline, null, FailureAction.FAIL);
    }

    /** Schedules a run in which a step fails. The failing step is taken to run, whatever its own conditions say. */
    static StepSchedule of(Pipeline pipeline, @Nullable PipelineStep failing, FailureAction action) {
        StepSchedule schedule = new StepSchedule(failing, action);
        schedule.addStages(pipeline, failing);
        return schedule;
    }

    private void addStages(Pipeline pipeline, @Nullable PipelineStep failing) {
        Map<Stage, List<PipelineStep>> stages = new LinkedHashMap<>();
        pipeline.steps()
                .forEach(step -> stages.computeIfAbsent(step.stage(), unused -> new ArrayList<>())
                        .add(step));
        List<Stage> started = new ArrayList<>();
        stages.forEach((stage, steps) -> {
            if (starts(stage)) {
                started.add(0, stage);
                steps.stream()
                        .filter(step -> step.section().isForward() && (step.equals(failing) || runsForward(step)))
                        .forEach(scheduled::add);
                if (action == FailureAction.STAGE_ROLLBACK && isFailed(stage)) {
                    rollBack(stage, steps);
                }
            }
        });
        if (action == FailureAction.PIPELINE_ROLLBACK) {
            started.forEach(stage -> rollBack(stage, Objects.requireNonNull(stages.get(stage))));
        }
    }

    List<PipelineStep> steps() {
        return scheduled;
    }

    /** Returns the stages whose rollback lists are entered, in the order of entry. */
    List<Stage> rolledBack() {
        return rolledBack;
    }

    private boolean starts(Stage stage) {
        boolean followsFailure = failed != null && failed.stage().position().isBefore(stage.position());
        return isFailed(stage)
                || (!(followsFailure && endsTheRun()) && isMet(stage.runCondition(), followsFailure, false));
    }

    private boolean runsForward(PipelineStep step) {
        boolean inFailedStage = isFailed(step.stage());
        if (inFailedStage
                && Objects.requireNonNull(failed).isBefore(step)
                && (endsTheRun() || action == FailureAction.STAGE_ROLLBACK)) {
            return false;
        }
        boolean isInFailureGroup = false;
        for (RunCondition condition : step.runConditions()) {
            boolean afterFailure =
                    inFailedStage && Objects.requireNonNull(failed).position().isBefore(condition.position());
            // It is not confirmed that a step with no `when` runs inside a group that runs on failure. Its author means
            // it to, so it is taken to run.
            if (!isMet(condition, afterFailure, isInFailureGroup)) {
                return false;
            }
            isInFailureGroup |= condition.status() == RunCondition.Status.FAILURE
                    || condition.status() == RunCondition.Status.UNKNOWN;
        }
        return true;
    }

    /**
     * Schedules a stage's rollback steps. The provisioner's come first, and the execution's run only if the execution
     * started.
     */
    private void rollBack(Stage stage, List<PipelineStep> steps) {
        boolean executed = !isFailed(stage) || Objects.requireNonNull(failed).section() == StepSection.EXECUTION;
        rolledBack.add(stage);
        steps.stream()
                .filter(step -> step.section() == StepSection.PROVISIONER_ROLLBACK
                        || (executed && step.section() == StepSection.EXECUTION_ROLLBACK))
                .filter(step -> step.runConditions().stream().allMatch(this::isMetInRollback))
                .forEach(scheduled::add);
    }

    /**
     * Whether a rollback step's condition is met. {@code Success} is met only in a pipeline rollback, which is a new
     * run in which nothing has failed yet.
     */
    private boolean isMetInRollback(RunCondition condition) {
        return !condition.isNeverMet()
                && (condition.status() != RunCondition.Status.SUCCESS || action == FailureAction.PIPELINE_ROLLBACK);
    }

    private static boolean isMet(RunCondition condition, boolean afterFailure, boolean byDefault) {
        return !condition.isNeverMet()
                && switch (condition.status()) {
                    case DEFAULT -> byDefault || !afterFailure;
                    case SUCCESS -> !afterFailure;
                    case FAILURE -> afterFailure;
                    case ALL, UNKNOWN -> true;
                };
    }

    private boolean isFailed(Stage stage) {
        return failed != null && failed.stage().equals(stage);
    }

    private boolean endsTheRun() {
        return action == FailureAction.ABORT || action == FailureAction.PIPELINE_ROLLBACK;
    }
}
