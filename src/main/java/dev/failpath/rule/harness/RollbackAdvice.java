package dev.failpath.rule.harness;

import dev.failpath.harness.FailureAction;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.RunCondition;
import dev.failpath.harness.StepSection;
import dev.failpath.simulate.harness.ReachableSteps;

/** The help that the rollback rules share. Where a rollback step belongs depends on the stage's failure strategies. */
final class RollbackAdvice {

    private RollbackAdvice() {}

    /** Names the list that undoes the steps of a section. */
    static String listFor(StepSection section) {
        return section == StepSection.PROVISIONER
                ? "the provisioner's `rollbackSteps`"
                : "the execution's `rollbackSteps`";
    }

    /** Says how to make a rollback step run after a failure, and only then. */
    static String placing(PipelineStep rollback, Pipeline pipeline) {
        if (new ReachableSteps(pipeline).rollsBack(rollback.stage())) {
            boolean undoesProvisioner = pipeline.hasInStageOf(
                    rollback,
                    step -> step.isApply() && step.section() == StepSection.PROVISIONER && step.mayMatch(rollback));
            return "Move it to " + listFor(undoesProvisioner ? StepSection.PROVISIONER : StepSection.EXECUTION)
                    + (rollback.runsOn(RunCondition.Status.SUCCESS) ? ", without its `when`." : ".");
        }
        if (rollback.section().isForward() && rollback.runsOn(RunCondition.Status.FAILURE)) {
            return "Let the failure strategy end in `MarkAsFailure`.";
        }
        boolean aborts = pipeline.hasInStageOf(
                rollback,
                step -> step.strategies().actions().stream()
                        .anyMatch(action -> action.last().action() == FailureAction.ABORT));
        return (rollback.section().isForward() ? "Give it" : "Move it to the end of `steps`, with")
                + " `when: {stageStatus: Failure}`"
                + (aborts ? ", and let the failure strategy end in `MarkAsFailure`." : ".");
    }
}
