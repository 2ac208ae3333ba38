package dev.failpath.eval;

import dev.failpath.eval.function.ScopeFiles;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.variant.Assumption;

/** The names and files that an expression can read, and the assumption under which it is evaluated. */
public interface Scope {
    /** The value of a root name such as {@code var}, {@code self} or a resource type. */
    Value root(String name);

    ScopeFiles files();

    Assumption assumption();
}
