package dev.failpath.terraform.plan;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a plan does to one object of a managed resource.
 *
 * @param deposedKey null for the instance's current object
 * @param reason the {@code action_reason}, such as {@code replace_because_tainted}, or empty
 * @param previousAddress where the object is moved from, if it is
 * @param isTainted the object is tainted before the apply
 * @param replacePaths the attributes that force the replacement, each as its steps: {@code [triggers, host]}
 * @param before an object with the attributes that were kept, or null for a create
 * @param after the same after the apply, with its unknown parts; null for a delete or a forget
 * @param sensitive the attributes that are marked sensitive as a whole, so that even their keys are secret
 */
public record ResourceChange(
        ObjectAddress address,
        @Nullable String deposedKey,
        List<Action> actions,
        String reason,
        @Nullable ObjectAddress previousAddress,
        boolean isImporting,
        boolean isTainted,
        List<List<String>> replacePaths,
        StoredValue before,
        StoredValue after,
        Set<String> sensitive) {
    /** One of a change's actions. A change that does nothing has none. */
    public enum Action {
        CREATE,
        UPDATE,
        DELETE,
        FORGET
    }

    public boolean creates() {
        return actions.contains(Action.CREATE);
    }

    public boolean updates() {
        return actions.contains(Action.UPDATE);
    }

    public boolean deletes() {
        return actions.contains(Action.DELETE);
    }

    public boolean forgets() {
        return actions.contains(Action.FORGET);
    }

    public boolean replaces() {
        return creates() && (deletes() || forgets());
    }

    /** Whether this is a replacement under {@code create_before_destroy}, which may be inherited. */
    public boolean createsFirst() {
        return replaces() && actions.get(0) == Action.CREATE;
    }

    /** Whether an attribute gets another value, or one that is not known yet. */
    public boolean changes(String attribute) {
        return !before.get(attribute).equals(after.get(attribute));
    }

    /** The keys of a map attribute that are added, dropped, changed or unknown, sorted. */
    public List<String> changedKeys(String attribute) {
        StoredValue old = before.get(attribute);
        StoredValue planned = after.get(attribute);
        return Stream.concat(old.keys().stream(), planned.keys().stream())
                .distinct()
                .filter(key -> !old.get(key).equals(planned.get(key)))
                .sorted()
                .toList();
    }

    ResourceChange asTainted() {
        return new ResourceChange(
                address,
                deposedKey,
                actions,
                reason,
                previousAddress,
                isImporting,
                true,
                replacePaths,
                before,
                after,
                sensitive);
    }
}
