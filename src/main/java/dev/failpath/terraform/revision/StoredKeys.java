package dev.failpath.terraform.revision;

import dev.failpath.hcl.Reference;
import dev.failpath.terraform.config.ProvisionerReference;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.plan.StoredValue;
import java.util.List;

/** Compares the keys that a resource's cleanups read from {@code self} with those that a stored object has. */
public final class StoredKeys {
    private StoredKeys() {}

    /** Returns the references of a resource's cleanups that fail without their key, such as {@code self.triggers.zone}. */
    public static List<ProvisionerReference> neededBy(Resource resource) {
        return !Resource.isProvisionerContainer(resource.type())
                ? List.of()
                : ProvisionerReference.allIn(resource).stream()
                        .filter(use -> use.atDestroy()
                                && use.reference().guard() == Reference.Guard.NONE
                                && use.reference().names().size() > 2
                                && use.reference().root().equals("self"))
                        .toList();
    }

    public static String keyOf(ProvisionerReference use) {
        return use.reference().names().get(2);
    }

    /** Whether an object's attributes are known to lack the key. An attribute that was not kept proves nothing. */
    public static boolean lacks(StoredValue attributes, ProvisionerReference use) {
        String attribute = use.reference().names().get(1);
        StoredValue stored = attributes.get(attribute);
        return (stored == StoredValue.Absent.NULL && attributes.keys().contains(attribute))
                || (stored instanceof StoredValue.Members map && !map.members().containsKey(keyOf(use)));
    }
}
