package dev.failpath.simulate.harness;

import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.RunCondition;
import dev.failpath.harness.StepKind;
import dev.failpath.harness.StrategyAction;
import dev.failpath.source.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Lists what a pipeline's simulation assumes where the pipeline, or Harness's behaviour, is not known. */
public final class PipelineAssumptions {
    /** Marks a statement that rests only on the engine's source code of 2023. */
    public static final String OLD_SOURCE = " [2023]";

    private static final int MOST_NAMED = 5;

    private final Pipeline pipeline;
    private final Map<PipelineStep, String> addresses;
    private final List<String> notes = new ArrayList<>();

    private PipelineAssumptions(Pipeline pipeline) {
        this.pipeline = pipeline;
        this.addresses = pipeline.addresses();
    }

    /** Returns the assumptions as sentences for the user. */
    static List<String> of(
            Pipeline pipeline, ScriptFaults scripts, boolean isFirstDeployment, List<PipelineScenarioResult> results) {
        return new PipelineAssumptions(pipeline).collect(scripts, isFirstDeployment, results);
    }

    private List<String> collect(
            ScriptFaults scripts, boolean isFirstDeployment, List<PipelineScenarioResult> results) {
        if (isFirstDeployment) {
            notes.add("This is the first deployment; --after names earlier ones.");
        }
        addForSteps(
                "A template or an input that is not in the project counts as one step that changes nothing",
                step -> step.is(StepKind.Role.UNRESOLVED));
        addForSteps(
                "A condition that is not known is taken to hold",
                step -> step.stage().runCondition().isUncertain()
                        || step.runConditions().stream().anyMatch(RunCondition::isUncertain));
        addForSteps(
                "A retry's condition that is not known is taken to hold; if it is false, the step gets no retry",
                step -> step.strategies().actions().stream().anyMatch(StrategyAction::mayForgoRetry));
        addForSteps(
                "An identifier that is an expression is taken to match where its author most likely means it to",
                step -> step.family() != StepKind.Family.NONE
                        && !step.provisionerId().isLiteral());
        addForSteps(
                "A loop is shown once, and fails in its first round",
                step -> step.stage().runCondition().loops()
                        || step.runConditions().stream().anyMatch(RunCondition::loops));
        addForSteps(
                "Harness's documentation says that a Custom stage has no rollback; its source of 2023 runs it, as here",
                step -> !step.section().isForward() && step.stage().type().equals("Custom"));
        addForSteps(
                "Whether a step with no `when` runs in a group for failures is not confirmed; it is taken to",
                step -> step.runsOn(RunCondition.Status.FAILURE)
                        && step.runConditions()
                                        .get(step.runConditions().size() - 1)
                                        .status()
                                == RunCondition.Status.DEFAULT);
        addForSteps(
                "A script was not read in full, so only some of its commands can be tried",
                step -> scripts.hosts().containsKey(step)
                        && !scripts.hosts().get(step).trace().unread().isEmpty());
        if (results.stream()
                .anyMatch(result -> result.script() != null && result.script().retry() != null)) {
            notes.add(
                    "A retry is taken to run on the same delegate or workspace, and the next run of the pipeline on a new one.");
        }
        for (PipelineScenarioResult result : results) {
            if (result.moduleSimulation() != null) {
                notes.add("The module is taken to be new in this run.");
                notes.addAll(result.moduleSimulation().notes());
            }
        }
        notes.add("Nothing here was observed on a Harness account. What is marked" + OLD_SOURCE
                + " is known only from the engine's source of that year.");
        return notes;
    }

    /** Adds an assumption with the steps that it concerns, unless there are none. */
    private void addForSteps(String assumption, Predicate<PipelineStep> concerns) {
        List<PipelineStep> steps = pipeline.steps(concerns);
        if (!steps.isEmpty()) {
            notes.add(assumption + ": "
                    + Phrases.abbreviated(steps.stream().map(addresses::get).toList(), MOST_NAMED) + ".");
        }
    }
}
