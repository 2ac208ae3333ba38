package dev.failpath.terraform;

import dev.failpath.eval.Element;
import dev.failpath.eval.EvalException;
import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Value;
import dev.failpath.eval.Values;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One instance of a block.
 *
 * @param step as in an address: empty, {@code [0]}, {@code ["a"]}, or {@code [*]} for instances that are not known
 * @param name the index or the key itself
 * @param names what {@code count} or {@code each} is in that instance
 */
record Key(String step, String name, Map<String, Value> names) {
    static final String SYMBOLIC = "[*]";
    static final int MOST_INSTANCES = 2000;

    static List<Key> allOf(Body block, ModuleScope scope) {
        Expr count = block.value("count");
        Expr forEach = block.value("for_each");
        try {
            if (count != null) {
                return counted(Values.toNumber(Evaluator.evaluate(count, scope)).doubleValue(), scope);
            }
            if (forEach != null) {
                return keyed(Element.allOf(Evaluator.evaluate(forEach, scope), forEach.span()), scope);
            }
        } catch (EvalException unknown) {
            return symbolic(scope);
        }
        // OpenTofu can switch a block off without a count.
        boolean off = Value.of(false)
                .equals(ModuleScope.valueOf(Lifecycle.of(block).body().value("enabled"), scope));
        return off ? List.of() : List.of(new Key("", "", Map.of()));
    }

    private static List<Key> counted(double count, ModuleScope scope) {
        return count > MOST_INSTANCES
                ? symbolic(scope)
                : IntStream.range(0, (int) count)
                        .mapToObj(index -> new Key(
                                "[" + index + "]",
                                String.valueOf(index),
                                Map.of("count", Value.object(Map.of("index", Value.of(index))))))
                        .toList();
    }

    private static List<Key> keyed(List<Element> elements, ModuleScope scope) {
        List<Key> keys = new ArrayList<>();
        for (Element element : elements) {
            String name = Values.toKnownString(element.key());
            keys.add(new Key(Reference.keyStep(name), name, Map.of("each", InstanceScope.each(element))));
        }
        return keys.size() > MOST_INSTANCES ? symbolic(scope) : keys;
    }

    private static List<Key> symbolic(ModuleScope scope) {
        return List.of(new Key(SYMBOLIC, "*", InstanceScope.symbolic(scope).own()));
    }
}
