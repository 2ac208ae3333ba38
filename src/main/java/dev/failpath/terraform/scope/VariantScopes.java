package dev.failpath.terraform.scope;

import dev.failpath.eval.variant.Choices;
import dev.failpath.terraform.config.CallChain;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.function.Consumer;

/**
 * Keeps one scope for each call chain, which stands for whichever instance of the module the current variant picks.
 * Chains with a caller in common share the caller's scope, so its locals are evaluated once.
 */
public final class VariantScopes {
    private final Choices choices;
    private final Consumer<Path> onRead;
    private final IdentityHashMap<CallChain, ModuleScope> scopes = new IdentityHashMap<>();

    public VariantScopes(Choices choices, Consumer<Path> onRead) {
        this.choices = choices;
        this.onRead = onRead;
    }

    public ModuleScope of(CallChain chain) {
        ModuleScope scope = scopes.get(chain);
        if (scope == null) {
            scope = chain instanceof CallChain.Called called
                    ? ModuleScope.calledBy(InstanceScope.chosen(called.call(), of(called.caller())), called)
                    : ModuleScope.of(chain, choices, onRead).get(0);
            scopes.put(chain, scope);
        }
        return scope;
    }
}
