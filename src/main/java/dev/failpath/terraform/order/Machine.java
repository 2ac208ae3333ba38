package dev.failpath.terraform.order;

import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.provision.ConnectionTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The machine that a step runs on. Equal machines are surely the same one.
 *
 * @param login the user whose home folder a relative path starts in
 */
record Machine(Identity host, Identity login) {
    static final Machine LOCAL = new Machine(Identity.NONE, Identity.NONE);

    /** Returns empty for a connection with no host, which could lead anywhere. */
    static Optional<Machine> of(BlockInstance instance, Resource resource, Provisioner provisioner) {
        if (provisioner.type().equals(Provisioner.LOCAL_EXEC)) {
            return Optional.of(LOCAL);
        }
        Text host = instance.textOf(resource.connectionArgument(provisioner, "host"));
        if (host == null || host.isEmpty()) {
            return Optional.empty();
        }
        ConnectionTarget target = ConnectionTarget.of(resource, provisioner, instance.scope());
        ConnectionTarget.Owner owner = target.owner();
        List<Hole> holes = new ArrayList<>(host.holes());
        for (String argument : List.of("port", "bastion_host")) {
            Stream.ofNullable(instance.textOf(resource.connectionArgument(provisioner, argument)))
                    .forEach(text -> holes.addAll(text.holes()));
        }
        // The target names the resource in place of `self`, so that other resources of the module can lead there too.
        holes.replaceAll(hole -> owner != null && Identity.readsSelf(hole) ? Hole.named(owner.address()) : hole);
        String address = owner != null && owner.isKeySure() ? owner.address() + " " + owner.key() : target.address();
        Text user = instance.textOf(resource.connectionArgument(provisioner, "user"));
        return Optional.of(new Machine(
                Identity.ofName(address + " " + target.route(), holes, instance),
                user == null ? Identity.NONE : Identity.ofName(user.show(), user.holes(), instance)));
    }

    /** The machine whoever logs in. */
    Machine forAnyUser() {
        return new Machine(host, Identity.NONE);
    }
}
