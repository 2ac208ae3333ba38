package dev.failpath.simulate.terraform;

import java.util.BitSet;

/**
 * What a run sets out to do. An instance in both {@code creates} and {@code destroys} is replaced.
 *
 * @param retriggered those that are replaced because a trigger has changed
 */
record Plan(BitSet creates, BitSet updates, BitSet destroys, BitSet retriggered) {
    static Plan empty() {
        return new Plan(new BitSet(), new BitSet(), new BitSet(), new BitSet());
    }

    boolean replaces(int instance) {
        return creates.get(instance) && destroys.get(instance);
    }
}
