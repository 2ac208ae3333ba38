package dev.failpath.terraform.scope;

import dev.failpath.eval.variant.Assumption;
import dev.failpath.hcl.Body;
import dev.failpath.terraform.config.CallChain;

/** Tells whether {@code count} and {@code for_each} leave a block any instance. */
public final class InstancePresence {
    private InstancePresence() {}

    /** False if the block, or a call that leads to its module, is known to have no instances. */
    public static boolean mayExist(Body block, CallChain chain) {
        return (!(chain instanceof CallChain.Called called) || mayExist(called.call(), called.caller()))
                && ModuleScope.of(chain, Assumption.NONE, path -> {}).stream()
                        .anyMatch(scope -> !InstanceKey.allOf(block, scope).isEmpty());
    }
}
