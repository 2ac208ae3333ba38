package dev.failpath.simulate.terraform;

import java.util.BitSet;

/**
 * The changes that a run plans, as sets of instance indexes. An instance in both {@code creates} and {@code destroys}
 * is replaced.
 *
 * @param retriggered the instances that are replaced because a trigger has changed with some other object
 */
record Plan(BitSet creates, BitSet updates, BitSet destroys, BitSet retriggered) {
    static Plan empty() {
        return new Plan(new BitSet(), new BitSet(), new BitSet(), new BitSet());
    }

    boolean replaces(int instance) {
        return creates.get(instance) && destroys.get(instance);
    }
}
