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

/** Which steps of a pipeline run, and in which order, when one of them fails for good and its strategy ends in an action. */
final class StepSchedule {

    private final @Nullable PipelineStep failed;
    private final FailureAction action;
    private final List<PipelineStep> run = new ArrayList<>();
    private final List<Stage> rolledBack = new ArrayList<>();

    /** The failing step is taken to run, whatever its own gates say. */
    StepSchedule(Pipeline pipeline, @Nullable PipelineStep failed, FailureAction action) {

        this.failed = action.dropsTheError() ? null : failed;
        this.action = action;
        Map<Stage, List<PipelineStep>> stages = new LinkedHashMap<>();
        pipeline.steps()
                .forEach(step -> stages.computeIfAbsent(step.stage(), unused -> new ArrayList<>())
                        .add(step));
        List<Stage> started = new ArrayList<>();
        stages.forEach((stage, steps) -> {
            if (starts(stage)) {
                started.add(0, stage);
                steps.stream()
                        .filter(step -> step.section().isForward() && (step.equals(failed) || runsForward(step)))
                        .forEach(run::add);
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
        return run;
    }

    /** The stages whose rollback lists are entered, in that order. */
    List<Stage> rolledBack() {
        return rolledBack;
    }

    private boolean starts(Stage stage) {
        boolean isLate = failed != null && failed.stage().position().isBefore(stage.position());
        return isFailed(stage) || (!(isLate && endsTheRun()) && opens(stage.runCondition(), isLate, false));
    }

    private boolean runsForward(PipelineStep step) {
        boolean inFailedStage = isFailed(step.stage());
        if (inFailedStage
                && Objects.requireNonNull(failed).isBefore(step)
                && (endsTheRun() || action == FailureAction.STAGE_ROLLBACK)) {
            return false;
        }
        boolean isForFailures = false;
        for (RunCondition gate : step.runConditions()) {
            boolean afterFailure =
                    inFailedStage && Objects.requireNonNull(failed).position().isBefore(gate.position());
            // Whether a step with no `when` runs in a group for failures is not confirmed. Its author means it to.
            if (!opens(gate, afterFailure, isForFailures)) {
                return false;
            }
            isForFailures |=
                    gate.status() == RunCondition.Status.FAILURE || gate.status() == RunCondition.Status.UNKNOWN;
        }
        return true;
    }

    /** A section's list runs only if the section started, and the provisioner's comes first. */
    private void rollBack(Stage stage, List<PipelineStep> steps) {
        boolean executed = !isFailed(stage) || Objects.requireNonNull(failed).section() == StepSection.EXECUTION;
        rolledBack.add(stage);
        steps.stream()
                .filter(step -> step.section() == StepSection.PROVISIONER_ROLLBACK
                        || (executed && step.section() == StepSection.EXECUTION_ROLLBACK))
                .filter(step -> step.runConditions().stream().allMatch(this::opensInRollback))
                .forEach(run::add);
    }

    /** A pipeline rollback is a run of its own, in which nothing has failed yet. */
    private boolean opensInRollback(RunCondition gate) {
        return !gate.isShut()
                && (gate.status() != RunCondition.Status.SUCCESS || action == FailureAction.PIPELINE_ROLLBACK);
    }

    private static boolean opens(RunCondition gate, boolean afterFailure, boolean byDefault) {
        return !gate.isShut()
                && switch (gate.status()) {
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
