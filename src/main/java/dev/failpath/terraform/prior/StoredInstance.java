package dev.failpath.terraform.prior;

import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.plan.ObjectAddress;
import dev.failpath.terraform.plan.ResourceChange;
import dev.failpath.terraform.plan.StoredObject;
import dev.failpath.terraform.plan.StoredValue;
import dev.failpath.terraform.scope.ResourceAttributes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a starting point holds for one address.
 *
 * @param current null if there is no current object
 * @param change the plan's change to the current object, or the one that creates it
 * @param createsBeforeDestroy the flag of the current object, if it is known
 */
public record StoredInstance(
        ObjectAddress address,
        @Nullable StoredObject current,
        int deposed,
        @Nullable ResourceChange change,
        @Nullable Boolean createsBeforeDestroy,
        boolean isImported) {
    public static StoredInstance empty(ObjectAddress address) {
        return new StoredInstance(address, null, 0, null, null, false);
    }

    /** An object that exists, and of which only these attributes are known. */
    public StoredInstance withAttributes(StoredValue attributes, boolean imports) {
        return new StoredInstance(
                address,
                new StoredObject(address, null, false, List.of(), null, attributes),
                deposed,
                change,
                null,
                imports);
    }

    /** With the object that an {@code import} block brings. A {@code terraform_data} comes with only its id. */
    public StoredInstance withImport() {
        boolean isBare = Resource.isProvisionerContainer(ResourceAttributes.typeOf(address.resource()));
        return withAttributes(isBare ? StoredValue.Absent.NULL : StoredValue.Absent.UNKNOWN, true);
    }

    StoredInstance with(StoredObject object) {
        return object.deposedKey() == null
                ? new StoredInstance(address, object, deposed, change, object.createsBeforeDestroy(), isImported)
                : new StoredInstance(address, current, deposed + 1, change, createsBeforeDestroy, isImported);
    }

    StoredInstance with(ResourceChange planned, @Nullable Boolean storedFlag) {
        StoredObject object = current == null && planned.before() != StoredValue.Absent.NULL
                ? new StoredObject(address, null, planned.isTainted(), List.of(), null, planned.before())
                : current;
        return new StoredInstance(address, object, deposed, planned, storedFlag, planned.isImporting());
    }

    /** Whether the instance has an object once the plan is applied. */
    public boolean staysInPlan() {
        return change == null ? current != null : change.creates() || !(change.deletes() || change.forgets());
    }

    /** The attributes that the current object has before the run. */
    public StoredValue before() {
        return current == null ? StoredValue.Absent.UNKNOWN : current.attributes();
    }

    /**
     * An attribute's value after the next apply, as far as the starting point tells. Unless a plan keeps the object, it
     * tells only of what the configuration leaves alone.
     */
    public StoredValue after(String attribute, boolean isConfigured) {
        StoredValue all =
                change != null && staysInPlan() ? change.after() : isConfigured ? StoredValue.Absent.UNKNOWN : before();
        return all instanceof StoredValue.Members known
                ? known.members().getOrDefault(attribute, StoredValue.Absent.UNKNOWN)
                : StoredValue.Absent.UNKNOWN;
    }

    /** A plan takes {@code create_before_destroy} from the configuration, and so only an orphan has it from the state. */
    public PriorObject asPrior(PriorObject.Drift drift, boolean isOrphan) {
        Boolean createsFirst = isOrphan ? createsBeforeDestroy : null;
        if (change != null && change.replaces()) {
            createsFirst = change.createsFirst();
        }
        return new PriorObject(
                current != null,
                current != null && current.isTainted(),
                isImported,
                deposed,
                createsFirst,
                current == null ? List.of() : current.dependencies(),
                drift,
                null,
                change == null ? List.of() : change.actions());
    }
}
