package dev.failpath.terraform.provision;

import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Service;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.host.Race;
import dev.failpath.source.Cause;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.graph.DependencyGraph;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the commands that are the first to talk to a service, such as a cluster, that the same apply has just created.
 *
 * @param firstClients maps a resource's address to the index of its first provisioner that talks to a service
 */
record FirstContacts(Map<String, Integer> firstClients, ModuleContext context) {
    private record EarlierUser(Service service, ModuleNode module) implements DependencyGraph.Search {}

    private record NewService(Path folder, String creator) implements Cause {}

    private record Creator(Service service) implements DependencyGraph.Search {}

    static FirstContacts among(List<ProvisionerHost> hosts, ModuleContext context) {
        Map<String, Integer> firstClients = new HashMap<>();
        hosts.stream()
                .filter(host -> firstClient(host).isPresent())
                .forEach(host -> firstClients.merge(
                        host.resource().address(), host.provisioner().index(), Math::min));
        return new FirstContacts(firstClients, context);
    }

    /** Returns null unless the host depends on what creates the service, and on nothing that has used the service. */
    @Nullable
    Race in(ProvisionerHost host) {
        Invocation command = firstClient(host).orElse(null);
        Service service = command == null ? null : command.behaviour().service();
        String address = host.resource().address();
        if (command == null
                || service == null
                || host.resource().isRemoved()
                || host.trace().commands().stream()
                        .takeWhile(earlier -> !earlier.equals(command))
                        .anyMatch(earlier -> earlier.behaviour().has(Trait.PAUSES))
                || firstClients.getOrDefault(address, 0) < host.provisioner().index()) {
            return null;
        }
        for (ModuleNode module : context.nodes()) {
            DependencyGraph.Node start = new DependencyGraph.Node(module, address);
            Optional<DependencyGraph.Node> user = context.graph()
                    .nearest(
                            start,
                            true,
                            new EarlierUser(service, module),
                            node -> service.isUsedBy(node.type())
                                    || (node.moduleNode().equals(module) && firstClients.containsKey(node.address())));
            Optional<DependencyGraph.Node> creator = user.isPresent()
                    ? Optional.empty()
                    : context.graph()
                            .nearest(
                                    start,
                                    true,
                                    new Creator(service),
                                    node -> node.kind() != AddressKind.DATA && service.isMadeBy(node.type()));
            if (creator.isPresent()) {

                return new Race(
                        command,
                        "`" + creator.get().address() + "` is new and may not answer yet",
                        new NewService(module.module().folder(), creator.get().address()));
            }
        }
        return null;
    }

    private static Optional<Invocation> firstClient(ProvisionerHost host) {
        return host.trace().commands().stream()
                .filter(command -> command.behaviour().service() != null
                        && !host.provisioner().atDestroy()
                        && !isOnlyProbe(command, host))
                .findFirst();
    }

    /** In {@code get || create}, a service that is not ready makes {@code get} say no, so {@code create} is what fails. */
    private static boolean isOnlyProbe(Invocation command, ProvisionerHost host) {
        return command.usage().tested()
                && host.trace().failures().stream()
                        .anyMatch(failure ->
                                failure.command().equals(command) && !failure.retried() && !failure.hasSingleAttempt());
    }
}
