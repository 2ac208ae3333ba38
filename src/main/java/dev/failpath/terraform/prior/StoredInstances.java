package dev.failpath.terraform.prior;

import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.plan.ObjectAddress;
import dev.failpath.terraform.plan.PlanFile;
import dev.failpath.terraform.plan.ResourceChange;
import dev.failpath.terraform.plan.StateFile;
import dev.failpath.terraform.plan.StoredObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects of a starting point, by the addresses that they have after all moves. */
public final class StoredInstances {
    private final StartingPoint start;
    private final boolean plansKeys;
    private final Map<String, StoredInstance> byAddress = new LinkedHashMap<>();
    private final NavigableMap<String, List<StoredInstance>> managedByPath = new TreeMap<>();
    private final Map<String, String> moves = new LinkedHashMap<>();

    /** The keys of each block in each module instance, such as {@code module.a[0].aws_instance.web}. */
    private final Map<String, Set<String>> keys = new HashMap<>();

    /** {@code earlier} is the state that a clean deployment of the starting point's revision leaves, if it has one. */
    public StoredInstances(StartingPoint start, @Nullable StateFile earlier, Moves movedBlocks) {
        this.start = start;
        this.plansKeys = start.plan() != null && !start.plansDestroy();
        PlanFile plan = start.plan();
        StateFile state = start.state() != null ? start.state() : earlier;
        if (plan != null) {
            addPlan(plan, start.state());
        } else if (state != null) {
            addState(state, movedBlocks);
        }
        byAddress.values().forEach(this::index);
    }

    private void addPlan(PlanFile plan, @Nullable StateFile raw) {
        Map<ObjectAddress, Boolean> flags = new HashMap<>();
        for (StoredObject object : raw == null ? List.<StoredObject>of() : raw.objects()) {
            if (object.deposedKey() == null && object.createsBeforeDestroy() != null) {
                flags.put(object.address(), object.createsBeforeDestroy());
            }
        }
        plan.priorState().objects().forEach(object -> update(object.address(), stored -> stored.with(object)));
        for (ResourceChange change : plan.changes()) {
            ObjectAddress previous = Objects.requireNonNullElse(change.previousAddress(), change.address());
            if (change.deposedKey() == null) {
                update(change.address(), stored -> stored.with(change, flags.get(previous)));
            }
            noteMove(previous, change.address());
        }
    }

    /** Terraform leaves an object where it is if another one holds the address that it should move to. */
    private void addState(StateFile state, Moves movedBlocks) {
        Map<ObjectAddress, ObjectAddress> targets = new HashMap<>();
        state.objects().forEach(object -> targets.computeIfAbsent(object.address(), movedBlocks::destinationOf));
        for (StoredObject object : state.objects()) {
            ObjectAddress target = Objects.requireNonNull(targets.get(object.address()));
            ObjectAddress address = target.equals(targets.get(target)) ? object.address() : target;
            update(address, stored -> stored.with(object));
            noteMove(object.address(), address);
        }
    }

    private void update(ObjectAddress address, UnaryOperator<StoredInstance> change) {
        byAddress.compute(
                address.toString(),
                (unused, known) -> change.apply(known == null ? StoredInstance.empty(address) : known));
    }

    private void noteMove(ObjectAddress from, ObjectAddress to) {
        if (!from.equals(to)) {
            moves.put(from.toString(), to.toString());
        }
    }

    private void index(StoredInstance stored) {
        ObjectAddress address = stored.address();
        if (AddressKind.of(address.resource()) != AddressKind.DATA) {
            managedByPath
                    .computeIfAbsent(address.path(), unused -> new ArrayList<>())
                    .add(stored);
        }
        if (!plansKeys || stored.staysInPlan()) {
            Stream.concat(address.calls().stream(), Stream.of(address))
                    .forEach(step -> keys.computeIfAbsent(
                                    step.module() + step.resource(), unused -> new LinkedHashSet<>())
                            .add(step.key()));
        }
    }

    public StartingPoint start() {
        return start;
    }

    /** Whether a plan says which instances the configuration has. A destroy plan does not. */
    public boolean plansKeys() {
        return plansKeys;
    }

    /** Whether the objects were worked out from an earlier revision, and not read from a file. */
    public boolean isFromRevision() {
        return start.revision() != null && start.plan() == null && start.state() == null;
    }

    public Map<String, String> moves() {
        return moves;
    }

    public @Nullable StoredInstance at(String address) {
        return byAddress.get(address);
    }

    /** The keys of a block's objects, as in an address. With {@link #plansKeys}, those that the plan drops are left out. */
    public Set<String> keysOf(String block) {
        return keys.getOrDefault(block, Set.of());
    }

    /** The objects of the resource with a path, or all those in the module call with that path. */
    public List<StoredInstance> under(String path) {
        return Stream.concat(
                        Stream.ofNullable(managedByPath.get(path)),
                        managedByPath.subMap(path + ".", path + "/").values().stream())
                .flatMap(List::stream)
                .toList();
    }

    /** The objects of all managed resources, grouped by their blocks. */
    public Collection<List<StoredInstance>> blocks() {
        return managedByPath.values();
    }
}
