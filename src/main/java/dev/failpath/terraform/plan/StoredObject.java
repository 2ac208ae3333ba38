package dev.failpath.terraform.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One object in a state.
 *
 * @param deposedKey null for the instance's current object
 * @param dependencies the blocks that the object depended on when it was last written, directly or not, without keys
 * @param createsBeforeDestroy null if the file does not say, which only raw state does
 * @param attributes an object with the attributes that were kept
 */
public record StoredObject(
        ObjectAddress address,
        @Nullable String deposedKey,
        boolean isTainted,
        List<String> dependencies,
        @Nullable Boolean createsBeforeDestroy,
        StoredValue attributes) {}
