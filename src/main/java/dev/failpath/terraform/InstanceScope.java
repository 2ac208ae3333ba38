package dev.failpath.terraform;

import dev.failpath.eval.Assumption;
import dev.failpath.eval.Element;
import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.ScopeFiles;
import dev.failpath.eval.Value;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One instance of a resource or module call: the module's names, and {@code count}, {@code each} and {@code self}. */
record InstanceScope(ModuleScope module, Map<String, Value> own) implements Scope {
    /** The first, the second and the rest are all that scripts tell apart by index. */
    private static final int MOST_COUNTED = 3;

    private static final int MOST_KEYED = 16;

    static boolean isRepeated(Body block) {
        return block.attribute("count") != null || block.attribute("for_each") != null;
    }

    /** With no instances there is still a symbolic one: a block that is switched off today is switched on some day. */
    static List<InstanceScope> allOf(Body block, ModuleScope module) {
        Expr count = block.value("count");
        Expr forEach = block.value("for_each");
        List<Map<String, Value>> instances = List.of();
        if (count != null && Evaluator.evaluate(count, module) instanceof Value.Num number) {
            int many = number.value()
                    .min(BigDecimal.valueOf(MOST_COUNTED))
                    .max(BigDecimal.ZERO)
                    .intValue();
            instances = IntStream.range(0, many)
                    .mapToObj(index -> Map.<String, Value>of("count", Value.object(Map.of("index", Value.of(index)))))
                    .toList();
        } else if (forEach != null) {
            Value collection = Evaluator.evaluate(forEach, module);
            if (collection instanceof Value.Obj || (collection instanceof Value.Seq set && set.isSet())) {
                instances = Element.allOf(collection, forEach.span()).stream()
                        .limit(MOST_KEYED)
                        .map(element -> Map.of("each", each(element)))
                        .toList();
            }
        }
        return instances.isEmpty()
                ? List.of(symbolic(module))
                : instances.stream().map(own -> new InstanceScope(module, own)).toList();
    }

    /** The instance with that index or key, or the symbolic one if that is not known. */
    static InstanceScope withKey(String key, Body block, ModuleScope module, Span at) {
        if (block.attribute("count") != null && key.matches("\\d{1,9}")) {
            return new InstanceScope(
                    module, Map.of("count", Value.object(Map.of("index", Value.of(Long.parseLong(key))))));
        }
        return allOf(block, module).stream()
                .filter(instance -> instance.own.get("each") instanceof Value.Namespace each
                        && each.members().get("key", at) instanceof Value.Str name
                        && name.text().show().equals(key))
                .findFirst()
                .orElse(symbolic(module));
    }

    static InstanceScope symbolic(ModuleScope module) {
        return new InstanceScope(module, Map.of("count", Value.unknown("count"), "each", Value.unknown("each")));
    }

    static Value each(Element element) {
        return new Value.Namespace("each", (name, at) -> name.equals("key") ? element.key() : element.value());
    }

    /** A create step that runs again does so for a new object, whose computed attributes are new too. */
    InstanceScope withSelf(Resource resource, boolean atDestroy) {
        Map<String, Value> attributes = new HashMap<>();
        Map<String, Value> names = new HashMap<>(own);
        names.put(
                "self",
                new Value.Namespace(
                        "self",
                        (name, at) -> attributes.computeIfAbsent(name, unused -> {
                            Value known = Attributes.known(resource.address(), resource.body(), name, () -> this);
                            boolean varies = !atDestroy && resource.body().attribute(name) == null;
                            return known != null
                                    ? known
                                    : new Value.Unknown(new Hole(
                                            "self." + name, Attributes.isSecret(resource.address(), name), varies));
                        })));
        return new InstanceScope(module, names);
    }

    @Override
    public Value root(String name) {
        Value value = own.get(name);
        return value != null ? value : module.root(name);
    }

    @Override
    public ScopeFiles files() {
        return module.files();
    }

    @Override
    public Assumption assumption() {
        return module.assumption();
    }
}
