package dev.failpath.terraform.provision;

import dev.failpath.command.Service;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.graph.DependencyGraph;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the commands that are the first to talk to a service, such as a cluster, that the same apply has just made. */
final class FirstContacts {
    private final List<ModuleNode> sites;
    private final DependencyGraph dependencies;

    /** For the address of a resource, the first of its provisioners that talks to a service. */
    private final Map<String, Integer> firstClients = new HashMap<>();

    FirstContacts(List<AnalysedStep> steps, List<ModuleNode> sites, DependencyGraph dependencies) {
        this.sites = sites;
        this.dependencies = dependencies;
        steps.stream()
                .filter(step -> firstClient(step).isPresent())
                .forEach(step -> firstClients.merge(
                        step.resource().address(), step.provisioner().index(), Math::min));
    }

    AnalysedStep.@Nullable FirstContact in(AnalysedStep step) {
        Invocation command = firstClient(step).orElse(null);
        Service service = command == null ? null : command.behaviour().service();
        String address = step.resource().address();
        if (command == null
                || service == null
                || step.resource().isRemoved()
                || firstClients.getOrDefault(address, 0) < step.provisioner().index()) {
            return null;
        }
        for (ModuleNode site : sites) {
            DependencyGraph.Node start = new DependencyGraph.Node(site, address);
            Optional<DependencyGraph.Node> user = dependencies.nearest(
                    start,
                    true,
                    List.of(service, site),
                    node -> service.isUsedBy(node.type())
                            || (node.site().equals(site) && firstClients.containsKey(node.address())));
            Optional<DependencyGraph.Node> maker = user.isPresent()
                    ? Optional.empty()
                    : dependencies.nearest(
                            start,
                            true,
                            service,
                            node -> !node.address().startsWith("data.") && service.isMadeBy(node.type()));
            if (maker.isPresent()) {
                return new AnalysedStep.FirstContact(command, maker.get().address());
            }
        }
        return null;
    }

    private static Optional<Invocation> firstClient(AnalysedStep step) {
        return step.trace().commands().stream()
                .filter(command -> command.behaviour().service() != null
                        && !step.provisioner().atDestroy()
                        && !onlyAsks(command, step))
                .findFirst();
    }

    /** In {@code get || create}, a service that does not answer looks like a "no", and the next command meets it too. */
    private static boolean onlyAsks(Invocation command, AnalysedStep step) {
        return command.setting().tested()
                && step.trace().failures().stream()
                        .anyMatch(failure ->
                                failure.command().equals(command) && !failure.retried() && !failure.hasSingleAttempt());
    }
}
