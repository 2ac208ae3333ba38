package dev.failpath.eval;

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
