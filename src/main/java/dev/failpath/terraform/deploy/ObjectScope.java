package dev.failpath.terraform.deploy;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.value.Conversion;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Hole;
import dev.failpath.source.Limit;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.plan.ObjectAddress;
import dev.failpath.terraform.prior.StoredInstance;
import dev.failpath.terraform.scope.InstanceKey;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import dev.failpath.terraform.scope.ResourceAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A scope of one module instance in which its objects have values. What only an apply can tell is a hole that is marked
 * with {@link ReadsObject}, so the value of an argument shows which objects' replacement would change it.
 */
final class ObjectScope {
    private static final List<String> OF_TERRAFORM_DATA = List.of("id", "input", "output", "triggers_replace");

    private final ModuleInstance module;
    private final ModuleScope scope;
    private final BlockKeys keys;

    /**
     * Objects have the values that they come to rest with: those of the starting point, and an {@code output} that equals the
     * {@code input}. Otherwise they have only what every plan knows.
     */
    private final boolean isSettled;

    /**
     * Marks a value that is read from the object at an address, and that only an apply can tell.
     *
     * @param isOutput the value is unknown whenever the object changes, but comes out as before; otherwise it is new
     *     with each object
     */
    record ReadsObject(String address, boolean isOutput) implements Hole.Mark {}

    ObjectScope(ModuleInstance module, ModuleScope scope, boolean isSettled) {
        this.module = module;
        this.scope = scope.withObjects(this::valueOf);
        this.keys = new BlockKeys(scope);
        this.isSettled = isSettled;
    }

    ModuleScope scope() {
        return scope;
    }

    BlockKeys keys() {
        return keys;
    }

    /** The values of all the arguments in a body, including those of nested blocks. */
    static List<Value> valuesIn(Body body, Scope scope) {
        List<Value> values = new ArrayList<>();
        body.attributes().forEach(argument -> values.add(Evaluator.evaluate(argument.value(), scope)));
        body.blocks().forEach(block -> values.addAll(valuesIn(block.body(), scope)));
        return values;
    }

    private Body bodyOf(String address) {
        return Objects.requireNonNull(scope.module().declarations().get(address));
    }

    private @Nullable Value valueOf(String address) {
        if (!scope.module().declarations().containsKey(address)) {
            return null;
        }
        Set<String> all = module.keysOf(address);
        if (!InstanceScope.isRepeated(bodyOf(address))) {
            return all.isEmpty() ? new Value.Null() : instance(address, "");
        }
        return namespace(
                address,
                name -> module.keyNamed(address, name)
                        .map(key -> instance(address, key))
                        .orElse(null),
                () -> collection(address, all));
    }

    private Value collection(String address, Set<String> all) {
        Map<String, Value> instances = new LinkedHashMap<>();
        all.forEach(key -> instances.put(ObjectAddress.nameOf(key), Values.resolve(instance(address, key))));
        if (all.contains(InstanceKey.SYMBOLIC)) {
            return Values.unknownFrom(
                    module.prefix() + address, List.of(dependentUnknown(address + InstanceKey.SYMBOLIC, false)));
        }
        return bodyOf(address).attribute("count") != null
                ? Value.tuple(List.copyOf(instances.values()))
                : Value.object(instances);
    }

    private Value instance(String address, String key) {
        String name = address + key;
        AddressKind kind = AddressKind.of(address);
        if (kind == AddressKind.MODULE) {
            return module.callee(address, key)
                    .map(callee -> (isSettled ? callee.settled() : callee.planned()).outputs(name, this))
                    .orElse(Value.unknown(module.prefix() + name));
        }
        if (kind != AddressKind.RESOURCE) {
            return isSettled && module.stored().at(module.prefix() + name) != null
                    ? namespace(name, member -> attribute(address, key, member), () -> result(address, key))
                    : result(address, key);
        }
        Function<String, Value> attribute = member -> attribute(address, key, member);
        return namespace(
                name,
                attribute,
                () -> isTerraformData(address)
                        ? objectOf(OF_TERRAFORM_DATA, attribute)
                        : dependentUnknown(name, false));
    }

    /** The result of a data source or an ephemeral resource, which follows from its arguments. */
    private Value result(String address, String key) {
        return scope.memoized(
                address + key + " as read",
                () -> Values.unknownFrom(
                        module.prefix() + address + key, valuesIn(bodyOf(address), keys.scopeOf(address, key))));
    }

    Value attribute(String address, String key, String member) {
        return scope.memoized(address + key + "." + member, () -> {
            boolean isResource = AddressKind.of(address) == AddressKind.RESOURCE;
            Value configured = isResource
                    ? configured(address, key, member)
                    : Values.unknownFrom(module.prefix() + address + key + "." + member, List.of(result(address, key)));
            StoredInstance stored = isSettled ? module.stored().at(module.prefix() + address + key) : null;
            return stored == null
                    ? configured
                    : StoredValues.over(
                            stored.after(member, isResource && isConfigured(address, member)),
                            configured,
                            keys.placeOf(address));
        });
    }

    /** Whether the next apply takes an attribute from the configuration, whatever the state holds. */
    private boolean isConfigured(String address, String member) {
        Body body = bodyOf(address);
        return (isTerraformData(address) && member.equals("output"))
                || ((body.attribute(member) != null || isUnsetArgument(address, member))
                        && !Lifecycle.of(body).ignores(member));
    }

    private boolean isUnsetArgument(String address, String member) {
        String type = ResourceAttributes.typeOf(address);
        return bodyOf(address).attribute(member) == null
                && (type.equals("null_resource")
                        ? member.equals("triggers")
                        : isTerraformData(address) && (member.equals("input") || member.equals("triggers_replace")));
    }

    private Value configured(String address, String key, String member) {
        String name = address + key;
        Body body = bodyOf(address);
        if (member.equals("output") && isTerraformData(address)) {
            if (isSettled) {
                return attribute(address, key, "input");
            }
            Value input = Objects.requireNonNullElse(
                    ModuleScope.valueOf(body.value("input"), keys.scopeOf(address, key)), new Value.Null());
            return Values.unknownFrom(module.prefix() + name + ".output", List.of(dependentUnknown(name, true), input));
        }
        Block store = member.equals("store") && isTerraformData(address) ? body.block(member) : null;
        if (store != null) {
            List<Value> inputs = valuesIn(store.body(), keys.scopeOf(address, key));
            inputs.add(dependentUnknown(name, true));
            return Values.unknownFrom(module.prefix() + name + ".store", inputs);
        }
        // What the configuration sets is known at plan time, and the same for a new object.
        Expr argument = body.value(member);
        if (argument == null) {
            return isUnsetArgument(address, member) ? new Value.Null() : dependentUnknown(name, false);
        }
        Value known = ResourceAttributes.known(address, body, member, () -> keys.scopeOf(address, key));
        return known != null ? known : Conversion.undecided(Evaluator.evaluate(argument, keys.scopeOf(address, key)));
    }

    private static boolean isTerraformData(String address) {
        return ResourceAttributes.typeOf(address).equals("terraform_data");
    }

    private Value outputs(String name, ObjectScope caller) {
        Function<String, Value> output = member -> scope.memoized("output." + member, () -> {
            Body body = scope.module().declarations().get("output." + member);
            return body == null ? null : ModuleScope.valueOf(body.value("value"), scope);
        });
        List<String> names = scope.module().declarations().keySet().stream()
                .filter(address -> AddressKind.of(address) == AddressKind.OUTPUT)
                .map(address -> address.substring("output.".length()))
                .toList();
        return caller.namespace(name, output, () -> objectOf(names, output));
    }

    private static Value objectOf(List<String> names, Function<String, Value> member) {
        return Value.object(names.stream().collect(Collectors.toMap(name -> name, member)));
    }

    private Value dependentUnknown(String name, boolean isOutput) {
        String address = module.prefix() + name;
        return new Value.Unknown(new Hole(address, false, false, Set.of(new ReadsObject(address, isOutput))));
    }

    /** A namespace whose members are evaluated one by one, because two modules may read each other's outputs without a cycle. */
    private Value namespace(String name, Function<String, @Nullable Value> member, Supplier<Value> all) {
        String address = module.prefix() + name;
        return new Value.Namespace(address, new Value.Members() {
            @Override
            public Value get(String key, Span usedAt) {
                Value found = member.apply(key);
                return found != null ? found : Values.unknownFrom(address + "[" + key + "]", List.of(whole()));
            }

            @Override
            public Value whole() {
                return scope.memoized(name, () -> {
                    try {
                        return all.get();
                    } catch (EvalException tooLarge) {
                        Limit limit = tooLarge.limit();
                        return limit == null ? null : new Value.Unknown(limit.hole(address));
                    }
                });
            }
        });
    }
}
