package dev.failpath.simulate.harness;

import dev.failpath.harness.FailureAction;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineDocument;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.Stage;
import dev.failpath.harness.StrategyAction;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The steps and rollback lists that a pipeline can reach when any one step fails. A manual intervention or an unknown
 * strategy is taken to choose any action.
 */
public final class ReachableSteps {
    private final Set<PipelineStep> steps = new HashSet<>();
    private final Set<Stage> rolledBack = new HashSet<>();
    private final Pipeline pipeline;
    private boolean isExplored;

    public ReachableSteps(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    /** Fails each forward step with each action that its strategies can end in. The first question triggers this. */
    private void explore() {
        if (isExplored) {
            return;
        }
        isExplored = true;
        for (PipelineStep step : pipeline.steps(each -> each.section().isForward())) {
            for (FailureAction action : possibleEndings(step, pipeline)) {
                StepSchedule schedule = StepSchedule.of(pipeline, step, action);
                schedule.steps().stream().filter(other -> !other.equals(step)).forEach(steps::add);
                rolledBack.addAll(schedule.rolledBack());
            }
        }
    }

    public boolean runs(PipelineStep step) {
        explore();
        return steps.contains(step);
    }

    public boolean rollsBack(Stage stage) {
        explore();
        return rolledBack.contains(stage);
    }

    private static Set<FailureAction> possibleEndings(PipelineStep step, Pipeline pipeline) {
        Set<FailureAction> endings = EnumSet.noneOf(FailureAction.class);
        for (StrategyAction strategy : step.strategies().actions()) {
            endings.add(strategy.last().action());
            if (strategy.includes(FailureAction.MANUAL) || strategy.includes(FailureAction.UNKNOWN)) {
                endings.addAll(List.of(FailureAction.STAGE_ROLLBACK, FailureAction.FAIL));
            }
            if (strategy.includes(FailureAction.UNKNOWN)) {
                endings.add(FailureAction.PIPELINE_ROLLBACK);
            }
        }
        // A later stage of the pipeline that uses this stage template may roll the whole pipeline back.
        if (pipeline.document().form() == PipelineDocument.Form.STAGE) {
            endings.add(FailureAction.PIPELINE_ROLLBACK);
        }
        return endings;
    }
}
