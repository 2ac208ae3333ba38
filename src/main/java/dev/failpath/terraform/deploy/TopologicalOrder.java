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
    private final Map<DependencyGraph.Node, List<DependencyGraph.Dependent>> waiters = new HashMap<>();
    private final Set<DependencyGraph.Node> open = new LinkedHashSet<>();
    private final Set<DependencyGraph.Node> done = new HashSet<>();
    private final Deque<DependencyGraph.Node> sorted = new ArrayDeque<>();
    private final Set<String> loosened = new LinkedHashSet<>();

    private TopologicalOrder(DependencyGraph dependencies) {
        this.dependencies = dependencies;
    }

    /**
     * Sorts all that the modules declare, and keeps the written order where the graph leaves a choice. Throws {@link
     * InvalidDeployment} for a cycle.
     */
    static TopologicalOrder of(List<ModuleNode> sites, DependencyGraph dependencies) {
        TopologicalOrder order = new TopologicalOrder(dependencies);
        List<DependencyGraph.Node> all = sites.stream()
                .flatMap(site -> DependencyGraph.membersOf(site).stream())
                .toList();
        for (int i = all.size() - 1; i >= 0; i--) {
            while (!order.visit(all.get(i))) {
                order.open.clear();
            }
        }
        return order;
    }

    List<DependencyGraph.Node> nodes() {
        return List.copyOf(sorted);
    }

    List<DependencyGraph.Dependent> dependentsOf(DependencyGraph.Node node) {
        return waiters.getOrDefault(node, List.of());
    }

    /** The unknown modules that were freed from an input, to break a cycle. */
    Set<String> loosened() {
        return loosened;
    }

    /** False if an edge was cut, and the walk must start again. */
    private boolean visit(DependencyGraph.Node node) {
        if (done.contains(node)) {
            return true;
        }
        if (!open.add(node)) {
            breakCycleThrough(node);
            return false;
        }
        List<DependencyGraph.Dependent> found = waiters.computeIfAbsent(
                node,
                unused -> dependencies.dependentsOf(node).stream().distinct().toList());
        for (int i = found.size() - 1; i >= 0; i--) {
            if (!(found.get(i).node().equals(node) && found.get(i).mayBeItself())
                    && !visit(found.get(i).node())) {
                return false;
            }
        }
        open.remove(node);
        done.add(node);
        sorted.addFirst(node);
        return true;
    }

    /** An output of a module seldom needs all its inputs, so a ring through one that we cannot see is no proof of a cycle. */
    private void breakCycleThrough(DependencyGraph.Node node) {
        List<DependencyGraph.Node> ring = new ArrayList<>(
                open.stream().dropWhile(each -> !each.equals(node)).toList());
        ring.add(node);
        for (int i = 1; i < ring.size(); i++) {
            DependencyGraph.Node module = ring.get(i);
            if (module.kind() == AddressKind.MODULE && module.isObject()) {
                waiters.put(
                        ring.get(i - 1),
                        dependentsOf(ring.get(i - 1)).stream()
                                .filter(waiter -> !waiter.node().equals(module))
                                .toList());
                loosened.add(module.path());
                return;
            }
        }
        Collections.reverse(ring);
        throw new InvalidDeployment("dependency cycle: "
                + ring.stream().map(DependencyGraph.Node::path).collect(Collectors.joining(" needs ")));
    }
}
