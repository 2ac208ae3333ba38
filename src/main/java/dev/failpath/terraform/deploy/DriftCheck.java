package dev.failpath.terraform.deploy;

import dev.failpath.eval.Scope;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.plan.ResourceChange;
import dev.failpath.terraform.plan.StoredValue;
import dev.failpath.terraform.prior.PriorObject;
import dev.failpath.terraform.prior.StoredInstance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the stored object of one instance with its configuration. */
record DriftCheck(ModuleInstance module, Resource resource, String key) {
    /** {@code triggers} and {@code arguments} are what the instance reads of other objects. */
    PriorObject.Drift of(StoredInstance stored, Instance.Reads triggers, Instance.Reads arguments) {
        // A destroy plan deletes the object whatever its arguments are, so it tells no more of them than a state.
        ResourceChange change = module.stored().plansKeys() ? stored.change() : null;
        boolean isContainer = Resource.isProvisionerContainer(resource.type());
        if (stored.current() == null || (change != null && change.actions().isEmpty())) {
            return PriorObject.Drift.NONE;
        }
        if (change != null && !isContainer) {
            return asPlanned(change);
        }
        Set<String> changed = changedArguments(stored.before());
        // A change that is planned only since another object makes a value unknown may be gone from the next plan.
        PriorObject.Drift planned = change == null ? PriorObject.Drift.NONE : asPlanned(change);
        if ((changed.stream().anyMatch(ProviderData.triggerArguments()::contains)
                        && (change == null || change.replaces()))
                || (planned == PriorObject.Drift.NEEDS_REPLACEMENT && !changesAny(triggers))) {
            return PriorObject.Drift.NEEDS_REPLACEMENT;
        }
        return !changed.isEmpty() || (planned == PriorObject.Drift.NEEDS_UPDATE && !changesAny(arguments))
                ? PriorObject.Drift.NEEDS_UPDATE
                : PriorObject.Drift.NONE;
    }

    /** A replacement for {@code -replace}, {@code replace_triggered_by} or a taint says nothing of the arguments. */
    static PriorObject.Drift asPlanned(@Nullable ResourceChange change) {
        if (change != null && change.replaces()) {
            boolean isForced = !change.replacePaths().isEmpty()
                    || change.reason().isEmpty()
                    || change.reason().equals("replace_because_cannot_update");
            return isForced ? PriorObject.Drift.NEEDS_REPLACEMENT : PriorObject.Drift.NONE;
        }
        return change != null && change.updates() ? PriorObject.Drift.NEEDS_UPDATE : PriorObject.Drift.NONE;
    }

    /**
     * Returns the arguments and nested blocks with the values that they come to.
     *
     * @param moved gives the address that an object has now
     */
    StoredValue configured(UnaryOperator<String> moved) {
        Map<String, StoredValue> values = new HashMap<>();
        for (Attribute argument : resource.body().attributes()) {
            if (!InstanceFactory.META_ARGUMENTS.contains(argument.name())) {
                values.put(argument.name(), valueOf(argument.name(), moved));
            }
        }
        Scope scope = module.settled().keys().scopeOf(resource.address(), key);
        Map<String, List<StoredValue>> nested = new HashMap<>();
        for (Block block : resource.body().blocks()) {
            if (!InstanceFactory.META_ARGUMENTS.contains(block.type())) {
                ObjectScope.valuesIn(block.body(), scope)
                        .forEach(value -> nested.computeIfAbsent(block.type(), unused -> new ArrayList<>())
                                .add(StoredValues.of(value, moved)));
            }
        }
        nested.forEach((type, items) -> values.put(type, new StoredValue.Items(items)));
        return new StoredValue.Members(values);
    }

    private StoredValue valueOf(String argument, UnaryOperator<String> moved) {
        return StoredValues.of(module.settled().attribute(resource.address(), key, argument), moved);
    }

    /**
     * A provider may store an argument in another form than it is written, so of a real state only the triggers are
     * compared, and the {@code input} of a {@code terraform_data}.
     */
    private Set<String> changedArguments(StoredValue before) {
        boolean isFromRevision = module.stored().isFromRevision();
        StoredValue after = isFromRevision ? configured(UnaryOperator.identity()) : triggersAndInput(before);
        Set<String> names = new HashSet<>(after.keys());
        names.addAll(isFromRevision ? before.keys() : List.of());
        Lifecycle lifecycle = Lifecycle.of(resource.body());
        names.removeIf(name -> lifecycle.ignores(name)
                || !StoredValues.differ(
                        withoutIgnored(name, before.get(name), lifecycle),
                        withoutIgnored(name, after.get(name), lifecycle),
                        isFromRevision));
        return names;
    }

    private StoredValue triggersAndInput(StoredValue before) {
        List<String> names =
                switch (resource.type()) {
                    case "terraform_data" -> List.of("triggers_replace", "input");
                    case "null_resource" -> List.of("triggers");
                    default ->
                        ProviderData.triggerArguments().stream()
                                .filter(name -> resource.body().attribute(name) != null
                                        && before.keys().contains(name))
                                .toList();
                };
        return new StoredValue.Members(names.stream()
                .collect(Collectors.toMap(name -> name, name -> valueOf(name, UnaryOperator.identity()))));
    }

    private static StoredValue withoutIgnored(String argument, StoredValue value, Lifecycle lifecycle) {
        return value instanceof StoredValue.Members
                ? new StoredValue.Members(value.keys().stream()
                        .filter(name -> !lifecycle.ignores(argument, name))
                        .collect(Collectors.toMap(name -> name, value::get)))
                : value;
    }

    /** Whether the plan creates or updates any of the objects that some arguments read. */
    private boolean changesAny(Instance.Reads reads) {
        return Stream.concat(
                        reads.identities().stream().flatMap(this::changeAt).filter(ResourceChange::creates),
                        reads.outputs().stream().flatMap(this::changeAt))
                .anyMatch(change -> change.creates() || change.updates());
    }

    private Stream<ResourceChange> changeAt(String address) {
        StoredInstance stored = module.stored().at(address);
        return Stream.ofNullable(stored == null ? null : stored.change());
    }
}
