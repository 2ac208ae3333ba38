package dev.failpath.terraform.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Which of some nodes wait for which others. One walk of the graph answers for all pairs, where a search for each pair
 * would take quadratic time.
 */
public final class Precedence {
    private final Map<DependencyGraph.Node, Integer> numbers = new HashMap<>();
    private final Map<DependencyGraph.Node, BitSet> upstream = new HashMap<>();

    private record Visit(DependencyGraph.Node node, Iterator<DependencyGraph.Node> remaining) {}

    public Precedence(Collection<DependencyGraph.Node> nodes, DependencyGraph graph) {
        nodes.forEach(node -> numbers.putIfAbsent(node, numbers.size()));
        List<DependencyGraph.Node> sorted = new ArrayList<>();
        nodes.forEach(node -> addInPostOrder(node, graph, sorted));
        // One round is enough, except where a module that is not in the project seems to close a cycle.
        for (boolean changed = true; changed; ) {
            changed = false;
            for (DependencyGraph.Node node : sorted) {
                changed |= inherit(node, graph.directDependencies(node));
            }
        }
    }

    /** Whether a node depends on the other, directly or not. */
    public boolean waitsFor(DependencyGraph.Node node, DependencyGraph.Node other) {
        return upstreamOf(node).get(numberOf(other));
    }

    /** Returns a test of whether a node depends on any of the others. */
    public Predicate<DependencyGraph.Node> waitingForAny(Collection<DependencyGraph.Node> others) {
        BitSet wanted = new BitSet();
        others.forEach(other -> wanted.set(numberOf(other)));
        return node -> upstreamOf(node).intersects(wanted);
    }

    private void addInPostOrder(DependencyGraph.Node start, DependencyGraph graph, List<DependencyGraph.Node> sorted) {
        Deque<Visit> stack = new ArrayDeque<>();
        Consumer<DependencyGraph.Node> enter = node -> {
            if (upstream.putIfAbsent(node, new BitSet()) == null) {
                stack.push(new Visit(node, graph.directDependencies(node).iterator()));
            }
        };
        enter.accept(start);
        while (!stack.isEmpty()) {
            if (stack.getFirst().remaining().hasNext()) {
                enter.accept(stack.getFirst().remaining().next());
            } else {
                sorted.add(stack.pop().node());
            }
        }
    }

    /** Adds the dependencies, and all that they wait for, to what a node waits for. Returns whether any was new. */
    private boolean inherit(DependencyGraph.Node node, List<DependencyGraph.Node> dependencies) {
        BitSet own = upstreamOf(node);
        int before = own.cardinality();
        for (DependencyGraph.Node dependency : dependencies) {
            own.or(upstreamOf(dependency));
            Integer number = numbers.get(dependency);
            // A provisioner may name its own resource, which orders nothing.
            if (number != null && !dependency.equals(node)) {
                own.set(number);
            }
        }
        return own.cardinality() > before;
    }

    private BitSet upstreamOf(DependencyGraph.Node node) {
        return Objects.requireNonNull(upstream.get(node));
    }

    private int numberOf(DependencyGraph.Node node) {
        return Objects.requireNonNull(numbers.get(node));
    }
}
