package dev.failpath.terraform.revision;

import dev.failpath.source.Span;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.ProvisionerReference;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.plan.ObjectAddress;
import dev.failpath.terraform.plan.PlanFile;
import dev.failpath.terraform.plan.ResourceChange;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds what a plan does to the cleanups of its configuration, where only the stored objects show it. */
public final class PlannedCleanups {

    private final ModuleNode root;
    private final Map<String, List<ResourceChange>> byBlock = new LinkedHashMap<>();
    private final TriggeredCleanups triggered;

    /** One surprise, for the objects of one block that it holds for. */
    public sealed interface Effect {
        Resource resource();

        List<ObjectAddress> objects();
    }

    /**
     * A cleanup that runs although nothing that its resource is built on goes away.
     *
     * @param cause the trigger that has changed, or the {@code count} or {@code for_each}
     * @param isNewKey the object is destroyed because its key is gone
     */
    public record Triggered(Resource resource, List<ObjectAddress> objects, Span cause, boolean isNewKey, Target target)
            implements Effect {}

    /** What becomes of the thing that a cleanup works on, going by the values that it reads. */
    public enum Target {
        /** No object is known to have these values after the apply. */
        GIVEN_UP,
        /** The object's replacement has the same values. */
        KEPT,
        /** An object with another key has them. */
        MOVED
    }

    public record Skipped(Resource resource, List<ObjectAddress> objects, SkipReason reason) implements Effect {}

    /**
     * A reference of a cleanup to a key that stored objects lack.
     *
     * @param runsNow the plan runs the cleanup on such an object
     */
    public record LacksKey(ProvisionerReference use, List<ObjectAddress> objects, String key, boolean runsNow)
            implements Effect {
        @Override
        public Resource resource() {
            return use.resource();
        }
    }

    public enum SkipReason {
        TAINTED,
        DEPOSED,
        CREATES_FIRST,
        FORGOTTEN
    }

    public PlannedCleanups(ModuleNode root, PlanFile plan) {
        this.root = root;
        for (ResourceChange change : plan.changes()) {
            byBlock.computeIfAbsent(change.address().path(), unused -> new ArrayList<>())
                    .add(change);
        }
        triggered = new TriggeredCleanups(plan);
    }

    public List<Effect> all() {
        List<Effect> effects = new ArrayList<>();
        byBlock.values()
                .forEach(changes -> resourceOf(changes.get(0).address())
                        .filter(Resource::hasDestroyProvisioner)
                        .ifPresent(resource -> {
                            effects.addAll(skipped(resource, changes));
                            effects.addAll(triggered.of(resource, changes));
                            effects.addAll(lackingKeys(resource, changes));
                        }));
        return effects;
    }

    /** A {@code removed} block of the root module may stand for a resource of any module. */
    private Optional<Resource> resourceOf(ObjectAddress address) {
        Optional<ModuleNode> module = Optional.of(root);
        for (ObjectAddress call : address.calls()) {
            module = module.flatMap(caller -> caller.callee(call.resource()));
        }
        return module.flatMap(own -> new DependencyGraph.Node(own, address.resource()).resource())
                .or(() -> root.module().resources().stream()
                        .filter(block -> block.isRemoved() && block.address().equals(address.path()))
                        .findFirst());
    }

    private static List<Skipped> skipped(Resource resource, List<ResourceChange> changes) {
        Map<SkipReason, List<ObjectAddress>> byReason = new EnumMap<>(SkipReason.class);
        for (ResourceChange change : changes) {
            skipReasonOf(change)
                    .ifPresent(reason -> byReason.computeIfAbsent(reason, unused -> new ArrayList<>())
                            .add(change.address()));
        }
        return byReason.entrySet().stream()
                .map(each -> new Skipped(resource, each.getValue(), each.getKey()))
                .toList();
    }

    private static Optional<SkipReason> skipReasonOf(ResourceChange change) {
        if (change.forgets()) {
            return Optional.of(SkipReason.FORGOTTEN);
        }
        return !change.deletes()
                ? Optional.empty()
                : change.deposedKey() != null
                        ? Optional.of(SkipReason.DEPOSED)
                        : change.isTainted()
                                ? Optional.of(SkipReason.TAINTED)
                                : Optional.of(SkipReason.CREATES_FIRST).filter(unused -> change.createsFirst());
    }

    static boolean runsCleanup(ResourceChange change) {
        return change.deletes() && skipReasonOf(change).isEmpty();
    }

    private static List<LacksKey> lackingKeys(Resource resource, List<ResourceChange> changes) {
        List<LacksKey> found = new ArrayList<>();
        for (ProvisionerReference use : StoredKeys.neededBy(resource)) {
            // An object that is created or updated gets the key from this apply.
            List<ResourceChange> lacking = changes.stream()
                    .filter(change -> (runsCleanup(change) || change.actions().isEmpty())
                            && StoredKeys.lacks(change.before(), use))
                    .toList();
            List<ResourceChange> due =
                    lacking.stream().filter(PlannedCleanups::runsCleanup).toList();
            if (!lacking.isEmpty()) {
                found.add(new LacksKey(
                        use,
                        (due.isEmpty() ? lacking : due)
                                .stream().map(ResourceChange::address).toList(),
                        StoredKeys.keyOf(use),
                        !due.isEmpty()));
            }
        }
        return found;
    }
}
