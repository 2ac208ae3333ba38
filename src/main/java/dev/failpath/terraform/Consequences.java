package dev.failpath.terraform;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Body;
import dev.failpath.source.Span;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a resource's place in the dependency graph makes of a failure.
 *
 * @param dependents the addresses of the resources that wait for it, nearest first
 * @param createFirst the setting, its own or a dependent's, by which a new object is made before the old one goes
 */
public record Consequences(
        List<String> dependents,
        @Nullable CreateFirst createFirst,
        Instance.Removal removal,
        boolean replacedOnEveryApply) {
    /** The owner is the address of the resource that has the argument. */
    public record CreateFirst(String owner, Span argument, boolean inherited) {}

    /** The dependents are those at the first site. A cleanup is at risk if it is at any. */
    static Consequences of(Resource resource, List<Site> sites, Dependencies dependencies) {
        Attribute own = Lifecycle.of(resource.body()).createBeforeDestroy();
        CreateFirst createFirst = own == null ? null : new CreateFirst(resource.address(), own.span(), false);
        List<String> dependents = List.of();
        for (Site site : resource.isRemoved()
                ? List.<Site>of()
                : sites.subList(0, resource.hasDestroyProvisioner() ? sites.size() : 1)) {
            List<Dependencies.Node> nodes =
                    dependencies.downstreamOf(new Dependencies.Node(site, resource.address())).stream()
                            .filter(Dependencies.Node::isManaged)
                            .toList();
            Function<Dependencies.Node, String> name = node -> node.site().equals(site) ? node.address() : node.path();
            dependents = site.equals(sites.get(0)) ? nodes.stream().map(name).toList() : dependents;
            for (Dependencies.Node node : nodes) {
                Body body = node.site().module().declarations().get(node.address());
                Attribute flag = body == null ? null : Lifecycle.of(body).createBeforeDestroy();
                createFirst = createFirst == null && flag != null
                        ? new CreateFirst(name.apply(node), flag.span(), true)
                        : createFirst;
            }
        }
        boolean inChildModule = sites.stream().anyMatch(site -> site.caller() != null);
        return new Consequences(
                dependents,
                createFirst,
                Instance.Removal.of(resource, sites.get(0).module().engine(), inChildModule),
                new Triggers(sites.get(0).module(), resource).varying().isPresent());
    }
}
