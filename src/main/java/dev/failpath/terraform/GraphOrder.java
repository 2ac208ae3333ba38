package dev.failpath.terraform;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sorts the whole graph of a root module, so that each node comes after all that it needs. */
final class GraphOrder {
    private final Dependencies dependencies;
    private final Map<Dependencies.Node, List<Dependencies.Waiter>> waiters = new HashMap<>();
    private final Set<Dependencies.Node> open = new LinkedHashSet<>();
    private final Deque<Dependencies.Node> sorted = new ArrayDeque<>();

    /** The sites are in written order, which is kept where the graph leaves a choice. */
    GraphOrder(List<Site> sites, Dependencies dependencies) {
        this.dependencies = dependencies;
        List<Dependencies.Node> all = sites.stream()
                .flatMap(site -> Dependencies.membersOf(site).stream())
                .toList();
        for (int i = all.size() - 1; i >= 0; i--) {
            visit(all.get(i));
        }
    }

    List<Dependencies.Node> nodes() {
        return List.copyOf(sorted);
    }

    List<Dependencies.Waiter> waitersOf(Dependencies.Node node) {
        return waiters.getOrDefault(node, List.of());
    }

    private void visit(Dependencies.Node node) {
        if (open.contains(node)) {
            throw cycleThrough(node);
        }
        if (waiters.containsKey(node)) {
            return;
        }
        List<Dependencies.Waiter> found =
                dependencies.waitersOf(node).stream().distinct().toList();
        waiters.put(node, found);
        open.add(node);
        for (int i = found.size() - 1; i >= 0; i--) {
            // A provisioner may name its own resource.
            if (!found.get(i).node().equals(node) || !found.get(i).inProvisioner()) {
                visit(found.get(i).node());
            }
        }
        open.remove(node);
        sorted.addFirst(node);
    }

    private InvalidDeployment cycleThrough(Dependencies.Node node) {
        List<String> names = new ArrayList<>(open.stream()
                .dropWhile(each -> !each.equals(node))
                .map(Dependencies.Node::path)
                .toList());
        names.add(node.path());
        Collections.reverse(names);
        return new InvalidDeployment("dependency cycle: " + String.join(" needs ", names));
    }
}
