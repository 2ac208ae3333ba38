package dev.failpath.flow.state;

import java.util.EnumSet;
import java.util.Set;

/** Adds or removes a member of an enum set without changing the original. */
final class EnumSets {
    private EnumSets() {}

    static <E extends Enum<E>> Set<E> with(Set<E> set, E member, boolean on) {
        if (set.contains(member) == on) {
            return set;
        }
        Set<E> changed = set.isEmpty() ? EnumSet.of(member) : EnumSet.copyOf(set);
        if (on) {
            changed.add(member);
        } else {
            changed.remove(member);
        }
        return changed;
    }
}
