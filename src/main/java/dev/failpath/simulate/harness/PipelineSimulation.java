package dev.failpath.simulate.harness;

import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.Stack;
import dev.failpath.simulate.GraphNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The results of simulating one pipeline.
 *
 * @param plannedRun the run as it goes if nothing fails
 * @param results the one result that was asked for, or the results of a survey with the worst first
 * @param requestedFault the fault as the user wrote it; null for a survey
 * @param notes the assumptions of the simulation, as sentences
 */
public record PipelineSimulation(
        Pipeline pipeline,
        PipelineRun plannedRun,
        List<PipelineScenarioResult> results,
        @Nullable String requestedFault,
        List<String> notes) {
    public List<GraphNode> nodes() {
        return PipelineGraph.of(pipeline);
    }

    /** Whether the next run knows the objects that a failed step made. It does only if a backend keeps the state. */
    public boolean keepsFailedState(PipelineStep step) {
        return pipeline.stackOf(step)
                .filter(stack -> stack.stateStore() != Stack.StateStore.BACKEND_OR_UNKNOWN)
                .isEmpty();
    }

    /** Whether the object whose provisioner failed is still in the state afterwards, so that Terraform's ways out apply. */
    public boolean leavesFailedObject(PipelineScenarioResult result) {
        return result.verdict() == PipelineVerdict.SILENT
                || (result.verdict() == PipelineVerdict.STRANDED && keepsFailedState(result.step()));
    }
}
