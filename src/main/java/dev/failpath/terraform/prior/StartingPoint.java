package dev.failpath.terraform.prior;

import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.plan.PlanFile;
import dev.failpath.terraform.plan.StateFile;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the deployment before the first run. The objects come from the first of these that is given. The
 * others add what it lacks: raw state has the {@code create_before_destroy} of deleted objects, and an earlier revision
 * has the cleanups of deleted blocks.
 */
public record StartingPoint(
        @Nullable PlanFile plan,
        @Nullable StateFile state,
        @Nullable Revision revision) {
    /** Nothing is deployed yet. */
    public static final StartingPoint NONE = new StartingPoint(null, null, null);

    /** A root module as it was, and the means to load any folder as it was then. */
    public record Revision(CallChain.Root root, Function<Path, ModuleConfig> modules) {}

    public boolean isNone() {
        return plan == null && state == null && revision == null;
    }

    /** Whether the plan is that of {@code plan -destroy}. Only its deletes tell, since they alone carry no reason. */
    public boolean plansDestroy() {
        return plan != null
                && plan.changes().stream()
                        .allMatch(change -> !change.replaces() && (change.deletes() || change.forgets()))
                && plan.changes().stream()
                        .anyMatch(change ->
                                change.deposedKey() == null && change.reason().isEmpty());
    }
}
