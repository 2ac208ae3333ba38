package dev.failpath.terraform.scope;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.function.ScopeFiles;
import dev.failpath.eval.value.Element;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Expr;
import java.util.List;

/** Expands the {@code dynamic} blocks of a resource. */
public final class NestedBlocks {
    private NestedBlocks() {}

    private record WithIterator(Scope outer, String name, Value iterator) implements Scope {
        @Override
        public Value root(String root) {
            return root.equals(name) ? iterator : outer.root(root);
        }

        @Override
        public ScopeFiles files() {
            return outer.files();
        }

        @Override
        public Assumption assumption() {
            return outer.assumption();
        }
    }

    /** Returns a scope for each block that this one stands for. An unknown {@code for_each} has one symbolic element. */
    public static List<Scope> scopesOf(Block block, Scope scope) {
        Expr forEach = block.type().equals("dynamic") ? block.body().value("for_each") : null;
        if (forEach == null) {
            return List.of(scope);
        }
        String given = Expr.keyword(block.body().value("iterator"));
        String name = given.isEmpty() ? String.join("", block.labels()) : given;
        Value collection = Evaluator.evaluate(forEach, scope);
        try {
            List<Element> elements = collection instanceof Value.Unknown unknown
                    ? List.of(Element.anyOf(unknown))
                    : Element.allOf(collection, forEach.span());
            return elements.stream()
                    .<Scope>map(element -> new WithIterator(scope, name, InstanceScope.each(element)))
                    .toList();
        } catch (EvalException noCollection) {
            return List.of(new WithIterator(scope, name, Values.unknownFrom(name, noCollection.limitHoles())));
        }
    }
}
