package dev.failpath.terraform.prior;

import dev.failpath.terraform.plan.ResourceChange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the state holds for an instance before the first run, and what a plan does to it.
 *
 * @param exists there is a current object, or one is imported
 * @param deposed the number of deposed objects
 * @param createsFirst {@code create_before_destroy} as the plan or the state has it; null where they do not say
 * @param dependencies the blocks that the object depended on when it was written, by their paths without keys
 * @param ifImported the drift of the object that an {@code import} block brings to any apply that finds none; null
 *     without such a block
 * @param planned the plan's actions; none without a plan
 */
public record PriorObject(
        boolean exists,
        boolean isTainted,
        boolean isImported,
        int deposed,
        @Nullable Boolean createsFirst,
        List<String> dependencies,
        Drift drift,
        @Nullable Drift ifImported,
        List<ResourceChange.Action> planned) {
    public PriorObject withImport(Drift imported) {
        return new PriorObject(
                exists, isTainted, isImported, deposed, createsFirst, dependencies, drift, imported, planned);
    }

    /** How the object differs from its configuration, so that every apply plans a change until one has made it. */
    public enum Drift {
        NONE,
        NEEDS_UPDATE,
        NEEDS_REPLACEMENT
    }
}
