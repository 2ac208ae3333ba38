package dev.failpath.report.simulation;

import dev.failpath.report.Terminal;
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
        List<String> edges = drawn.stream()
                .flatMap(node -> nodes.get(node).next().stream()
                        .filter(drawn::contains)
                        .map(next -> "  n" + node + " --> n" + next))
                .toList();
        if (edges.size() > MOST_EDGES) {
            title.add((edges.size() - MOST_EDGES) + " more arrows are not drawn.");
        }
        title.addAll(view.notes());
        List<String> lines =
                new ArrayList<>(List.of("```mermaid", "flowchart LR", "  caption[" + label(title) + "]:::caption"));
        for (int node : drawn) {
            Caption caption = captions.get(node);
            lines.add("  n" + node + "["
                    + label(Stream.concat(Stream.of(nodes.get(node).path()), caption.lines().stream())
                            .toList()) + "]"
                    + switch (caption.severity()) {
                        case SEVERE -> ":::failed";
                        case HARMFUL -> ":::affected";
                        case MILD -> "";
                    });
        }
        edges.stream().limit(MOST_EDGES).forEach(lines::add);
        lines.addAll(List.of(
                "  classDef caption fill:none,stroke:none",
                "  classDef failed stroke:#d1242f,stroke-width:4px",
                "  classDef affected stroke:#bf8700,stroke-width:2px,stroke-dasharray:5 4",
                "```"));
        out.write(String.join("\n", lines) + "\n");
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
                        .map(scenario ->
                                new Caption(List.of(scenario.verdict() + ", " + scenario.reach()), scenario.severity()))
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

    /**
     * Returns a quoted label. All but plain characters become entities, which neither Mermaid nor the Markdown around
     * it reads as syntax.
     */
    private static String label(List<String> lines) {
        return lines.stream()
                .map(line -> Terminal.printable(line.replace("`", ""))
                        .codePoints()
                        .mapToObj(c -> Character.isLetterOrDigit(c) || " .,-/".indexOf(c) >= 0
                                ? Character.toString(c)
                                : "#" + c + ";")
                        .collect(Collectors.joining()))
                .collect(Collectors.joining("<br>", "\"", "\""));
    }
}
