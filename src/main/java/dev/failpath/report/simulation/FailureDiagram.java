package dev.failpath.report.simulation;

import dev.failpath.simulate.GraphNode;
import dev.failpath.simulate.VerdictSeverity;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Draws a few failures, and only those of the nodes that they touch which are nearest to them. */
final class FailureDiagram {
    private static final int MOST_NODES = 10;

    private final SimulationView view;
    private final List<GraphNode> nodes;
    private final Map<Integer, String> faults = new LinkedHashMap<>();

    /** For each node that a failure touches, its worst outcome. That is no problem if it is built on a silent failure. */
    private final Map<Integer, Integer> touched = new HashMap<>();

    /** A failure, and the run in which it happens. */
    record Failure(ScenarioView scenario, ScenarioView.RunView run) {}

    private FailureDiagram(SimulationView view) {
        this.view = view;
        this.nodes = view.nodes();
    }

    /** Returns the diagram of failures that are given worst first, or empty if there is no fault to draw. */
    static Optional<String> of(List<Failure> failures, SimulationView view) {
        FailureDiagram diagram = new FailureDiagram(view);
        failures.forEach(diagram::add);
        diagram.touched.keySet().removeAll(diagram.faults.keySet());
        return diagram.faults.isEmpty() ? Optional.empty() : Optional.of(diagram.draw());
    }

    private void add(Failure failure) {
        List<SimulationView.Outcome> outcomes = view.outcomes();
        ScenarioView scenario = failure.scenario();
        BitSet builtOn = new BitSet();
        for (int node = 0; node < nodes.size(); node++) {
            List<Integer> instances = nodes.get(node).instances();
            int worst = instances.stream()
                    .mapToInt(failure.run().outcomes()::applyAsInt)
                    .max()
                    .orElse(0);
            boolean isFault = instances.contains(scenario.faultIndex());
            if (isFault) {
                faults.putIfAbsent(node, "fault" + scenario.phaseLabel() + ": " + scenario.verdict());
            } else if (outcomes.get(worst).isProblem() || (builtOn.get(node) && worst > 0)) {
                touched.merge(node, worst, Math::max);
            }
            if (builtOn.get(node) || (isFault && scenario.builtOn() > 0)) {
                nodes.get(node).next().forEach(builtOn::set);
            }
        }
    }

    private String draw() {
        Set<Integer> drawn = nearest();
        Flowchart chart = new Flowchart();
        for (int node : drawn) {
            boolean isFault = faults.containsKey(node);
            chart.addNode(
                    node,
                    Markdown.shortened(nodes.get(node).path()),
                    List.of(isFault ? Objects.requireNonNull(faults.get(node)) : effectOn(node)),
                    isFault ? VerdictSeverity.SEVERE : VerdictSeverity.HARMFUL);
        }
        drawn.forEach(node -> addEdgesFrom(node, drawn, chart));
        int more = faults.size() + touched.size() - drawn.size();
        if (more > 0) {
            chart.addCaption(List.of("and " + more + " more " + view.noun() + (more == 1 ? "" : "s")));
        }
        return chart.text();
    }

    private String effectOn(int node) {
        SimulationView.Outcome outcome = view.outcomes().get(Objects.requireNonNull(touched.get(node)));
        return outcome.isProblem() ? outcome.label() : "built on it";
    }

    /** Searches from the faults along the edges in both directions, since a failed destroy holds up its dependencies. */
    private Set<Integer> nearest() {
        Map<Integer, List<Integer>> neighbours = new HashMap<>();
        for (int node = 0; node < nodes.size(); node++) {
            for (int next : nodes.get(node).next()) {
                neighbours.computeIfAbsent(node, unused -> new ArrayList<>()).add(next);
                neighbours.computeIfAbsent(next, unused -> new ArrayList<>()).add(node);
            }
        }
        Set<Integer> seen = new LinkedHashSet<>(faults.keySet());
        Deque<Integer> waiting = new ArrayDeque<>(seen);
        while (!waiting.isEmpty()) {
            neighbours.getOrDefault(waiting.remove(), List.of()).stream()
                    .filter(seen::add)
                    .forEach(waiting::add);
        }
        seen.addAll(new TreeSet<>(touched.keySet()));
        return seen.stream()
                .filter(node -> faults.containsKey(node) || touched.containsKey(node))
                .limit(MOST_NODES)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private void addEdgesFrom(int from, Set<Integer> drawn, Flowchart chart) {
        List<Integer> direct = nodes.get(from).next();
        BitSet reached = new BitSet();
        direct.forEach(reached::set);
        for (int node = reached.nextSetBit(0); node >= 0; node = reached.nextSetBit(node + 1)) {
            if (drawn.contains(node)) {
                chart.addEdge(from, node, direct.contains(node));
            } else {
                nodes.get(node).next().forEach(reached::set);
            }
        }
    }
}
