package dev.failpath.terraform;

import dev.failpath.eval.Choices;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.function.Consumer;

/**
 * One scope for each placement, which stands for whichever instance of the module the current variant picks. Placements
 * under one caller share its scope, so its locals are evaluated once.
 */
final class ChosenScopes {
    private final Choices choices;
    private final Consumer<Path> onRead;
    private final IdentityHashMap<Placement, ModuleScope> scopes = new IdentityHashMap<>();

    ChosenScopes(Choices choices, Consumer<Path> onRead) {
        this.choices = choices;
        this.onRead = onRead;
    }

    ModuleScope of(Placement placement) {
        ModuleScope scope = scopes.get(placement);
        if (scope == null) {
            scope = placement instanceof Placement.Called called
                    ? ModuleScope.calledBy(InstanceScope.chosen(called.call(), of(called.caller())), called)
                    : ModuleScope.of(placement, choices, onRead).get(0);
            scopes.put(placement, scope);
        }
        return scope;
    }
}
