package dev.failpath.terraform.deploy;

import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.graph.DependencyGraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Sorts the whole graph of a root module, so that each node comes after all that it needs. */
final class TopologicalOrder {
    private final DependencyGraph dependencies;
    private final Map<DependencyGraph.Node, List<DependencyGraph.Dependent>> dependents = new HashMap<>();
    private final Set<DependencyGraph.Node> visiting = new LinkedHashSet<>();
    private final Set<DependencyGraph.Node> done = new HashSet<>();
    private final Deque<DependencyGraph.Node> sorted = new ArrayDeque<>();
    private final Set<String> modulesWithCutInput = new LinkedHashSet<>();

    private TopologicalOrder(DependencyGraph dependencies) {
        this.dependencies = dependencies;
    }

    /**
     * Sorts all that the modules declare, and keeps the written order where the graph leaves a choice. Throws {@link
     * InvalidDeployment} for a cycle.
     */
    static TopologicalOrder of(List<ModuleNode> moduleNodes, DependencyGraph dependencies) {
        TopologicalOrder order = new TopologicalOrder(dependencies);
        List<DependencyGraph.Node> all = moduleNodes.stream()
                .flatMap(moduleNode -> DependencyGraph.membersOf(moduleNode).stream())
                .toList();
        for (int i = all.size() - 1; i >= 0; i--) {
            while (!order.visit(all.get(i))) {
                order.visiting.clear();
            }
        }
        return order;
    }

    List<DependencyGraph.Node> nodes() {
        return List.copyOf(sorted);
    }

    List<DependencyGraph.Dependent> dependentsOf(DependencyGraph.Node node) {
        return dependents.getOrDefault(node, List.of());
    }

    /** The addresses of the modules outside the project whose dependency on an input was cut, to break a cycle. */
    Set<String> modulesWithCutInput() {
        return modulesWithCutInput;
    }

    /**
     * Adds a node and its dependents to the order. Returns false if an edge was cut, in which case the walk must start
     * again.
     */
    private boolean visit(DependencyGraph.Node node) {
        if (done.contains(node)) {
            return true;
        }
        if (!visiting.add(node)) {
            breakCycleThrough(node);
            return false;
        }
        List<DependencyGraph.Dependent> found = dependents.computeIfAbsent(
                node,
                unused -> dependencies.dependentsOf(node).stream().distinct().toList());
        for (int i = found.size() - 1; i >= 0; i--) {
            if (!(found.get(i).node().equals(node) && found.get(i).mayBeItself())
                    && !visit(found.get(i).node())) {
                return false;
            }
        }
        visiting.remove(node);
        done.add(node);
        sorted.addFirst(node);
        return true;
    }

    /**
     * Cuts an edge of the cycle into a module that is not in the project, or throws if there is none. An output seldom
     * needs all the inputs of its module, so a cycle through such a module is no proof of an error.
     */
    private void breakCycleThrough(DependencyGraph.Node node) {
        List<DependencyGraph.Node> cycle = new ArrayList<>(
                visiting.stream().dropWhile(each -> !each.equals(node)).toList());
        cycle.add(node);
        for (int i = 1; i < cycle.size(); i++) {
            DependencyGraph.Node module = cycle.get(i);
            if (module.kind() == AddressKind.MODULE && module.isObject()) {
                dependents.put(
                        cycle.get(i - 1),
                        dependentsOf(cycle.get(i - 1)).stream()
                                .filter(dependent -> !dependent.node().equals(module))
                                .toList());
                modulesWithCutInput.add(module.path());
                return;
            }
        }
        Collections.reverse(cycle);
        throw new InvalidDeploymentException("dependency cycle: "
                + cycle.stream().map(DependencyGraph.Node::path).collect(Collectors.joining(" needs ")));
    }
}
