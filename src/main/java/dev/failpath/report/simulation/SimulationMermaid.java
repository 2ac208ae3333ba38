package dev.failpath.report.simulation;

import dev.failpath.simulate.GraphNode;
import dev.failpath.simulate.VerdictSeverity;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes a simulation as a Mermaid flowchart in a Markdown fence, for a pull request comment. Every outcome is shown as
 * a word, and not by colour alone.
 */
public record SimulationMermaid() implements SimulationReport {
    /** Mermaid refuses more than 500 edges or 50,000 characters, and a comment is no place for a large graph. */
    private static final int MOST_NODES = 60;

    private static final int MOST_EDGES = 400;

    /**
     * The text under a node's name. If the graph is too large, the nodes with the worst severity are the ones drawn.
     */
    private record Caption(List<String> lines, VerdictSeverity severity) {}

    private record Edge(int from, int to) {}

    @Override
    public void write(SimulationView view, Writer out) throws IOException {
        List<GraphNode> nodes = view.nodes();
        List<Caption> captions = view.isSurvey() ? worstVerdicts(nodes, view) : outcomesByRun(nodes, view);
        Set<Integer> drawn = IntStream.range(0, nodes.size())
                .boxed()
                .sorted(Comparator.comparing(node -> captions.get(node).severity(), VerdictSeverity.WORST_FIRST))
                .limit(MOST_NODES)
                .collect(Collectors.toCollection(TreeSet::new));
        List<String> title = new ArrayList<>(title(view));
        if (drawn.size() < nodes.size()) {
            title.add((nodes.size() - drawn.size()) + " more " + view.noun() + "s are not drawn.");
        }
        List<Edge> edges = drawn.stream()
                .flatMap(node ->
                        nodes.get(node).next().stream().filter(drawn::contains).map(next -> new Edge(node, next)))
                .toList();
        if (edges.size() > MOST_EDGES) {
            title.add((edges.size() - MOST_EDGES) + " more arrows are not drawn.");
        }
        title.addAll(view.notes());
        Flowchart chart = new Flowchart();
        chart.addCaption(title);
        drawn.forEach(node -> chart.addNode(
                node,
                nodes.get(node).path(),
                captions.get(node).lines(),
                captions.get(node).severity()));
        edges.stream().limit(MOST_EDGES).forEach(edge -> chart.addEdge(edge.from(), edge.to(), true));
        out.write(chart.text());
    }

    private static List<String> title(SimulationView view) {
        if (view.isSurvey()) {
            return List.of("The worst that one failure in each " + view.noun() + " comes to.");
        }
        ScenarioView scenario = view.scenarios().get(0);
        return List.of(scenario.headline(), scenario.verdict() + ": " + scenario.meaning() + ".");
    }

    private static List<Caption> worstVerdicts(List<GraphNode> nodes, SimulationView view) {
        List<? extends ScenarioView> scenarios = view.scenarios();
        Map<Integer, Integer> ranks = new HashMap<>();
        IntStream.range(0, scenarios.size())
                .forEach(rank -> ranks.putIfAbsent(scenarios.get(rank).faultIndex(), rank));
        return nodes.stream()
                .map(node -> node.instances().stream()
                        .flatMap(faultIndex -> Stream.ofNullable(ranks.get(faultIndex)))
                        .min(Comparator.naturalOrder())
                        .map(scenarios::get)
                        .map(scenario -> new Caption(
                                List.of(scenario.verdict() + scenario.phaseLabel() + ", " + scenario.reach()),
                                scenario.severity()))
                        .orElse(new Caption(List.of(), VerdictSeverity.MILD)))
                .toList();
    }

    private static List<Caption> outcomesByRun(List<GraphNode> nodes, SimulationView view) {
        ScenarioView scenario = view.scenarios().get(0);
        List<ScenarioView.RunView> runs = scenario.runs();
        List<SimulationView.Outcome> outcomes = view.outcomes();
        List<Caption> captions = new ArrayList<>();
        for (GraphNode node : nodes) {
            List<String> lines = new ArrayList<>();
            boolean affected = false;
            for (ScenarioView.RunView run : runs) {
                Map<Integer, Long> counts = node.instances().stream()
                        .collect(
                                Collectors.groupingBy(run.outcomes()::applyAsInt, TreeMap::new, Collectors.counting()));
                affected |= counts.keySet().stream()
                        .anyMatch(outcome -> outcomes.get(outcome).isProblem());
                lines.add("run " + (lines.size() + 1) + ": "
                        + counts.entrySet().stream()
                                .map(count -> (node.instances().size() > 1 ? count.getValue() + " " : "")
                                        + outcomes.get(count.getKey()).label())
                                .collect(Collectors.joining(", ")));
            }
            boolean failed = node.instances().contains(scenario.faultIndex());
            if (failed) {
                lines.add(0, "the fault is here");
            }
            captions.add(new Caption(
                    lines,
                    failed ? VerdictSeverity.SEVERE : affected ? VerdictSeverity.HARMFUL : VerdictSeverity.MILD));
        }
        return captions;
    }
}
