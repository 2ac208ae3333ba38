package dev.failpath.eval;

import dev.failpath.eval.function.ScopeFiles;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names and files that an expression can read, and the assumption under which it is evaluated. */
public interface Scope {
    /** The value of a root name such as {@code var}, {@code self} or a resource type. */
    Value root(String name);

    ScopeFiles files();

    Assumption assumption();

    /** Calls a function that a format other than Terraform's adds, such as {@code get_env}. Null for any other name. */
    default @Nullable Value call(String function, List<Value> arguments, Span at) {
        return null;
    }
}
