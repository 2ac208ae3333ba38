package dev.failpath.terraform.scope;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.value.Element;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.terraform.config.Lifecycle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The key of one instance of a block.
 *
 * @param suffix as in an address: empty, {@code [0]}, {@code ["a"]}, or {@code [*]} for instances that are not known
 * @param name the index or the key itself
 * @param names the value of {@code count} or {@code each} in the instance
 */
public record InstanceKey(String suffix, String name, Map<String, Value> names) {
    public static final String SYMBOLIC = "[*]";
    public static final int MOST_INSTANCES = 2000;

    /** Whether this one instance stands for all the instances of a block, because they are unknown or too many. */
    public boolean isSymbolic() {
        return suffix.equals(SYMBOLIC);
    }

    public static List<InstanceKey> allOf(Body block, ModuleScope scope) {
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
        return off ? List.of() : List.of(new InstanceKey("", "", Map.of()));
    }

    private static List<InstanceKey> counted(double count, ModuleScope scope) {
        return count > MOST_INSTANCES
                ? symbolic(scope)
                : IntStream.range(0, (int) count)
                        .mapToObj(index -> new InstanceKey(
                                "[" + index + "]",
                                String.valueOf(index),
                                Map.of("count", Value.object(Map.of("index", Value.of(index))))))
                        .toList();
    }

    private static List<InstanceKey> keyed(List<Element> elements, ModuleScope scope) {
        List<InstanceKey> keys = new ArrayList<>();
        for (Element element : elements) {
            String name = Values.toKnownString(element.key());
            keys.add(new InstanceKey(Reference.keySuffix(name), name, Map.of("each", InstanceScope.each(element))));
        }
        return keys.size() > MOST_INSTANCES ? symbolic(scope) : keys;
    }

    private static List<InstanceKey> symbolic(ModuleScope scope) {
        return List.of(
                new InstanceKey(SYMBOLIC, "*", InstanceScope.symbolic(scope).own()));
    }
}
