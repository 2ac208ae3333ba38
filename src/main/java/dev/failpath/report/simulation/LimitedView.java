package dev.failpath.report.simulation;

import dev.failpath.simulate.GraphNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Presents only the worst scenarios of a simulation, and says in a note what it leaves out. */
public record LimitedView(SimulationView whole, int limit) implements SimulationView {
    @Override
    public List<? extends ScenarioView> scenarios() {
        return whole.scenarios().stream().limit(limit).toList();
    }

    @Override
    public Map<String, Integer> verdictCounts() {
        return whole.verdictCounts();
    }

    @Override
    public int omitted() {
        return Math.max(0, whole.scenarios().size() - limit);
    }

    @Override
    public List<String> notes() {
        int omitted = omitted();
        if (omitted == 0) {
            return whole.notes();
        }
        Map<String, Integer> counts = new LinkedHashMap<>();
        whole.scenarios().stream().skip(limit).forEach(scenario -> counts.merge(scenario.verdict(), 1, Integer::sum));
        String note = "--limit keeps the worst " + limit + " of " + (limit + omitted) + " failures, and has left out "
                + omitted + ": " + SimulationView.phrase(counts) + ".";
        return Stream.concat(Stream.of(note), whole.notes().stream()).toList();
    }

    @Override
    public PlannedRun plannedRun() {
        return whole.plannedRun();
    }

    @Override
    public Optional<StateSummaryView> priorState() {
        return whole.priorState();
    }

    @Override
    public boolean isChange() {
        return whole.isChange();
    }

    @Override
    public boolean isSurvey() {
        return whole.isSurvey();
    }

    @Override
    public String stackName() {
        return whole.stackName();
    }

    @Override
    public NodeLabel labelOf(GraphNode node) {
        return whole.labelOf(node);
    }

    @Override
    public List<String> names() {
        return whole.names();
    }

    @Override
    public List<GraphNode> nodes() {
        return whole.nodes();
    }

    @Override
    public List<Outcome> outcomes() {
        return whole.outcomes();
    }

    @Override
    public String noun() {
        return whole.noun();
    }
}
