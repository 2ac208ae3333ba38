package dev.failpath.eval;

/** What an expression can see.  */
public interface Scope {
    /** The value of a root name such as {@code var}, {@code self} or a resource type. */
    Value root(String name);

    ScopeFiles files();

    Assumption assumption();
}
