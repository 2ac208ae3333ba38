package dev.failpath.report.simulation;

import dev.failpath.simulate.GraphNode;
import dev.failpath.simulate.RunMarks;
import dev.failpath.source.Phrases;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

/** The simulation of a module or a pipeline, in the words and shapes that all formats share. */
public interface SimulationView {
    /** How many names a report lists for one outcome. */
    int MOST_NAMED = 8;

    String CLEANUP_LABEL = " (destroy)";

    /** Returns the one scenario that was asked for, or the scenarios of a survey with the worst first. */
    List<? extends ScenarioView> scenarios();

    /** Returns the verdict of every scenario that was tried, worst first, with how many have it. A limit hides none. */
    default Map<String, Integer> verdictCounts() {
        Map<String, Integer> counts = new LinkedHashMap<>();
        scenarios().forEach(scenario -> counts.merge(scenario.verdict(), 1, Integer::sum));
        return counts;
    }

    /** Returns how many scenarios a limit has left out of {@link #scenarios}. */
    default int omitted() {
        return 0;
    }

    /** Returns the scenarios in the rows of a survey, worst first. */
    default List<List<ScenarioView>> rows() {
        Map<ScenarioView.RowKey, List<ScenarioView>> rows = new LinkedHashMap<>();
        scenarios()
                .forEach(scenario -> rows.computeIfAbsent(scenario.rowKey(), unused -> new ArrayList<>())
                        .add(scenario));
        return List.copyOf(rows.values());
    }

    /** Returns the run as it goes if nothing fails. */
    PlannedRun plannedRun();

    /** Returns what the state that the user has given holds, and what follows from it. */
    default Optional<StateSummaryView> priorState() {
        return Optional.empty();
    }

    /** Whether the run is that of a plan, or follows from a change since an earlier revision. */
    default boolean isChange() {
        return false;
    }

    boolean isSurvey();

    /** Returns the name of what is simulated: the folder of a root module or a unit, or a pipeline and its file. */
    String stackName();

    /** Returns the addresses of all instances or steps. Scenarios and nodes refer to them by index. */
    List<String> names();

    /** Returns the nodes of the graph, in an order in which all edges point forward. */
    List<GraphNode> nodes();

    NodeLabel labelOf(GraphNode node);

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
        Map<Outcome, String> outcomes = new LinkedHashMap<>();
        byOutcome(run.outcomes())
                .forEach((outcome, all) -> outcomes.put(outcome, Phrases.abbreviated(all, MOST_NAMED)));
        return outcomes;
    }

    /** As {@link #namesByOutcome}, with all the names. */
    default Map<Outcome, List<String>> byOutcome(IntUnaryOperator outcomeOfName) {
        List<String> names = names();
        Map<Integer, List<String>> byRank = new TreeMap<>(Comparator.reverseOrder());
        for (int i = 0; i < names.size(); i++) {
            byRank.computeIfAbsent(outcomeOfName.applyAsInt(i), unused -> new ArrayList<>())
                    .add(names.get(i));
        }
        byRank.remove(0);
        Map<Outcome, List<String>> outcomes = new LinkedHashMap<>();
        byRank.forEach((rank, all) -> outcomes.put(outcomes().get(rank), all));
        return outcomes;
    }

    /** Words the counts of some verdicts: "2 silent, 1 stuck". */
    static String phrase(Map<String, Integer> verdictCounts) {
        return verdictCounts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(Collectors.joining(", "));
    }

    /**
     * The parts of a node's name.
     *
     * @param groups the module calls around a resource, outermost first, or the stage of a step
     * @param type the type of the resource or step
     */
    record NodeLabel(List<String> groups, String type, String name) {}

    /** What a run did to an instance or step. */
    record Outcome(String label, boolean isProblem) {}

    /**
     * A run without a fault.
     *
     * @param outcomes maps an index of {@link #names} to an index of {@link #outcomes}
     * @param changes the objects that the run changes, by outcome; empty for a pipeline
     * @param events what goes wrong even so, such as a cleanup that is skipped
     */
    record PlannedRun(
            String title,
            boolean fails,
            IntUnaryOperator outcomes,
            RunMarks marks,
            Map<Outcome, List<String>> changes,
            List<PlannedStep> steps,
            List<String> events) {}

    /** A step that runs, by the name that {@code --fail} takes. */
    record PlannedStep(String name, boolean isCleanup) {}
}
