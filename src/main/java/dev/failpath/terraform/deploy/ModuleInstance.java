package dev.failpath.terraform.deploy;

import dev.failpath.eval.value.Ordering;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Reference;
import dev.failpath.source.Lazy;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.plan.ObjectAddress;
import dev.failpath.terraform.plan.PlanFile;
import dev.failpath.terraform.prior.StoredInstances;
import dev.failpath.terraform.scope.InstanceKey;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One instance of a module in a deployment: the instances of its blocks, and the scopes in which it is evaluated. */
final class ModuleInstance {
    private final ModuleNode moduleNode;
    private final String prefix;
    private final StoredInstances stored;
    private final ObjectScope planned;
    private final ObjectScope settled;
    private final ScriptScope scripts;
    private final Map<String, Set<String>> keys = new HashMap<>();
    private final Map<String, Optional<ModuleInstance>> callees = new HashMap<>();
    private final Supplier<Map<String, Block>> actions = new Lazy<>(this::findActions);

    /** The scopes of one module instance, before its objects have values in them. */
    private record Scopes(ModuleScope planned, ModuleScope settled, ModuleScope forScripts, ModuleScope fromFiles) {}

    private ModuleInstance(ModuleNode moduleNode, String prefix, StoredInstances stored, Scopes scopes) {
        this.moduleNode = moduleNode;
        this.prefix = prefix;
        this.stored = stored;
        this.planned = new ObjectScope(this, scopes.planned(), false);
        this.settled = new ObjectScope(this, scopes.settled(), true);
        this.scripts = new ScriptScope(this, scopes.forScripts(), scopes.fromFiles());
    }

    static ModuleInstance root(ModuleNode moduleNode, StoredInstances stored) {
        Function<Assumption, ModuleScope> scope = assumption ->
                ModuleScope.of(moduleNode.chain(), assumption, path -> {}).get(0);
        Scopes scopes = new Scopes(
                scope.apply(Assumption.NONE),
                scope.apply(Assumption.NONE),
                scope.apply(Assumption.CONDITIONS_HOLD),
                scope.apply(Assumption.CONDITIONS_HOLD));
        PlanFile plan = stored.start().plan();
        if (plan != null) {
            PlanVariables.of(plan, scopes.fromFiles())
                    .forEach((name, value) -> Stream.of(scopes.planned(), scopes.settled(), scopes.forScripts())
                            .forEach(each -> each.memoized("var." + name, () -> value)));
        }
        return new ModuleInstance(moduleNode, "", stored, scopes);
    }

    ModuleNode moduleNode() {
        return moduleNode;
    }

    String prefix() {
        return prefix;
    }

    StoredInstances stored() {
        return stored;
    }

    /** The scope that tells which objects an argument reads. */
    ObjectScope planned() {
        return planned;
    }

    /** The scope that tells which value an argument comes to. */
    ObjectScope settled() {
        return settled;
    }

    /** The scope that knows most of the values. Without a starting point the two know the same, and one is enough. */
    ObjectScope values() {
        return stored.start().isNone() ? planned : settled;
    }

    ScriptScope scripts() {
        return scripts;
    }

    /** The keys of a block's instances, as in an address. A plan decides them, and a state stands in for unknown ones. */
    Set<String> keysOf(String address) {
        Set<String> known = keys.get(address);
        if (known == null) {
            known = findKeys(address);
            keys.put(address, known);
        }
        return known;
    }

    private Set<String> findKeys(String address) {
        Set<String> found = stored.keysOf(prefix + address);
        if (stored.plansKeys() && (!found.isEmpty() || AddressKind.of(address) == AddressKind.RESOURCE)) {
            return sorted(found);
        }
        Set<String> evaluated = values().keys().of(address).keySet();
        if (!evaluated.contains(InstanceKey.SYMBOLIC)) {
            return evaluated;
        }
        boolean isCounted =
                Objects.requireNonNull(moduleNode.module().declarations().get(address))
                                .attribute("count")
                        != null;
        List<String> fitting = found.stream()
                .filter(key -> !key.isEmpty() && key.startsWith("[\"") != isCounted)
                .toList();
        boolean hasNone = stored.start().plan() != null && AddressKind.of(address) != AddressKind.DATA;
        return fitting.isEmpty() && !hasNone ? evaluated : sorted(fitting);
    }

    /** Sorts keys as Terraform does: {@code [2]} comes before {@code [10]}. */
    private static Set<String> sorted(Collection<String> keys) {
        return keys.stream()
                .sorted(Comparator.comparingInt((String key) -> key.startsWith("[\"") ? 0 : key.length())
                        .thenComparing(ObjectAddress::nameOf, Ordering.STRINGS))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The key of the instance that an index or a key selects, if the block has it. */
    Optional<String> keyNamed(String address, String name) {
        return Stream.of("[" + name + "]", Reference.keySuffix(name), InstanceKey.SYMBOLIC)
                .filter(keysOf(address)::contains)
                .findFirst();
    }

    /** The instance of a called module. Any key is taken, since a state may hold instances that the call no longer has. */
    Optional<ModuleInstance> callee(String address, String key) {
        if (!callees.containsKey(address + key)) {
            callees.put(address + key, moduleNode.callee(address).map(inner -> {
                CallChain.Called called = (CallChain.Called) inner.chain();
                return new ModuleInstance(
                        inner,
                        prefix + address + key + ".",
                        stored,
                        new Scopes(
                                ModuleScope.calledBy(planned.keys().scopeOf(address, key), called),
                                ModuleScope.calledBy(settled.keys().scopeOf(address, key), called),
                                ModuleScope.calledBy(scripts.scopeOf(address, key), called),
                                ModuleScope.calledBy(scripts.fromFiles(address, key), called)));
            }));
        }
        return Objects.requireNonNull(callees.get(address + key));
    }

    /** The first block of the action at an address, or null if the module has none. */
    @Nullable
    Block actionAt(String address) {
        return actions.get().get(address);
    }

    private Map<String, Block> findActions() {
        Map<String, Block> found = new HashMap<>();
        moduleNode.module().topLevel().stream()
                .filter(block -> block.type().equals("action"))
                .forEach(block -> found.putIfAbsent("action." + String.join(".", block.labels()), block));
        return found;
    }
}
