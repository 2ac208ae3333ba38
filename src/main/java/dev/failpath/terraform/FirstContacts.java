package dev.failpath.terraform;

import dev.failpath.command.Service;
import dev.failpath.flow.Invocation;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the commands that are the first to talk to a service, such as a cluster, that the same apply has just made. */
record FirstContacts(List<Outcomes> steps, List<Site> sites, Dependencies dependencies) {
    Outcomes.@Nullable FirstContact in(Outcomes step) {
        Invocation command = firstClient(step).orElse(null);
        Service service = command == null ? null : command.behaviour().service();
        if (command == null || service == null || step.resource().isRemoved()) {
            return null;
        }
        String address = step.resource().address();
        for (Site site : sites) {
            List<Dependencies.Node> upstream = dependencies.upstreamOf(new Dependencies.Node(site, address));
            boolean reached = isReachedBy(address, step.provisioner().index())
                    || upstream.stream()
                            .anyMatch(node -> service.isUsedBy(node.type())
                                    || (node.site().equals(site) && isReachedBy(node.address(), Integer.MAX_VALUE)));
            Optional<Dependencies.Node> maker = upstream.stream()
                    .filter(node -> !node.address().startsWith("data.") && service.isMadeBy(node.type()))
                    .findFirst();
            if (maker.isPresent() && !reached) {
                return new Outcomes.FirstContact(command, maker.get().address());
            }
        }
        return null;
    }

    private boolean isReachedBy(String address, int beforeIndex) {
        return steps.stream()
                .anyMatch(step -> step.resource().address().equals(address)
                        && step.provisioner().index() < beforeIndex
                        && firstClient(step).isPresent());
    }

    private static Optional<Invocation> firstClient(Outcomes step) {
        return step.trace().commands().stream()
                .filter(command -> command.behaviour().service() != null
                        && !step.provisioner().atDestroy())
                .findFirst();
    }
}
