package dev.failpath.simulate;

import dev.failpath.harness.Gate;
import dev.failpath.harness.PipelineStep;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One fault in a pipeline: the failing run, and the one after it.
 *
 * @param inside what the step's Terraform does, if the fault is in a provisioner
 */
public record PipelineTrial(
        PipelineStep step,
        List<Execution> runs,
        PipelineVerdict verdict,
        @Nullable Simulation inside) {
    /** How many steps the failure keeps from running. */
    public int blocks() {
        Execution first = runs.get(0);
        return first.fails()
                ? (int) first.results().keySet().stream()
                        .filter(other -> other.lane().isForward()
                                && step.isBefore(other)
                                && !other.runsOn(Gate.Status.FAILURE)
                                && !first.reached().contains(other))
                        .count()
                : 0;
    }
}
