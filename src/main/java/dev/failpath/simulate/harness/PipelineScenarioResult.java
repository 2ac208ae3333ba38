package dev.failpath.simulate.harness;

import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.RunCondition;
import dev.failpath.simulate.terraform.ModuleSimulation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of one fault in a pipeline.
 *
 * @param step the step that the fault is in
 * @param runs the failing run and the next run
 * @param moduleSimulation what Terraform does within the step, if the fault is in a provisioner
 * @param script what a step's script does, if the fault is in one of its commands or makes it run again
 */
public record PipelineScenarioResult(
        PipelineStep step,
        List<PipelineRun> runs,
        PipelineVerdict verdict,
        @Nullable ModuleSimulation moduleSimulation,
        @Nullable ScriptAttempts script) {
    /** Returns how many later steps the failure keeps from running. */
    public int blocks() {
        PipelineRun first = runs.get(0);
        return first.fails()
                ? (int) first.results().keySet().stream()
                        .filter(other -> other.section().isForward()
                                && step.isBefore(other)
                                && !other.runsOn(RunCondition.Status.FAILURE)
                                && !first.reached().contains(other))
                        .count()
                : 0;
    }

    /**
     * Whether Terraform runs the module with the fault in the failing run (0) or the next run (1). The next run counts only
     * if the module fails there again.
     */
    public boolean runsModuleIn(int runIndex) {
        PipelineRun run = runs.get(runIndex);
        return moduleSimulation != null && run.reached().contains(step) && (runIndex == 0 || run.fault() != null);
    }

    /** Whether a provisioner failed and Terraform still exited 0, so that Harness saw no failure. */
    public boolean isHiddenFromHarness() {
        return moduleSimulation != null
                && verdict == PipelineVerdict.SILENT
                && runs.get(0).fault() == null;
    }
}
