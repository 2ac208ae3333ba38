package dev.failpath.terraform.scope;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.value.Element;
import dev.failpath.eval.value.Value;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Limit;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The instances that {@code count} or {@code for_each} gives a block. There are none where the argument is unknown.
 *
 * @param elements the elements of {@code for_each}, and empty for {@code count}
 * @param positions the position of each element, by its key
 */
record InstanceExpansion(int size, List<Element> elements, Map<String, Integer> positions) {
    static final int MOST_INSTANCES = 2000;
    static final Limit TOO_MANY = new Limit(
            "it depends on a block with more instances than the limit of " + MOST_INSTANCES,
            "The first " + MOST_INSTANCES + " were checked. If the others run the same commands, ignore this note.",
            Limit.Kind.VALUE);

    static final InstanceExpansion NONE = new InstanceExpansion(0, List.of(), Map.of());

    static InstanceExpansion of(Body block, ModuleScope module) {
        Expr count = block.value("count");
        if (count != null) {
            return new InstanceExpansion(sizeOf(Evaluator.evaluate(count, module)), List.of(), Map.of());
        }
        Expr forEach = block.value("for_each");
        Value collection = ModuleScope.valueOf(forEach, module);
        if (forEach == null
                || !(collection instanceof Value.Obj || (collection instanceof Value.Seq set && set.isSet()))) {
            return NONE;
        }
        List<Element> elements = Element.allOf(collection, forEach.span());
        Map<String, Integer> positions = new HashMap<>();
        for (int i = 0; i < elements.size(); i++) {
            if (elements.get(i).key() instanceof Value.Str key) {
                positions.putIfAbsent(key.text().show(), i);
            }
        }
        return new InstanceExpansion(elements.size(), elements, positions);
    }

    /**
     * The number that {@code count} is set to. Terraform converts {@code count = "3"}, which is what a variable of type
     * string gives.
     */
    private static int sizeOf(Value count) {
        BigDecimal number = count instanceof Value.Num known
                ? known.value()
                : count instanceof Value.Str string && string.text().chars().matches("\\d{1,18}")
                        ? new BigDecimal(string.text().chars())
                        : BigDecimal.ZERO;
        return number.min(BigDecimal.valueOf(Integer.MAX_VALUE))
                .max(BigDecimal.ZERO)
                .intValue();
    }

    /** The value of {@code count} or {@code each} in the instance at a position. */
    Map<String, Value> namesAt(int position) {
        return elements.isEmpty()
                ? Map.of("count", Value.object(Map.of("index", Value.of(position))))
                : Map.of("each", InstanceScope.each(elements.get(position)));
    }
}
