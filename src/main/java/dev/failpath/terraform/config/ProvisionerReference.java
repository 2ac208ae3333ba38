package dev.failpath.terraform.config;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Reference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reference in a provisioner or a connection.
 *
 * @param provisioner null if the reference is in the resource's own connection
 */
public record ProvisionerReference(
        Reference reference, Resource resource, @Nullable Provisioner provisioner) {
    /** All the references that are evaluated when some provisioner of the resource runs. */
    public static List<ProvisionerReference> allIn(Resource resource) {
        List<ProvisionerReference> uses = new ArrayList<>();
        Block shared = resource.connection();
        if (shared != null) {
            uses.addAll(in(
                    shared.body().attributes().stream()
                            .filter(argument -> !resource.isOverriddenEverywhere(argument))
                            .toList(),
                    resource,
                    null));
        }
        for (Provisioner provisioner : resource.provisioners()) {
            uses.addAll(in(provisioner.arguments(), resource, provisioner));
            uses.addAll(in(provisioner.connection(), resource, provisioner));
        }
        return uses;
    }

    public static List<ProvisionerReference> inSharedConnection(Resource resource) {
        return in(resource.connection(), resource, null);
    }

    public static List<ProvisionerReference> in(
            @Nullable Block block, Resource resource, @Nullable Provisioner provisioner) {
        return block == null ? List.of() : in(block.body().attributes(), resource, provisioner);
    }

    public static List<ProvisionerReference> in(
            List<Attribute> arguments, Resource resource, @Nullable Provisioner provisioner) {
        return arguments.stream()
                .flatMap(argument -> Reference.in(argument.value()).stream())
                .map(reference -> new ProvisionerReference(reference, resource, provisioner))
                .toList();
    }

    /** Whether the reference is evaluated while the object is destroyed. */
    public boolean atDestroy() {
        return provisioner == null ? resource.hasDestroyProvisioner() : provisioner.atDestroy();
    }

    /** For a reference at destroy time, the provisioners that evaluate it. */
    public List<Provisioner> cleanups() {
        return provisioner != null ? List.of(provisioner) : resource.cleanups();
    }

    /** The reference with dots between its names, up to the first computed key: {@code self.triggers.host}. */
    public String name() {
        return String.join(".", reference.names());
    }

    /**
     * Whether the reference is a lone name such as {@code HOME}, which is most likely a shell variable that was not
     * escaped.
     */
    public boolean isBareName() {
        return reference.names().size() == 1
                && !List.of("self", "count", "each", "var", "local").contains(reference.root());
    }
}
