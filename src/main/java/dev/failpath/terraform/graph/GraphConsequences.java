package dev.failpath.terraform.graph;

import dev.failpath.hcl.Attribute;
import dev.failpath.source.Lazy;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.scope.Triggers;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a resource's place in the dependency graph makes of a failure.
 *
 * @param dependents the addresses of the resources that wait for it, nearest first
 * @param createFirst the setting, its own or a dependent's, by which a new object is made before the old one goes
 */
public record GraphConsequences(
        Supplier<List<String>> dependents,
        @Nullable CreateFirst createFirst,
        Removal removal,
        boolean replacedOnEveryApply) {
    /** No more than these are looked for. */
    public static final int MOST_DEPENDENTS = 51;

    /** The owner is the address of the resource that has the argument. */
    public record CreateFirst(String owner, Span argument, boolean inherited) {}

    /** The dependents are those at the first site. A cleanup is at risk if it is at any. */
    public static GraphConsequences of(Resource resource, List<ModuleNode> sites, DependencyGraph dependencies) {
        Attribute own = Lifecycle.of(resource.body()).createBeforeDestroy();
        CreateFirst createFirst = own == null ? null : new CreateFirst(resource.address(), own.span(), false);
        for (int i = 0;
                createFirst == null && resource.hasDestroyProvisioner() && !resource.isRemoved() && i < sites.size();
                i++) {
            ModuleNode site = sites.get(i);
            createFirst = dependencies
                    .nearest(
                            new DependencyGraph.Node(site, resource.address()),
                            false,
                            CreateFirst.class,
                            node -> createFirstOn(node).isPresent())
                    .flatMap(node ->
                            createFirstOn(node).map(flag -> new CreateFirst(nameOf(node, site), flag.span(), true)))
                    .orElse(null);
        }
        ModuleNode first = sites.get(0);
        Supplier<List<String>> dependents = new Lazy<>(() -> resource.isRemoved()
                ? List.of()
                : dependencies
                        .downstreamOf(new DependencyGraph.Node(first, resource.address()))
                        .filter(DependencyGraph.Node::isManaged)
                        .limit(MOST_DEPENDENTS)
                        .map(node -> nameOf(node, first))
                        .toList());
        boolean inChildModule = sites.stream().anyMatch(site -> site.caller() != null);
        return new GraphConsequences(
                dependents,
                createFirst,
                Removal.of(resource, first.module().engine(), inChildModule),
                new Triggers(first.module(), resource).varying().isPresent());
    }

    private static Optional<Attribute> createFirstOn(DependencyGraph.Node node) {
        return Optional.ofNullable(node.site().module().declarations().get(node.address()))
                .filter(body -> node.isManaged())
                .map(body -> Lifecycle.of(body).createBeforeDestroy());
    }

    private static String nameOf(DependencyGraph.Node node, ModuleNode from) {
        return node.site().equals(from) ? node.address() : node.path();
    }
}
