package dev.failpath.terraform.revision;

import dev.failpath.hcl.Expr;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.config.ProvisionerReference;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.plan.ObjectAddress;
import dev.failpath.terraform.plan.PlanFile;
import dev.failpath.terraform.plan.ResourceChange;
import dev.failpath.terraform.plan.StoredValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the cleanups that a plan runs because a trigger or a key has changed, and tells whether they meet something that stays
 * in use. If {@code ["a", "b"]} becomes {@code ["b"]} under {@code count}, the cleanup of {@code b} runs too.
 */
final class TriggeredCleanups {
    private static final Set<String> KEY_REASONS = Set.of(
            "delete_because_each_key",
            "delete_because_count_index",
            "delete_because_wrong_repetition",
            "delete_because_no_module");

    private final Map<ObjectAddress, List<String>> dependencies = new HashMap<>();
    private final Set<String> shrinkingBlocks = new HashSet<>();

    private record Kind(Span cause, boolean isNewKey, PlannedCleanups.Target target) {
        boolean isInUse() {
            return target != PlannedCleanups.Target.GIVEN_UP;
        }
    }

    /** What a cleanup works on: the instance key if it reads that, and the values that it reads from {@code self}. */
    private record Operands(String key, List<StoredValue> values) {}

    TriggeredCleanups(PlanFile plan) {
        plan.changes().stream()
                .filter(change -> change.deletes() && change.deposedKey() == null)
                .forEach(change -> shrinkingBlocks.add(change.address().path()));
        plan.priorState().objects().forEach(object -> dependencies.put(object.address(), object.dependencies()));
    }

    /** A provider's resource takes its object with it, so its cleanup is due. One that only holds provisioners does not. */
    List<PlannedCleanups.Triggered> of(Resource resource, List<ResourceChange> changes) {
        if (!Resource.isProvisionerContainer(resource.type()) || resource.isRemoved()) {
            return List.of();
        }
        List<List<String>> reads = ProvisionerReference.allIn(resource).stream()
                .filter(use -> use.atDestroy()
                        && Set.of("self", "each", "count")
                                .contains(use.reference().root()))
                .map(use -> use.reference().names())
                .toList();
        Set<Operands> inUse = changes.stream()
                .filter(change -> change.after() != StoredValue.Absent.NULL)
                .map(change -> operandsOf(reads, change.address(), change.after()))
                .collect(Collectors.toSet());
        boolean gainsKey = changes.stream().anyMatch(change -> change.creates() && !change.replaces());
        Map<Kind, List<ObjectAddress>> byKind = new LinkedHashMap<>();
        for (ResourceChange change : changes) {
            Operands old = operandsOf(reads, change.address(), change.before());
            boolean isInUse = inUse.contains(old);
            PlannedCleanups.Target target = !isInUse
                    ? PlannedCleanups.Target.GIVEN_UP
                    : change.replaces() && old.equals(operandsOf(reads, change.address(), change.after()))
                            ? PlannedCleanups.Target.KEPT
                            : PlannedCleanups.Target.MOVED;
            // A block that only shrinks is meant to lose the object, unless its values have moved to another key.
            boolean isNewKey = KEY_REASONS.contains(change.reason()) && (gainsKey || (isInUse && !reads.isEmpty()));
            boolean isTriggered = change.replaces() && !change.reason().equals("replace_by_request");
            if (PlannedCleanups.runsCleanup(change) && (isNewKey || isTriggered) && !losesDependency(change)) {
                Span cause = isNewKey ? repetitionOf(resource) : triggerOf(resource, change);
                byKind.computeIfAbsent(new Kind(cause, isNewKey, target), unused -> new ArrayList<>())
                        .add(change.address());
            }
        }
        boolean harms = byKind.keySet().stream().anyMatch(Kind::isInUse);
        return byKind.entrySet().stream()
                .filter(each -> each.getKey().isInUse() || !harms)
                .map(each -> new PlannedCleanups.Triggered(
                        resource,
                        each.getValue(),
                        each.getKey().cause(),
                        each.getKey().isNewKey(),
                        each.getKey().target()))
                .toList();
    }

    private static Operands operandsOf(List<List<String>> reads, ObjectAddress address, StoredValue attributes) {
        return new Operands(
                reads.stream().allMatch(names -> names.get(0).equals("self")) ? "" : address.key(),
                reads.stream()
                        .filter(names -> names.get(0).equals("self"))
                        .map(names -> valueAt(names, attributes))
                        .toList());
    }

    /** The {@code output} of a {@code terraform_data} is unknown in a plan, and will be its {@code input}. */
    private static StoredValue valueAt(List<String> names, StoredValue attributes) {
        StoredValue value = attributes;
        for (int i = 1; i < names.size() && value instanceof StoredValue.Members; i++) {
            value = value.get(i == 1 && names.get(i).equals("output") ? "input" : names.get(i));
        }
        return value;
    }

    /** Whether the plan also deletes infrastructure that the object is built on, such as the machine that it has registered. */
    private boolean losesDependency(ResourceChange change) {
        return dependencies.getOrDefault(change.address(), List.of()).stream()
                .filter(shrinkingBlocks::contains)
                .flatMap(block -> ObjectAddress.parse(block).stream())
                .anyMatch(TriggeredCleanups::isInfrastructure);
    }

    private static boolean isInfrastructure(ObjectAddress block) {
        String type = block.resource().substring(0, block.resource().indexOf('.'));
        return Resource.isProvisionerContainer(type) || !ProviderData.isLocalType(type);
    }

    private static Span repetitionOf(Resource resource) {
        return Stream.of("for_each", "count")
                .flatMap(name -> Stream.ofNullable(resource.body().value(name)))
                .map(Expr::span)
                .findFirst()
                .orElse(resource.block().header());
    }

    /** Returns the first entry of the triggers that has changed, or else the whole argument that replaces the object. */
    private static Span triggerOf(Resource resource, ResourceChange change) {
        for (String argument : ProviderData.triggerArguments()) {
            Expr written = resource.body().value(argument);
            if (written != null && change.changes(argument)) {
                return PlanComparison.changedParts(written, change, argument)
                        .get(0)
                        .span();
            }
        }
        return Lifecycle.of(resource.body()).replaceTriggeredBy().stream()
                .map(Expr::span)
                .findFirst()
                .orElse(resource.block().header());
    }
}
