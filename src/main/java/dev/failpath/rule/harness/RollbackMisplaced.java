package dev.failpath.rule.harness;

import dev.failpath.consequence.Consequence;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.RunCondition;
import dev.failpath.harness.StepKind;
import dev.failpath.harness.StepSection;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import java.util.List;
import java.util.function.Consumer;

public final class RollbackMisplaced extends PipelineRule {
    public RollbackMisplaced() {
        super("rollback-misplaced", Severity.ERROR, "A rollback step is in the wrong list");
    }

    @Override
    public Consequence consequence() {
        return Consequence.LEAKS;
    }

    @Override
    public void visitPipeline(Pipeline pipeline, List<Pipeline> project, Consumer<Finding> report) {
        for (PipelineStep rollback : pipeline.rollbacks()) {
            List<PipelineStep> applies = pipeline.steps(
                    step -> step.isApply() && step.stage().equals(rollback.stage()) && step.isSameStackAs(rollback));
            if (rollback.section() == StepSection.MISPLACED) {
                report.accept(Finding.of(
                                this,
                                rollback.span(),
                                "Harness does not look for `rollbackSteps` here",
                                RollbackAdvice.placing(rollback, pipeline))
                        .withSeverity(Severity.WARNING)
                        .withPath(List.of(
                                new Note(rollback.span(), "A step fails, and the rollback runs without this one"))));
            } else if (rollback.section().isForward() && runsOnSuccess(rollback, pipeline)) {
                applies.stream()
                        .filter(apply -> apply.isBefore(rollback))
                        .findFirst()
                        .ifPresent(
                                apply -> report.accept(
                                        Finding.of(
                                                        this,
                                                        rollback.span(),
                                                        "This rollback runs after every successful Apply, and undoes it",
                                                        RollbackAdvice.placing(rollback, pipeline))
                                                .withConsequence(Consequence.DESTROYS)
                                                .withSeverity(Severity.ERROR)
                                                .withPath(
                                                        List.of(
                                                                new Note(apply.span(), "The Apply succeeds"),
                                                                new Note(
                                                                        rollback.span(),
                                                                        "The previous configuration is applied again. After the first ever Apply the stack is destroyed, by the engine's source of 2023")))));
            } else if (rollback.section() == StepSection.EXECUTION_ROLLBACK && !hasBetterOne(rollback, pipeline)) {
                applies.stream()
                        .filter(apply -> apply.section() == StepSection.PROVISIONER)
                        .findFirst()
                        .ifPresent(apply -> report.accept(Finding.of(
                                        this,
                                        rollback.span(),
                                        "This rollback does not run for a failure during provisioning",
                                        "Move it to the provisioner's `rollbackSteps`.")
                                .withSeverity(Severity.WARNING)
                                .withPath(List.of(
                                        new Note(apply.span(), "This Apply, or a later step of the provisioner, fails"),
                                        new Note(
                                                rollback.span(),
                                                "The execution has not started, so its `rollbackSteps` do not run")))));
            }
        }
    }

    /** A rollback that a Destroy follows is taken to be a test of the rollback, and is not reported. */
    private static boolean runsOnSuccess(PipelineStep rollback, Pipeline pipeline) {
        return !rollback.runsOn(RunCondition.Status.FAILURE)
                && rollback.runConditions().stream()
                        .allMatch(when -> when.condition().isEmpty() && !when.isUncertain())
                && !pipeline.has(step -> step.is(StepKind.Role.DESTROY)
                        && step.section().isForward()
                        && rollback.isBefore(step)
                        && step.mayMatch(rollback));
    }

    private static boolean hasBetterOne(PipelineStep rollback, Pipeline pipeline) {
        return pipeline.hasInStageOf(
                rollback,
                step -> (step.section() == StepSection.PROVISIONER_ROLLBACK && step.is(StepKind.Role.UNRESOLVED))
                        || (step.section() != StepSection.EXECUTION_ROLLBACK
                                && step.is(StepKind.Role.ROLLBACK)
                                && step.mayMatch(rollback)));
    }
}
