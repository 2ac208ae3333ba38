package dev.failpath.flow.machine;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pcollections.PSet;
import org.pcollections.TreePMap;

/**
 * Compares and joins the persistent collections of two paths. Two paths mostly share one collection, which makes that
 * free.
 */
@SuppressWarnings("ReferenceEquality")
public final class PersistentMaps {
    private PersistentMaps() {}

    /** Chooses the value for a key whose values differ. Null stands for no value. */
    public interface Joiner<K, V> {
        @Nullable
        V join(K key, @Nullable V mine, @Nullable V theirs);
    }

    public static <K extends Comparable<K>, V> TreePMap<K, V> join(
            TreePMap<K, V> mine, TreePMap<K, V> theirs, Joiner<K, V> joiner) {
        TreePMap<K, V> joined = mine;
        for (K key : differing(mine, theirs)) {
            joined = with(joined, key, joiner.join(key, mine.get(key), theirs.get(key)));
        }
        return joined;
    }

    /** Returns the keys whose values differ. It walks both sorted maps side by side, which needs no lookups. */
    public static <K extends Comparable<K>, V> List<K> differing(TreePMap<K, V> mine, TreePMap<K, V> theirs) {
        List<K> keys = new ArrayList<>();
        if (mine == theirs) {
            return keys;
        }
        Iterator<Map.Entry<K, V>> others = theirs.entrySet().iterator();
        Map.Entry<K, V> other = nextOf(others);
        for (Map.Entry<K, V> entry : mine.entrySet()) {
            K key = entry.getKey();
            for (;
                    other != null && other.getKey() != key && other.getKey().compareTo(key) < 0;
                    other = nextOf(others)) {
                keys.add(other.getKey());
            }
            if (other == null || !other.getKey().equals(key)) {
                keys.add(key);
                continue;
            }
            if (!entry.getValue().equals(other.getValue())) {
                keys.add(key);
            }
            other = nextOf(others);
        }
        for (; other != null; other = nextOf(others)) {
            keys.add(other.getKey());
        }
        return keys;
    }

    private static <E> @Nullable E nextOf(Iterator<E> rest) {
        return rest.hasNext() ? rest.next() : null;
    }

    public static <E> PSet<E> union(PSet<E> mine, PSet<E> theirs) {
        return mine == theirs ? mine : mine.plusAll(theirs);
    }

    public static <K, V> TreePMap<K, V> with(TreePMap<K, V> map, K key, @Nullable V value) {
        return value == null ? map.minus(key) : map.plus(key, value);
    }
}
