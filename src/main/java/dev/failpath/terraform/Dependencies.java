package dev.failpath.terraform;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Terraform's dependency graph: through references, locals, {@code depends_on}, connections and create-time
 * provisioners, and through the inputs and outputs of local modules. It is worked out as far as it is asked for.
 */
final class Dependencies {
    /** The node for a module call's own {@code depends_on}, {@code count} and {@code for_each}. */
    private static final String CALL = "call";

    private static final Set<String> ON_THE_WAY = Set.of("local", "var", "output", CALL);
    private static final int MOST_NODES = 50_000;

    private final Map<Node, List<Node>> edges = new HashMap<>();

    /** A resource, a data source, a module call, or a named value. */
    record Node(Site site, String address) {
        /** A resource's type, or the source of a module that is not in the project. */
        String type() {
            return address.startsWith("module.")
                    ? site.module().sourceOf(address)
                    : address.substring(0, address.lastIndexOf('.'));
        }

        private String kind() {
            return address.split("\\.", -1)[0];
        }

        private boolean isObject() {
            return !ON_THE_WAY.contains(kind()) && site.callee(address).isEmpty();
        }
    }

    /** The resources, data sources and outside modules that must be done before this one, nearest first. */
    List<Node> upstreamOf(Node start) {
        Set<Node> seen = new LinkedHashSet<>(List.of(start));
        Deque<Node> waiting = new ArrayDeque<>(seen);
        while (!waiting.isEmpty() && seen.size() < MOST_NODES) {
            edges.computeIfAbsent(waiting.remove(), Dependencies::edgesOf).stream()
                    .filter(seen::add)
                    .forEach(waiting::add);
        }
        return seen.stream().skip(1).filter(Node::isObject).toList();
    }

    private static List<Node> edgesOf(Node node) {
        Site site = node.site();
        String name = node.address().substring(node.address().indexOf('.') + 1);
        List<Node> found = new ArrayList<>();
        switch (node.kind()) {
            case "local" -> addReferences(site.module().locals().get(name), site, found);
            case "var" -> addArguments(site, List.of(name), found);
            case CALL -> addArguments(site, List.of("depends_on", "count", "for_each"), found);
            default ->
                site.callee(node.address())
                        .ifPresentOrElse(
                                callee -> callee.module().declarations().keySet().stream()
                                        .filter(address -> !address.startsWith("var."))
                                        .forEach(address -> found.add(new Node(callee, address))),
                                () -> addBody(
                                        Objects.requireNonNull(
                                                site.module().declarations().get(node.address())),
                                        site,
                                        found));
        }
        Site above = node.kind().equals(CALL) ? site.caller() : site;
        if (above != null) {
            found.add(new Node(above, CALL));
        }
        return found;
    }

    private static void addArguments(Site callee, List<String> names, List<Node> found) {
        Site caller = callee.caller();
        if (caller != null && callee.placement() instanceof Placement.Called called) {
            names.forEach(name -> addArgument(called.call().attribute(name), caller, found));
        }
    }

    private static void addBody(Body body, Site site, List<Node> found) {
        body.attributes().forEach(attribute -> addArgument(attribute, site, found));
        for (Block block : body.blocks()) {
            if (!block.type().equals("provisioner") || !new Provisioner("", 0, block).atDestroy()) {
                addBody(block.body(), site, found);
            }
        }
    }

    private static void addArgument(@Nullable Attribute argument, Site site, List<Node> found) {
        if (argument == null) {
            return;
        }
        addReferences(argument.value(), site, found);
        // In JSON, and in old configurations, these addresses are strings.
        if (argument.name().equals("depends_on") && argument.value() instanceof Expr.Tuple list) {
            for (Expr item : list.items()) {
                if (item instanceof Expr.StringLiteral address) {
                    addNamed(List.of(address.text().chars().split("[.\\[]", -1)), site, found);
                }
            }
        }
    }

    private static void addReferences(@Nullable Expr expression, Site site, List<Node> found) {
        if (expression != null) {
            Reference.in(expression).forEach(reference -> addNamed(reference.names(), site, found));
        }
    }

    private static void addNamed(List<String> names, Site site, List<Node> found) {
        int length = names.get(0).equals("data") || names.get(0).equals("ephemeral") ? 3 : 2;
        String address = String.join(".", names.subList(0, Math.min(length, names.size())));
        if (!address.startsWith("local.") && !site.module().declarations().containsKey(address)) {
            return;
        }
        // One output of a module needs only what that output needs.
        String output = names.size() > 2 ? "output." + names.get(2) : "";
        found.add(site.callee(address)
                .filter(callee -> callee.module().declarations().containsKey(output))
                .map(callee -> new Node(callee, output))
                .orElse(new Node(site, address)));
    }
}
