package dev.failpath.terraform.graph;

import dev.failpath.hcl.Attribute;
import dev.failpath.source.Lazy;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.scope.ChurningTriggers;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a resource's place in the dependency graph means for a failure of its provisioners.
 *
 * @param dependents the addresses of the resources that depend on it, nearest first
 * @param createBeforeDestroy the {@code create_before_destroy} that applies to it, which it may inherit from a
 *     dependent
 */
public record GraphConsequences(
        Supplier<List<String>> dependents,
        @Nullable CreateBeforeDestroy createBeforeDestroy,
        Removal removal,
        boolean replacedOnEveryApply) {
    /** The search for dependents stops at this many. */
    public static final int MOST_DEPENDENTS = 51;

    /** A {@code create_before_destroy = true}. The owner is the address of the resource on which it is written. */
    public record CreateBeforeDestroy(String owner, Span argument, boolean inherited) {}

    private record CreateBeforeDestroySearch() implements DependencyGraph.Search {}

    /** Takes the dependents from the first node of the module, and the risks to a cleanup from any node. */
    public static GraphConsequences of(Resource resource, List<ModuleNode> nodes, DependencyGraph dependencies) {
        Attribute own = Lifecycle.of(resource.body()).createBeforeDestroy();
        CreateBeforeDestroy createFirst =
                own == null ? null : new CreateBeforeDestroy(resource.address(), own.span(), false);
        for (int i = 0;
                createFirst == null && resource.hasDestroyProvisioner() && !resource.isRemoved() && i < nodes.size();
                i++) {
            ModuleNode moduleNode = nodes.get(i);
            createFirst = dependencies
                    .nearest(
                            new DependencyGraph.Node(moduleNode, resource.address()),
                            false,
                            new CreateBeforeDestroySearch(),
                            node -> createBeforeDestroyOn(node).isPresent())
                    .flatMap(node -> createBeforeDestroyOn(node)
                            .map(flag -> new CreateBeforeDestroy(nameOf(node, moduleNode), flag.span(), true)))
                    .orElse(null);
        }
        ModuleNode first = nodes.get(0);
        Supplier<List<String>> dependents = new Lazy<>(() -> resource.isRemoved()
                ? List.of()
                : dependencies
                        .downstreamOf(new DependencyGraph.Node(first, resource.address()))
                        .filter(DependencyGraph.Node::isManaged)
                        .limit(MOST_DEPENDENTS)
                        .map(node -> nameOf(node, first))
                        .toList());
        boolean inChildModule = nodes.stream().anyMatch(moduleNode -> moduleNode.caller() != null);
        return new GraphConsequences(
                dependents,
                createFirst,
                Removal.of(resource, first.module().engine(), inChildModule),
                new ChurningTriggers(first.module(), resource).varying().isPresent());
    }

    private static Optional<Attribute> createBeforeDestroyOn(DependencyGraph.Node node) {
        return Optional.ofNullable(node.moduleNode().module().declarations().get(node.address()))
                .filter(body -> node.isManaged())
                .map(body -> Lifecycle.of(body).createBeforeDestroy());
    }

    private static String nameOf(DependencyGraph.Node node, ModuleNode from) {
        return node.moduleNode().equals(from) ? node.address() : node.path();
    }
}
