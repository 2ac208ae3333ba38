package dev.failpath.terraform.order;

import dev.failpath.terraform.config.ModuleNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The places of one module under one root, and the modules that are nearest to them in the tree of calls. Each module is
 * checked on its own, so a look at the whole tree from each would take quadratic time.
 */
record Neighbourhood(List<ModuleNode> own, List<ModuleNode> others) {
    private static final int MOST_MODULES = 16;
    private static final int MOST_DECLARATIONS = 1000;

    /** One neighbourhood for each root, since the resources of different roots are not applied together. */
    static List<Neighbourhood> allOf(List<ModuleNode> nodes) {
        Map<ModuleNode, List<ModuleNode>> byRoot = new LinkedHashMap<>();
        nodes.forEach(node -> byRoot.computeIfAbsent(rootOf(node), unused -> new ArrayList<>())
                .add(node));
        return byRoot.values().stream()
                .map(own -> new Neighbourhood(own, around(own)))
                .toList();
    }

    Stream<ModuleNode> all() {
        return Stream.concat(own.stream(), others.stream());
    }

    private static ModuleNode rootOf(ModuleNode node) {
        ModuleNode caller = node.caller();
        return caller == null ? node : rootOf(caller);
    }

    private static List<ModuleNode> around(List<ModuleNode> own) {
        Set<ModuleNode> seen = new HashSet<>(own);
        Deque<ModuleNode> queue = new ArrayDeque<>(own);
        List<ModuleNode> others = new ArrayList<>();
        while (!queue.isEmpty() && others.size() < MOST_MODULES) {
            ModuleNode node = queue.removeFirst();
            Stream.concat(
                            Stream.ofNullable(node.caller()),
                            node.module().declarations().keySet().stream()
                                    .flatMap(address -> node.callee(address).stream()))
                    .filter(next -> next.module().declarations().size() <= MOST_DECLARATIONS && seen.add(next))
                    .limit(MOST_MODULES - others.size())
                    .forEachOrdered(next -> {
                        others.add(next);
                        queue.add(next);
                    });
        }
        return others;
    }
}
