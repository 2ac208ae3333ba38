package dev.failpath.terraform.deploy;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.value.Conversion;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Hole;
import dev.failpath.source.Limit;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.scope.InstanceKey;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import dev.failpath.terraform.scope.ResourceAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a module in a deployment. Its objects evaluate to holes that are marked with {@link ReadsObject}, so
 * the value of an argument shows which objects' replacement would change it.
 */
final class ModuleInstance {
    private final ModuleNode moduleNode;
    private final String prefix;
    private final ModuleScope exact;
    private final ModuleScope forScripts;
    private final Map<String, List<InstanceKey>> keys = new HashMap<>();
    private final Map<String, Optional<ModuleInstance>> callees = new HashMap<>();

    /**
     * Marks a value that is read from the object at an address, and that only an apply can tell.
     *
     * @param isOutput the value is unknown whenever the object changes, but comes out as before; otherwise it is new
     *     with each object
     */
    record ReadsObject(String address, boolean isOutput) implements Hole.Mark {}

    private ModuleInstance(ModuleNode moduleNode, String prefix, ModuleScope exact, ModuleScope forScripts) {
        this.moduleNode = moduleNode;
        this.prefix = prefix;
        this.exact = exact.withObjects(this::valueOf);
        this.forScripts = forScripts;
    }

    static ModuleInstance root(ModuleNode moduleNode) {
        return new ModuleInstance(
                moduleNode,
                "",
                ModuleScope.of(moduleNode.chain(), Assumption.NONE, path -> {}).get(0),
                ModuleScope.of(moduleNode.chain(), Assumption.CONDITIONS_HOLD, path -> {})
                        .get(0));
    }

    ModuleNode moduleNode() {
        return moduleNode;
    }

    String prefix() {
        return prefix;
    }

    InstanceScope scopeOf(InstanceKey key) {
        return new InstanceScope(exact, key.names());
    }

    /**
     * The scope in which scripts are evaluated. An unknown condition holds in it, so that the script behind the
     * condition can be read.
     */
    InstanceScope scriptScopeOf(InstanceKey key) {
        return new InstanceScope(forScripts, key.names());
    }

    List<InstanceKey> keysOf(String address) {
        List<InstanceKey> known = keys.get(address);
        if (known == null) {
            // A count that depends on its own block is a cycle, which is reported elsewhere.
            keys.put(address, List.of());
            known = InstanceKey.allOf(bodyOf(address), exact);
            keys.put(address, known);
        }
        return known;
    }

    Optional<ModuleInstance> callee(String address, InstanceKey key) {
        return callees.computeIfAbsent(
                address + key.suffix(),
                call -> moduleNode.callee(address).map(inner -> {
                    CallChain.Called called = (CallChain.Called) inner.chain();
                    return new ModuleInstance(
                            inner,
                            prefix + call + ".",
                            ModuleScope.calledBy(scopeOf(key), called),
                            ModuleScope.calledBy(scriptScopeOf(key), called));
                }));
    }

    /** The values of all the arguments in a body, including those of nested blocks. */
    static List<Value> valuesIn(Body body, Scope scope) {
        List<Value> values = new ArrayList<>();
        body.attributes().forEach(argument -> values.add(Evaluator.evaluate(argument.value(), scope)));
        body.blocks().forEach(block -> values.addAll(valuesIn(block.body(), scope)));
        return values;
    }

    private Body bodyOf(String address) {
        return Objects.requireNonNull(moduleNode.module().declarations().get(address));
    }

    private @Nullable Value valueOf(String address) {
        if (!moduleNode.module().declarations().containsKey(address)) {
            return null;
        }
        List<InstanceKey> all = keysOf(address);
        if (!InstanceScope.isRepeated(bodyOf(address))) {
            return all.isEmpty() ? new Value.Null() : instance(address, all.get(0));
        }
        return namespace(
                address,
                name -> all.stream()
                        .filter(key -> key.name().equals(name) || key.isSymbolic())
                        .findFirst()
                        .map(key -> instance(address, key))
                        .orElse(null),
                () -> collection(address, all));
    }

    private Value collection(String address, List<InstanceKey> all) {
        Map<String, Value> instances = new LinkedHashMap<>();
        all.forEach(key -> instances.put(key.name(), Values.resolve(instance(address, key))));
        if (!all.isEmpty() && all.get(0).isSymbolic()) {
            return Values.unknownFrom(
                    prefix + address, List.of(dependentUnknown(address + InstanceKey.SYMBOLIC, false)));
        }
        return bodyOf(address).attribute("count") != null
                ? Value.tuple(List.copyOf(instances.values()))
                : Value.object(instances);
    }

    private Value instance(String address, InstanceKey key) {
        String name = address + key.suffix();
        Body body = bodyOf(address);
        if (AddressKind.of(address) == AddressKind.MODULE) {
            return callee(address, key)
                    .map(callee -> callee.outputs(name, this))
                    .orElse(Value.unknown(prefix + name));
        }
        if (AddressKind.of(address) == AddressKind.DATA || AddressKind.of(address) == AddressKind.EPHEMERAL) {
            return exact.memoized(name, () -> Values.unknownFrom(prefix + name, valuesIn(body, scopeOf(key))));
        }
        boolean isTerraformData = ResourceAttributes.typeOf(address).equals("terraform_data");
        Function<String, Value> attribute = member -> exact.memoized(name + "." + member, () -> {
            if (member.equals("output") && isTerraformData) {
                Value input = Objects.requireNonNullElse(
                        ModuleScope.valueOf(body.value("input"), scopeOf(key)), new Value.Null());
                return Values.unknownFrom(prefix + name + ".output", List.of(dependentUnknown(name, true), input));
            }
            Block store = member.equals("store") && isTerraformData ? body.block(member) : null;
            if (store != null) {
                List<Value> inputs = valuesIn(store.body(), scopeOf(key));
                inputs.add(dependentUnknown(name, true));
                return Values.unknownFrom(prefix + name + ".store", inputs);
            }
            // What the configuration sets is known at plan time, and the same for a new object.
            Expr argument = body.value(member);
            if (argument == null) {
                return dependentUnknown(name, false);
            }
            Value known = ResourceAttributes.known(address, body, member, () -> scopeOf(key));
            return known != null ? known : Conversion.undecided(Evaluator.evaluate(argument, scopeOf(key)));
        });
        List<String> members = isTerraformData ? List.of("id", "input", "output", "triggers_replace") : List.of();
        return namespace(
                name,
                attribute,
                () -> members.isEmpty() ? dependentUnknown(name, false) : objectOf(members, attribute));
    }

    private Value outputs(String name, ModuleInstance caller) {
        Function<String, Value> output = member -> exact.memoized("output." + member, () -> {
            Body body = moduleNode.module().declarations().get("output." + member);
            return body == null ? null : ModuleScope.valueOf(body.value("value"), exact);
        });
        List<String> names = moduleNode.module().declarations().keySet().stream()
                .filter(address -> AddressKind.of(address) == AddressKind.OUTPUT)
                .map(address -> address.substring("output.".length()))
                .toList();
        return caller.namespace(name, output, () -> objectOf(names, output));
    }

    private static Value objectOf(List<String> names, Function<String, Value> member) {
        return Value.object(names.stream().collect(Collectors.toMap(name -> name, member)));
    }

    private Value dependentUnknown(String name, boolean isOutput) {
        return new Value.Unknown(
                new Hole(prefix + name, false, false, Set.of(new ReadsObject(prefix + name, isOutput))));
    }

    /**
     * A namespace whose members are evaluated one by one, because two modules may read each other's outputs without a
     * cycle.
     */
    private Value namespace(String name, Function<String, @Nullable Value> member, Supplier<Value> all) {
        return new Value.Namespace(prefix + name, new Value.Members() {
            @Override
            public Value get(String key, Span usedAt) {
                Value found = member.apply(key);
                return found != null ? found : Values.unknownFrom(prefix + name + "[" + key + "]", List.of(whole()));
            }

            @Override
            public Value whole() {
                return exact.memoized(name, () -> {
                    try {
                        return all.get();
                    } catch (EvalException tooLarge) {
                        Limit limit = tooLarge.limit();
                        return limit == null ? null : new Value.Unknown(limit.hole(prefix + name));
                    }
                });
            }
        });
    }
}
