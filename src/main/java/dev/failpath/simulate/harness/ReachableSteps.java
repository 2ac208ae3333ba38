package dev.failpath.simulate.harness;

import dev.failpath.harness.Document;
import dev.failpath.harness.FailureAction;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.Stage;
import dev.failpath.harness.StrategyAction;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What some single failure can make a pipeline do, where a person or an unknown strategy may choose anything. */
public final class ReachableSteps {
    private final Set<PipelineStep> steps = new HashSet<>();
    private final Set<Stage> rolledBack = new HashSet<>();

    public ReachableSteps(Pipeline pipeline) {
        for (PipelineStep step : pipeline.steps(each -> each.section().isForward())) {
            for (FailureAction action : possibleEndings(step, pipeline)) {
                StepSchedule course = new StepSchedule(pipeline, step, action);
                course.steps().stream().filter(other -> !other.equals(step)).forEach(steps::add);
                rolledBack.addAll(course.rolledBack());
            }
        }
    }

    public boolean runs(PipelineStep step) {
        return steps.contains(step);
    }

    public boolean rollsBack(Stage stage) {
        return rolledBack.contains(stage);
    }

    private static Set<FailureAction> possibleEndings(PipelineStep step, Pipeline pipeline) {
        Set<FailureAction> endings = EnumSet.noneOf(FailureAction.class);
        for (StrategyAction reaction : step.strategies().reactions()) {
            endings.add(reaction.last().action());
            if (reaction.passes(FailureAction.MANUAL) || reaction.passes(FailureAction.UNKNOWN)) {
                endings.addAll(List.of(FailureAction.STAGE_ROLLBACK, FailureAction.FAIL));
            }
            if (reaction.passes(FailureAction.UNKNOWN)) {
                endings.add(FailureAction.PIPELINE_ROLLBACK);
            }
        }
        // A later stage of the pipeline that uses the template may roll all of it back.
        if (pipeline.document().form() == Document.Form.STAGE) {
            endings.add(FailureAction.PIPELINE_ROLLBACK);
        }
        return endings;
    }
}
