package dev.failpath.terraform.revision;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.ReferenceIndex;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.DependencyGraph.Node;
import dev.failpath.terraform.revision.ValueSource.ObjectAttribute;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the machines that a provisioner connects to, or whose address a {@code local-exec} is given. */
final class StepTargets {
    /** The way from an address to its machine is short: a public IP, a network interface, the machine. */
    private static final int MOST_ADDRESSES = 8;

    private final ValueSources values;
    private final Map<Node, List<Node>> behindAddress = new HashMap<>();

    /**
     * A machine that a step works on.
     *
     * @param machine a resource, or the call of a module that is not in the project
     * @param address the argument that leads to it
     */
    record Target(Node machine, Span address) {}

    StepTargets(ValueSources values) {
        this.values = values;
    }

    List<Target> of(Node holder, Resource resource, Provisioner step) {
        boolean isLocal = step.type().equals(Provisioner.LOCAL_EXEC);
        Stream<Expr> arguments = isLocal
                ? step.arguments().stream().map(Attribute::value)
                : Stream.ofNullable(resource.connectionArgument(step, "host"));
        return arguments
                .flatMap(argument -> attributesIn(argument, holder)
                        .filter(attribute -> !isLocal || ProviderData.isAddressAttribute(attribute.name()))
                        .flatMap(attribute -> attribute.object().kind() == AddressKind.MODULE && !isLocal
                                ? Stream.of(attribute.object())
                                : machinesAt(attribute).stream())
                        .map(machine -> new Target(machine, argument.span())))
                .toList();
    }

    private Stream<ObjectAttribute> attributesIn(Expr expression, Node block) {
        return values.of(expression, block).stream()
                .filter(ObjectAttribute.class::isInstance)
                .map(ObjectAttribute.class::cast);
    }

    private List<Node> machinesAt(ObjectAttribute attribute) {
        if (attribute.isMachine()) {
            return List.of(attribute.object());
        }
        return leadsToMachine(attribute)
                ? behindAddress.computeIfAbsent(attribute.object(), this::machineBehind)
                : List.of();
    }

    /** Whether the object is an address, or a data source that looks a machine up. */
    private static boolean leadsToMachine(ObjectAttribute attribute) {
        return ProviderData.isAddressType(attribute.type()) || ProviderData.isMachineType(attribute.type());
    }

    /**
     * The one machine that an address is attached to, if there is just one. The reference may go either way: an
     * {@code aws_eip} names its instance, and an Azure machine names its network interface.
     */
    private List<Node> machineBehind(Node address) {
        List<Node> addresses = new ArrayList<>(List.of(address));
        Set<Node> machines = new LinkedHashSet<>();
        for (int next = 0; next < addresses.size() && machines.isEmpty(); next++) {
            for (ObjectAttribute neighbour : neighboursOf(addresses.get(next))) {
                if (neighbour.isMachine()) {
                    machines.add(neighbour.object());
                } else if (leadsToMachine(neighbour)
                        && addresses.size() < MOST_ADDRESSES
                        && !addresses.contains(neighbour.object())) {
                    addresses.add(neighbour.object());
                }
            }
        }
        return machines.size() == 1 ? List.copyOf(machines) : List.of();
    }

    /** What an address names, and what takes it by its id. A machine that only reads the address is another's client. */
    private List<ObjectAttribute> neighboursOf(Node address) {
        ModuleNode module = address.moduleNode();
        List<ObjectAttribute> neighbours = new ArrayList<>();
        Triggers.causesOf(address, false)
                .forEach(argument -> attributesIn(argument, address).forEach(neighbours::add));
        for (ReferenceIndex.Link link : module.module().references().get().to(address.address())) {
            Node user = new Node(module, link.referrer());
            user.resource()
                    .map(resource ->
                            new ObjectAttribute(user, "", resource.block().header()))
                    .filter(found -> !found.isMachine()
                            || link.member().equals("id")
                            || link.argument().startsWith("network"))
                    .ifPresent(neighbours::add);
        }
        return neighbours;
    }
}
