package dev.failpath.eval;

import dev.failpath.source.SourceFile;

/** What an expression can see. The methods throw {@link EvalException} where they have no answer. */
public interface Scope {
    /** The value of a root name such as {@code var}, {@code self} or a resource type. */
    Value root(String name);

    SourceFile readFile(String path);

    boolean fileExists(String path);

    Assumption assumption();
}
