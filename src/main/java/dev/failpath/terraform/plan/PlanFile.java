package dev.failpath.terraform.plan;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A plan, as {@code terraform show -json} prints it.
 *
 * @param changes one for each current and each deposed object of a managed resource, even if nothing happens to it
 * @param priorState the state before the apply, with moves and imports already made
 * @param variables the root module's variables, not yet converted to their types: {@code -var n=1} gives a string
 * @param resources the provisioners of every managed resource in the configuration, by {@link ObjectAddress#path};
 *     null if the plan was stripped of its configuration
 * @param isComplete false if Terraform says that it left changes out, as with {@code -target}
 */
public record PlanFile(
        List<ResourceChange> changes,
        StateFile priorState,
        Map<String, StoredValue> variables,
        @Nullable Map<String, List<PlannedProvisioner>> resources,
        boolean isComplete) {}
