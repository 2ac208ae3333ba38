package dev.failpath.rule;

import dev.failpath.harness.Gate;
import dev.failpath.harness.Kind;
import dev.failpath.harness.Lane;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import java.util.List;
import java.util.function.Consumer;

final class RollbackMisplaced extends Rule {
    RollbackMisplaced() {
        super("rollback-misplaced", Severity.ERROR, "A rollback step stands in the wrong list");
    }

    @Override
    public void visitPipeline(Pipeline pipeline, List<Pipeline> project, Consumer<Finding> report) {
        for (PipelineStep rollback : pipeline.rollbacks()) {
            List<PipelineStep> applies = pipeline.steps(
                    step -> step.isApply() && step.stage().equals(rollback.stage()) && step.isSameStackAs(rollback));
            if (rollback.lane() == Lane.STRAY) {
                report.accept(Finding.of(
                                this,
                                rollback.place(),
                                "Harness does not look for `rollbackSteps` here",
                                "Move it to `spec.execution.rollbackSteps`, or to the provisioner's, of a stage that has them.")
                        .withSeverity(Severity.WARNING)
                        .withPath(List.of(
                                new Note(rollback.place(), "A step fails, and the rollback runs without this one"))));
            } else if (rollback.lane().isForward() && runsOnSuccess(rollback, pipeline)) {
                applies.stream()
                        .filter(apply -> apply.isBefore(rollback))
                        .findFirst()
                        .ifPresent(
                                apply -> report.accept(
                                        Finding.of(
                                                        this,
                                                        rollback.place(),
                                                        "This rollback runs after every successful Apply, and undoes it",
                                                        "Move it to `rollbackSteps`, or give it `when: {stageStatus: Failure}`.")
                                                .withPath(
                                                        List.of(
                                                                new Note(apply.place(), "The Apply succeeds"),
                                                                new Note(
                                                                        rollback.place(),
                                                                        "The previous configuration is applied again. After the first ever Apply the stack is destroyed, by the engine's source of 2023")))));
            } else if (rollback.lane() == Lane.EXECUTION_ROLLBACK && !hasBetterOne(rollback, pipeline)) {
                applies.stream()
                        .filter(apply -> apply.lane() == Lane.PROVISIONER)
                        .findFirst()
                        .ifPresent(apply -> report.accept(Finding.of(
                                        this,
                                        rollback.place(),
                                        "This rollback does not run for a failure during provisioning",
                                        "Move it to the provisioner's `rollbackSteps`.")
                                .withSeverity(Severity.WARNING)
                                .withPath(List.of(
                                        new Note(
                                                apply.place(), "This Apply, or a later step of the provisioner, fails"),
                                        new Note(
                                                rollback.place(),
                                                "The execution has not started, so its `rollbackSteps` do not run")))));
            }
        }
    }

    /** With a Destroy after it, it is a drill. */
    private static boolean runsOnSuccess(PipelineStep rollback, Pipeline pipeline) {
        return !rollback.runsOn(Gate.Status.FAILURE)
                && rollback.gates().stream().allMatch(gate -> gate.condition().isEmpty() && !gate.isUncertain())
                && !pipeline.has(step -> step.is(Kind.Role.DESTROY)
                        && step.lane().isForward()
                        && rollback.isBefore(step)
                        && step.mayMatch(rollback));
    }

    private static boolean hasBetterOne(PipelineStep rollback, Pipeline pipeline) {
        return pipeline.hasInStageOf(
                rollback,
                step -> (step.lane() == Lane.PROVISIONER_ROLLBACK && step.is(Kind.Role.OPAQUE))
                        || (step.lane() != Lane.EXECUTION_ROLLBACK
                                && step.is(Kind.Role.ROLLBACK)
                                && step.mayMatch(rollback)));
    }
}
