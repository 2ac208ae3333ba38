package dev.failpath.terraform.scope;

import dev.failpath.eval.Scope;
import dev.failpath.eval.function.ScopeFiles;
import dev.failpath.eval.value.Element;
import dev.failpath.eval.value.Unknowns;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.ValueOrigin;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.eval.variant.Memo;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Resource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The scope of one instance of a resource or module call: the module's names, and {@code count}, {@code each} and
 * {@code self}.
 */
public record InstanceScope(ModuleScope module, Map<String, Value> own) implements Scope {
    private static final Set<String> OWN_NAMES = Set.of("count", "each", "self");

    /** The instances of one block in one module, from which a variant picks one. */
    private record BlockInstances(ModuleScope module, Span argument) implements Assumption.Alternatives {}

    public static boolean isRepeated(Body block) {
        return block.attribute("count") != null || block.attribute("for_each") != null;
    }

    /** Whether the expression may have another value in each instance. */
    public static boolean dependsOnInstance(Expr expression) {
        return Reference.in(expression).stream().anyMatch(reference -> OWN_NAMES.contains(reference.root()));
    }

    /**
     * A scope for each instance of a block. A block with no instances gets a symbolic one, because a block that is
     * switched off today is switched on some day.
     */
    public static List<InstanceScope> allOf(Body block, ModuleScope module) {
        InstanceExpansion expansion = module.expansionOf(block);
        return expansion.size() == 0
                ? List.of(symbolic(module))
                : IntStream.range(0, withinLimit(expansion, module))
                        .mapToObj(position -> new InstanceScope(module, expansion.namesAt(position)))
                        .toList();
    }

    /**
     * A scope for whichever instance the current variant picks. The pick happens when {@code count} or {@code each} is
     * first read, so a script that reads neither has one variant, however many instances run it.
     */
    public static InstanceScope chosen(Body block, ModuleScope module) {
        Expr argument = repetitionOf(block);
        if (argument == null) {
            return symbolic(module);
        }
        Supplier<InstanceScope> instance = () -> {
            InstanceExpansion expansion = module.expansionOf(block);
            int position = module.assumption()
                    .pick(new BlockInstances(module, argument.span()), withinLimit(expansion, module));
            return expansion.size() == 0
                    ? SymbolicInstance.of(block, module)
                    : new InstanceScope(module, expansion.namesAt(position));
        };
        return new InstanceScope(
                module,
                Map.of(
                        "count",
                        new Value.Namespace(
                                "count", (name, at) -> instance.get().member("count", name, at)),
                        "each",
                        new Value.Namespace("each", (name, at) -> instance.get().member("each", name, at))));
    }

    /** The value of {@code count} or {@code for_each}. */
    public static @Nullable Expr repetitionOf(Body block) {
        Expr count = block.value("count");
        return count != null ? count : block.value("for_each");
    }

    private static int withinLimit(InstanceExpansion expansion, ModuleScope module) {
        if (expansion.size() > InstanceExpansion.MOST_INSTANCES) {
            module.assumption().noteLimit(InstanceExpansion.TOO_MANY);
        }
        return Math.min(expansion.size(), InstanceExpansion.MOST_INSTANCES);
    }

    private Value member(String root, String name, Span at) {
        Value owner = own.get(root);
        Value found = owner instanceof Value.Namespace namespace
                ? namespace.members().get(name, at)
                : owner instanceof Value.Obj object ? object.members().get(name) : null;
        return found != null ? found : new Value.Unknown(Unknowns.attribute(module.localHole(root), name));
    }

    /** The hole for this instance of a resource, as a reference from another block gives it: {@code aws_instance.web[0]}. */
    public Hole holeFor(Resource resource) {
        if (!isRepeated(resource.body())) {
            return ModuleScope.resourceHole(resource.type(), resource.address(), null);
        }
        Span at = resource.block().header();
        Value key =
                resource.body().attribute("count") != null ? member("count", "index", at) : member("each", "key", at);
        Text text = key instanceof Value.Str || key instanceof Value.Unknown
                ? Values.toText(key, at)
                : Text.of(Values.show(key), at);
        return ModuleScope.resourceHole(resource.type(), resource.address(), text);
    }

    /**
     * The scope of the instance with an index or key, or the symbolic scope if the block is not known to have that
     * instance.
     */
    static InstanceScope withKey(String key, Body block, ModuleScope module) {
        if (block.attribute("count") != null && key.matches("\\d{1,9}")) {
            return new InstanceScope(
                    module, Map.of("count", Value.object(Map.of("index", Value.of(Long.parseLong(key))))));
        }
        InstanceExpansion expansion = module.expansionOf(block);
        Integer position = expansion.positions().get(key);
        return position == null ? symbolic(module) : new InstanceScope(module, expansion.namesAt(position));
    }

    public static InstanceScope symbolic(ModuleScope module) {
        return new InstanceScope(module, Map.of("count", module.unknown("count"), "each", module.unknown("each")));
    }

    static Value each(Element element) {
        return new Value.Namespace("each", (name, at) -> name.equals("key") ? element.key() : element.value());
    }

    /**
     * Adds {@code self} to the scope. At create time its computed attributes vary between runs, because a provisioner
     * that runs again does so for a new object.
     */
    public InstanceScope withSelf(Resource resource, boolean atDestroy) {
        Map<String, Memo<Value>> attributes = new HashMap<>();
        Map<String, Value> names = new HashMap<>(own);
        names.put(
                "self",
                new Value.Namespace(
                        Unknowns.SELF,
                        (name, at) -> attributes
                                .computeIfAbsent(
                                        name,
                                        unused -> new Memo<>(assumption(), () -> attribute(resource, name, atDestroy)))
                                .get()));
        return new InstanceScope(module, names);
    }

    private Value attribute(Resource resource, String name, boolean atDestroy) {
        Value known = ResourceAttributes.known(resource.address(), resource.body(), name, () -> this);
        boolean varies = !atDestroy && resource.body().attribute(name) == null;
        return known != null
                ? known
                : new Value.Unknown(new Hole(
                                "self." + name,
                                ResourceAttributes.isSecret(resource.address(), name),
                                varies,
                                ModuleScope.computed("self." + name, Unknowns.SELF)
                                        .marks())
                        .withOrigin(new ValueOrigin.Attribute(Unknowns.SELF, name)));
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
