package dev.failpath.rule.harness;

import dev.failpath.consequence.Consequence;
import dev.failpath.harness.FailureAction;
import dev.failpath.harness.FailureStrategies;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.RunCondition;
import dev.failpath.harness.StepSection;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.simulate.harness.ReachableSteps;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

public final class RollbackNeverTriggered extends PipelineRule {
    public RollbackNeverTriggered() {
        super("rollback-never-triggered", Severity.WARNING, "No failure ever runs a rollback step");
    }

    @Override
    public Consequence consequence() {
        return Consequence.LEAKS;
    }

    private static final String EVIDENCE_CAVEAT = " This rests on the engine's source of 2023.";

    @Override
    public void visitPipeline(Pipeline pipeline, List<Pipeline> project, Consumer<Finding> report) {
        if (pipeline.rollbacks().isEmpty()) {
            return;
        }
        ReachableSteps reach = new ReachableSteps(pipeline);
        for (PipelineStep rollback : pipeline.rollbacks()) {
            if (rollback.section() == StepSection.MISPLACED
                    || reach.runs(rollback)
                    || rollback.runsOn(RunCondition.Status.UNKNOWN)
                    || rollback.stage().runCondition().isNeverMet()) {
                continue;
            }
            if (rollback.section().isForward()) {
                afterStageRollback(rollback, pipeline).ifPresent(report);
            } else if (!reach.rollsBack(rollback.stage())) {
                report.accept(finding(
                        rollback,
                        "no failure strategy asks for a rollback",
                        "Let the stage's failure strategy for `AllErrors` end in `StageRollback`, and likewise any that a step or a group has of its own."
                                + " After the first ever Apply the rollback destroys the stack, by the engine's source of 2023.",
                        new Note(
                                firstStrategy(rollback, pipeline),
                                "A step fails, and its strategy does not enter `rollbackSteps`")));
            } else if (rollback.runsOn(RunCondition.Status.SUCCESS)) {
                report.accept(finding(
                        rollback,
                        "`stageStatus: Success` does not hold in a failed stage",
                        "Remove the `when`, or write `stageStatus: Failure`." + EVIDENCE_CAVEAT,
                        new Note(
                                firstStrategy(rollback, pipeline),
                                "A step fails, and the stage enters `rollbackSteps` as a failed one")));
            }
        }
    }

    /**
     * Reports a rollback in {@code steps} that every failure skips. An ignored error skips it too, but {@code
     * pipeline-ignored-error} reports that.
     */
    private Optional<Finding> afterStageRollback(PipelineStep rollback, Pipeline pipeline) {
        boolean leaves = !pipeline.hasInStageOf(
                rollback,
                step -> step.isBefore(rollback)
                        && step.section().isForward()
                        && step.strategies().actions().stream()
                                .map(reaction -> reaction.last().action())
                                .anyMatch(action ->
                                        action != FailureAction.STAGE_ROLLBACK && action != FailureAction.ABORT));
        return leaves && rollback.runsOn(RunCondition.Status.FAILURE)
                ? Optional.of(finding(
                        rollback,
                        "every failure leaves `steps` before it",
                        RollbackAdvice.placing(rollback, pipeline) + EVIDENCE_CAVEAT,
                        new Note(
                                firstStrategy(rollback, pipeline),
                                "A step fails, and no later step of the list starts, whatever its `when`")))
                : Optional.empty();
    }

    private static Span firstStrategy(PipelineStep rollback, Pipeline pipeline) {
        return pipeline
                .steps(step ->
                        step.stage().equals(rollback.stage()) && step.section().isForward())
                .stream()
                .flatMap(step -> Stream.ofNullable(step.strategies()
                        .forError(FailureStrategies.ORDINARY_ERROR)
                        .last()
                        .span()))
                .findFirst()
                .orElse(rollback.span());
    }

    private Finding finding(PipelineStep rollback, String why, String help, Note cause) {
        return Finding.of(this, rollback.span(), "This rollback never runs automatically: " + why, help)
                .withPath(List.of(
                        cause, new Note(rollback.span(), "The rollback is passed over, and what was applied stays")));
    }
}
