package dev.failpath.terraform.validate;

import dev.failpath.hcl.Reference;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.ProvisionerReference;
import dev.failpath.terraform.config.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the references that are not allowed at destroy time. The engine's check is syntactic, and so is this. */
public final class DestroyReferences {
    private DestroyReferences() {}

    /**
     * The references that the engine rejects when it loads the module. The engine looks at each block as written,
     * before overrides.
     */
    public static List<ProvisionerReference> rejectedAtLoad(ModuleConfig module) {
        List<ProvisionerReference> uses = new ArrayList<>();
        for (Resource resource : module.resourcesAsWritten()) {
            if (resource.hasDestroyProvisioner() && !resource.isRemoved()) {
                uses.addAll(ProvisionerReference.inSharedConnection(resource));
            }
            for (Provisioner provisioner : resource.provisioners()) {
                if (provisioner.atDestroy()) {
                    uses.addAll(ProvisionerReference.in(provisioner.directArguments(), resource, provisioner));
                    uses.addAll(ProvisionerReference.in(provisioner.connection(), resource, provisioner));
                }
            }
        }
        return uses.stream().filter(use -> isForbidden(use, module.engine())).toList();
    }

    /**
     * The references that pass the engine's check and fail at destroy: in a {@code _} block, in a connection that an
     * override brings under a destroy provisioner, and in the connection of a {@code removed} block.
     */
    public static List<ProvisionerReference> failingAtDestroy(ModuleConfig module) {
        Set<Span> reported = rejectedAtLoad(module).stream()
                .map(use -> use.reference().span())
                .collect(Collectors.toSet());
        return module.resources().stream()
                .flatMap(resource -> ProvisionerReference.allIn(resource).stream())
                .filter(use -> isForbidden(use, module.engine())
                        && !reported.contains(use.reference().span()))
                .filter(use ->
                        use.provisioner() != null || !use.resource().isRemoved() || module.engine() == Engine.TERRAFORM)
                .toList();
    }

    static boolean isForbidden(ProvisionerReference use, Engine engine) {
        Reference reference = use.reference();
        boolean allowed =
                switch (reference.root()) {
                    case "self", "path", "terraform" -> true;
                    case "tofu" -> engine == Engine.OPENTOFU;
                    case "count" -> reference.member().equals("index");
                    case "each" -> reference.member().equals("key");
                    default -> false;
                };
        return !allowed && use.atDestroy();
    }
}
