package dev.failpath.terraform.scope;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Unknowns;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.terraform.config.BootSite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the attribute {@code rendered} of a {@code cloudinit_config}, which counts as an encoding of its parts. What
 * it encodes is an object with {@code gzip}, {@code base64_encode}, and the arguments of each part under {@code parts}.
 */
public final class CloudInitConfig {
    /** The function of its {@link ValueOrigin.Encoded}. */
    public static final String ENCODING = "cloudinit_config";

    private CloudInitConfig() {}

    static boolean isType(String type) {
        return type.equals("cloudinit_config") || type.equals("template_cloudinit_config");
    }

    static @Nullable Value rendered(Body body, Scope scope) {
        List<Block> blocks = BootSite.blocksOf(body, "part");
        if (!scope.assumption().skipsEncoding() || blocks.isEmpty()) {
            return null;
        }
        try {
            List<Value> parts = new ArrayList<>();
            for (Block block : blocks) {
                NestedBlocks.scopesOf(block, scope)
                        .forEach(inner -> parts.add(Value.object(argumentsOf(BootSite.contentOf(block), inner))));
            }
            Map<String, Value> members = new HashMap<>(Map.of("parts", Value.tuple(parts)));
            for (String flag : List.of("gzip", "base64_encode")) {
                Value given = ModuleScope.valueOf(body.value(flag), scope);
                members.put(flag, given == null || given instanceof Value.Null ? Value.of(true) : given);
            }
            return Unknowns.encoded(
                    ENCODING, Value.object(members), blocks.get(0).header());
        } catch (EvalException tooLarge) {
            return null;
        }
    }

    private static Map<String, Value> argumentsOf(Body part, Scope scope) {
        Map<String, Value> arguments = new HashMap<>();
        for (Attribute argument : part.attributes()) {
            Value value = Evaluator.evaluate(argument.value(), scope);
            arguments.put(
                    argument.name(),
                    value instanceof Value.Unknown
                            ? new Value.Str(
                                    Values.toText(value, argument.value().span()))
                            : value);
        }
        return arguments;
    }
}
