package dev.failpath.eval;

import dev.failpath.eval.function.ScopeFiles;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.variant.Assumption;

/** The names of another scope, with no assumption about unknown conditions. */
record ExactScope(Scope outer) implements Scope {
    @Override
    public Value root(String name) {
        return outer.root(name);
    }

    @Override
    public ScopeFiles files() {
        return outer.files();
    }

    @Override
    public Assumption assumption() {
        return Assumption.NONE;
    }
}
