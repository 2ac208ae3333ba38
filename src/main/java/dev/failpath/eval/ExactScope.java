package dev.failpath.eval;

import dev.failpath.eval.function.ScopeFiles;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

    @Override
    public @Nullable Value call(String function, List<Value> arguments, Span at) {
        return outer.call(function, arguments, at);
    }
}
