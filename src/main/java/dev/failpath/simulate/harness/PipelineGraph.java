package dev.failpath.simulate.harness;

import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.StepSection;
import dev.failpath.simulate.GraphNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Builds the graph of the order in which a pipeline's steps run. */
final class PipelineGraph {
    private PipelineGraph() {}

    /**
     * Returns a node for each step, which points at the steps that come directly after it. A rollback list follows the
     * steps of its stage, and no later stage follows the rollback list.
     */
    static List<GraphNode> of(Pipeline pipeline) {
        Map<PipelineStep, String> addresses = pipeline.addresses();
        List<PipelineStep> steps = pipeline.steps();
        List<GraphNode> nodes = new ArrayList<>();
        for (PipelineStep step : steps) {
            List<Integer> next = new ArrayList<>();
            for (int i = nodes.size() + 1; i < steps.size(); i++) {
                PipelineStep later = steps.get(i);
                if (leadsTo(step, later) && next.stream().noneMatch(between -> leadsTo(steps.get(between), later))) {
                    next.add(i);
                }
            }
            nodes.add(new GraphNode(Objects.requireNonNull(addresses.get(step)), List.of(nodes.size()), next));
        }
        return nodes;
    }

    private static boolean leadsTo(PipelineStep step, PipelineStep later) {
        return step.isBefore(later)
                && step.section() != StepSection.MISPLACED
                && later.section() != StepSection.MISPLACED
                && (step.section().isForward() || step.stage().equals(later.stage()));
    }
}
