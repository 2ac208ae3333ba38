package dev.failpath.flow;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pcollections.PMap;
import org.pcollections.PSet;
import org.pcollections.TreePMap;

/** Joins the collections of two paths. They mostly share one object, and then there is nothing to compare. */
@SuppressWarnings("ReferenceEquality")
final class Maps {
    private Maps() {}

    /** Settles a key whose values differ. Null stands for no value. */
    interface Joiner<K, V> {
        @Nullable
        V join(K key, @Nullable V mine, @Nullable V theirs);
    }

    static <K, V> PMap<K, V> join(PMap<K, V> mine, PMap<K, V> theirs, Joiner<K, V> joiner) {
        PMap<K, V> joined = mine;
        for (K key : differing(mine, theirs)) {
            joined = with(joined, key, joiner.join(key, mine.get(key), theirs.get(key)));
        }
        return joined;
    }

    /** Sorted maps are walked side by side, which needs no lookups. */
    static <K extends Comparable<K>, V> List<K> differingInOrder(TreePMap<K, V> mine, TreePMap<K, V> theirs) {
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

    static <K, V> List<K> differing(PMap<K, V> mine, PMap<K, V> theirs) {
        List<K> keys = new ArrayList<>();
        if (mine != theirs) {
            int shared = 0;
            for (Map.Entry<K, V> entry : mine.entrySet()) {
                V other = theirs.get(entry.getKey());
                shared += other == null ? 0 : 1;
                if (!entry.getValue().equals(other)) {
                    keys.add(entry.getKey());
                }
            }
            if (shared < theirs.size()) {
                for (Map.Entry<K, V> entry : theirs.entrySet()) {
                    if (!mine.containsKey(entry.getKey())) {
                        keys.add(entry.getKey());
                    }
                }
            }
        }
        return keys;
    }

    static <E> PSet<E> union(PSet<E> mine, PSet<E> theirs) {
        return mine == theirs ? mine : mine.plusAll(theirs);
    }

    static <K, V> PMap<K, V> with(PMap<K, V> map, K key, @Nullable V value) {
        return value == null ? map.minus(key) : map.plus(key, value);
    }
}
