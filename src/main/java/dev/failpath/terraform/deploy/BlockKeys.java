package dev.failpath.terraform.deploy;

import dev.failpath.eval.value.Value;
import dev.failpath.hcl.Body;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.plan.ObjectAddress;
import dev.failpath.terraform.scope.InstanceKey;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The instance keys of a module's blocks, with {@code count} and {@code each} as one scope evaluates them. */
final class BlockKeys {
    private final ModuleScope scope;
    private final Map<String, Map<String, InstanceKey>> evaluated = new HashMap<>();

    BlockKeys(ModuleScope scope) {
        this.scope = scope;
    }

    /** The keys that the configuration gives a block, by their suffixes. */
    Map<String, InstanceKey> of(String address) {
        Map<String, InstanceKey> known = evaluated.get(address);
        if (known == null) {
            // A count that depends on its own block is a cycle, which is reported elsewhere.
            evaluated.put(address, Map.of());
            Body body = scope.module().declarations().get(address);
            known = new LinkedHashMap<>();
            for (InstanceKey key : body == null ? List.<InstanceKey>of() : InstanceKey.allOf(body, scope)) {
                known.put(key.suffix(), key);
            }
            evaluated.put(address, known);
        }
        return known;
    }

    /** The key with a suffix. If the configuration does not give it, {@code each.value} is unknown. */
    InstanceKey withSuffix(String address, String suffix) {
        InstanceKey known = suffix.isEmpty()
                ? new InstanceKey("", "", Map.of())
                : of(address).get(suffix);
        if (known != null) {
            return known;
        }
        String name = ObjectAddress.nameOf(suffix);
        if (suffix.equals(InstanceKey.SYMBOLIC)) {
            return new InstanceKey(suffix, name, InstanceScope.symbolic(scope).own());
        }
        if (!suffix.startsWith("[\"")) {
            return new InstanceKey(
                    suffix, name, Map.of("count", Value.object(Map.of("index", Value.of(Long.parseLong(name))))));
        }
        Value key = new Value.Str(Text.of(name, placeOf(address)));
        return new InstanceKey(
                suffix, name, Map.of("each", Value.object(Map.of("key", key, "value", Value.unknown("each.value")))));
    }

    InstanceScope scopeOf(String address, String suffix) {
        return new InstanceScope(scope, withSuffix(address, suffix).names());
    }

    /** An empty span in a block, for text that a plan or a state gives it. */
    Span placeOf(String address) {
        Body body = scope.module().declarations().get(address);
        if (body == null || body.attributes().isEmpty()) {
            return Span.ofFile(scope.module().folder());
        }
        Span first = body.attributes().get(0).nameSpan();
        return new Span(first.file(), first.start(), first.start());
    }
}
