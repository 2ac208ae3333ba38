package dev.failpath.flow;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pcollections.PMap;

/** Joins the maps of two paths. */
final class Maps {
    private Maps() {}

    /** Settles a key whose values differ. Null stands for no value. */
    interface Joiner<K, V> {
        @Nullable
        V join(K key, @Nullable V mine, @Nullable V theirs);
    }

    // Paths mostly share one map object, and then there is nothing to compare.
    @SuppressWarnings("ReferenceEquality")
    static <K, V> PMap<K, V> join(PMap<K, V> mine, PMap<K, V> theirs, Joiner<K, V> joiner) {
        if (mine == theirs) {
            return mine;
        }
        PMap<K, V> joined = mine;
        for (Map.Entry<K, V> entry : mine.entrySet()) {
            V other = theirs.get(entry.getKey());
            if (!entry.getValue().equals(other)) {
                joined = with(joined, entry.getKey(), joiner.join(entry.getKey(), entry.getValue(), other));
            }
        }
        for (Map.Entry<K, V> entry : theirs.entrySet()) {
            if (!mine.containsKey(entry.getKey())) {
                joined = with(joined, entry.getKey(), joiner.join(entry.getKey(), null, entry.getValue()));
            }
        }
        return joined;
    }

    static <K, V> PMap<K, V> with(PMap<K, V> map, K key, @Nullable V value) {
        return value == null ? map.minus(key) : map.plus(key, value);
    }
}
