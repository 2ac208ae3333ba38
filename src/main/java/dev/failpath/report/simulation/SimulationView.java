package dev.failpath.report.simulation;

import dev.failpath.simulate.GraphNode;
import dev.failpath.source.Phrases;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The simulation of a module or a pipeline, in the words and shapes that all formats share. */
public interface SimulationView {
    /** How many names a report lists for one outcome. */
    int MOST_NAMED = 8;

    /** Returns the one scenario that was asked for, or the scenarios of a survey with the worst first. */
    List<? extends ScenarioView> scenarios();

    boolean isSurvey();

    /** Returns the addresses of all instances or steps. Scenarios and nodes refer to them by index. */
    List<String> names();

    /** Returns the nodes of the graph, in an order in which all edges point forward. */
    List<GraphNode> nodes();

    /**
     * Returns what a run can do to an instance or step, mildest first. The first outcome means "not touched", and the
     * problems come last.
     */
    List<Outcome> outcomes();

    List<String> notes();

    /** Returns what a node is called: "resource" or "step". */
    String noun();

    /**
     * Returns each outcome of a run, worst first, with a short list of the names that have it. Untouched names are left
     * out.
     */
    default Map<Outcome, String> namesByOutcome(ScenarioView.RunView run) {
        List<String> names = names();
        Map<Integer, List<String>> byRank = new TreeMap<>(Comparator.reverseOrder());
        for (int i = 0; i < names.size(); i++) {
            byRank.computeIfAbsent(run.outcomes().applyAsInt(i), unused -> new ArrayList<>())
                    .add(names.get(i));
        }
        byRank.remove(0);
        Map<Outcome, String> outcomes = new LinkedHashMap<>();
        byRank.forEach((outcome, all) -> outcomes.put(outcomes().get(outcome), Phrases.abbreviated(all, MOST_NAMED)));
        return outcomes;
    }

    /** What a run did to an instance or step. */
    record Outcome(String label, boolean isProblem) {}
}
