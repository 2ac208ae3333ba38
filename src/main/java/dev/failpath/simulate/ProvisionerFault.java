package dev.failpath.simulate;

import dev.failpath.flow.Injection;
import dev.failpath.flow.Invocation;
import dev.failpath.terraform.Instance;
import dev.failpath.terraform.Provisioner;
import org.jspecify.annotations.Nullable;

/**
 * The one thing that goes wrong.
 *
 * @param instance its place in the deployment
 * @param command the command that fails; null if the provisioner fails as a whole, before it has done anything
 * @param times how many attempts fail in one run
 * @param lasts it is still there in the next run
 */
public record ProvisionerFault(
        int instance, Provisioner provisioner, @Nullable Invocation command, int times, boolean lasts) {
    Injection in(Instance owner) {
        return new Injection(
                owner.phase(provisioner.atDestroy()).indexOf(provisioner),
                command == null ? null : command.span(),
                times);
    }
}
