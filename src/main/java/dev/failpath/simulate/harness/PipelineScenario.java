package dev.failpath.simulate.harness;

import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.RunCondition;
import dev.failpath.simulate.terraform.Simulation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One fault in a pipeline: the failing run, and the one after it.
 *
 * @param inside what the step's Terraform does, if the fault is in a provisioner
 */
public record PipelineScenario(
        PipelineStep step,
        List<PipelineRun> runs,
        PipelineVerdict verdict,
        @Nullable Simulation inside) {
    /** How many steps the failure keeps from running. */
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
}
