package dev.failpath.simulate;

import dev.failpath.harness.Action;
import dev.failpath.harness.Document;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.Reaction;
import dev.failpath.harness.Stage;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What some single failure can make a pipeline do, where a person or an unknown strategy may choose anything. */
public final class Reach {
    private final Set<PipelineStep> steps = new HashSet<>();
    private final Set<Stage> rolledBack = new HashSet<>();

    public Reach(Pipeline pipeline) {
        for (PipelineStep step : pipeline.steps(each -> each.lane().isForward())) {
            for (Action action : possibleEndings(step, pipeline)) {
                Course course = new Course(pipeline, step, action);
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

    private static Set<Action> possibleEndings(PipelineStep step, Pipeline pipeline) {
        Set<Action> endings = EnumSet.noneOf(Action.class);
        for (Reaction reaction : step.strategies().reactions()) {
            endings.add(reaction.last().action());
            if (reaction.passes(Action.MANUAL) || reaction.passes(Action.UNKNOWN)) {
                endings.addAll(List.of(Action.STAGE_ROLLBACK, Action.FAIL));
            }
            if (reaction.passes(Action.UNKNOWN)) {
                endings.add(Action.PIPELINE_ROLLBACK);
            }
        }
        // A later stage of the pipeline that uses the template may roll all of it back.
        if (pipeline.document().form() == Document.Form.STAGE) {
            endings.add(Action.PIPELINE_ROLLBACK);
        }
        return endings;
    }
}
