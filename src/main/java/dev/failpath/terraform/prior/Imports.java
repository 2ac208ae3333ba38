package dev.failpath.terraform.prior;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.terraform.scope.InstanceKey;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the instances that the {@code import} blocks of a root module name. */
public final class Imports {
    private Imports() {}

    /** Returns their addresses, with {@code [*]} for a key that is not known. */
    public static Set<String> in(ModuleScope root) {
        Set<String> addresses = new HashSet<>();
        for (Block block : root.module().topLevel()) {
            if (block.type().equals("import")
                    && block.body().value("to") instanceof Expr.Traversal target
                    && target.base() instanceof Expr.Variable first) {
                for (InstanceKey key : InstanceKey.allOf(block.body(), root)) {
                    Scope scope = new InstanceScope(root, key.names());
                    addresses.add(target.traversers().stream()
                            .map(traverser -> stepOf(traverser, scope))
                            .collect(Collectors.joining("", first.name(), "")));
                }
            }
        }
        return addresses;
    }

    private static String stepOf(Expr.Traverser traverser, Scope scope) {
        if (traverser instanceof Expr.Member member) {
            return "." + member.name();
        }
        Value key = traverser instanceof Expr.Index index ? Evaluator.evaluate(index.key(), scope) : null;
        if (key == null || !Values.isPrimitive(key) || !Values.isKnown(key)) {
            return InstanceKey.SYMBOLIC;
        }
        String name = Values.toKnownString(key);
        return key instanceof Value.Num ? "[" + name + "]" : Reference.keySuffix(name);
    }
}
