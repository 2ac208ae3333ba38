package dev.failpath.terraform.scope;

import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Body;
import dev.failpath.source.Hole;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Evaluates all the instances of a template at once, as {@code join("\n", data.template_file.commands[*].rendered)} needs. */
final class RenderedInstances {
    private RenderedInstances() {}

    /** Null unless user data is being read, the block renders a text, and its instances are known. */
    static @Nullable Value of(String address, Body body, ModuleScope module) {
        String type = ResourceAttributes.typeOf(address).replaceFirst("^data\\.", "");
        if (!module.assumption().skipsEncoding() || !(type.equals("template_file") || CloudInitConfig.isType(type))) {
            return null;
        }
        Value repetition = ModuleScope.valueOf(InstanceScope.repetitionOf(body), module);
        InstanceExpansion expansion = module.expansionOf(body);
        if (repetition == null
                || (expansion.size() == 0 && !Values.isKnown(repetition))
                || expansion.size() > InstanceExpansion.MOST_INSTANCES) {
            return null;
        }
        Value all = module.memoized(address + "[*]", () -> {
            try {
                if (body.attribute("count") != null) {
                    return Value.tuple(IntStream.range(0, expansion.size())
                            .mapToObj(index -> instance(address, String.valueOf(index), body, module))
                            .toList());
                }
                Map<String, Value> byKey = new HashMap<>();
                expansion.positions().keySet().forEach(key -> byKey.put(key, instance(address, key, body, module)));
                return Value.object(byKey);
            } catch (EvalException tooLarge) {
                return null;
            }
        });
        return all instanceof Value.Unknown ? null : all;
    }

    private static Value instance(String address, String key, Body body, ModuleScope module) {
        Value rendered =
                ResourceAttributes.known(address, body, "rendered", () -> InstanceScope.withKey(key, body, module));
        Hole unknown =
                ModuleScope.computed(address + ".rendered", module.localHole(address + "[" + key + "].rendered"));
        return Value.object(Map.of("rendered", rendered != null ? rendered : new Value.Unknown(unknown)));
    }
}
