package dev.failpath.terraform.scope;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.TypeConstraints;
import dev.failpath.eval.value.Fallbacks;
import dev.failpath.eval.value.ModuleLocalName;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.ValueOrigin;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.eval.variant.Memo;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Hole;
import dev.failpath.source.Limit;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.source.UnknownCause;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The scope of one instance of a module. Each name is evaluated when it is first used, and again only in a variant that
 * changes its value.
 */
public final class ModuleScope implements Scope {
    private static final int LONGEST_CHAIN = 500;

    private final ModuleConfig module;
    private final Path workingFolder;
    private final @Nullable Call call;
    private final Assumption assumption;
    private final Consumer<Path> onRead;
    /** Gives the value that is passed for a variable, or null where the default applies. */
    private final Function<String, @Nullable Value> inputs;

    /** Gives a deployment's value for the object at an address, or null where only the configuration is known. */
    private Function<String, @Nullable Value> objects = address -> null;

    private final Map<String, Memo<Value>> evaluated = new HashMap<>();
    private final Set<String> inProgress = new HashSet<>();
    private final Map<Span, Memo<InstanceExpansion>> expansions = new HashMap<>();
    private final Map<List<Text>, Text> scripts = new HashMap<>();
    private final GeneratedFiles generated;

    /** The {@code module} block that makes this instance, and the scope of the calling module. */
    record Call(Body block, ModuleScope caller) {}

    private ModuleScope(
            ModuleConfig module,
            @Nullable Call call,
            Assumption assumption,
            Consumer<Path> onRead,
            Function<String, @Nullable Value> inputs) {
        this.module = module;
        this.workingFolder = call == null ? module.folder() : call.caller().workingFolder;
        this.call = call;
        this.assumption = assumption;
        this.onRead = onRead;
        this.inputs = inputs;
        this.generated = new GeneratedFiles(this, assumption);
    }

    /**
     * The scope in which {@code validate} sees a module. Every variable is unknown, so what is known holds for every
     * caller.
     */
    public static ModuleScope forAnyInput(ModuleConfig module) {
        return new ModuleScope(module, null, Assumption.NONE, path -> {}, name -> Value.unknown("var." + name));
    }

    /**
     * One scope for each instance of the module at the end of a chain, but only one for instances that cannot differ.
     */
    public static List<ModuleScope> of(CallChain chain, Assumption assumption, Consumer<Path> onRead) {
        ModuleConfig module = chain.module();
        if (chain instanceof CallChain.Root root) {
            ModuleScope constants = forAnyInput(module);
            return List.of(new ModuleScope(
                    module,
                    null,
                    assumption,
                    onRead,
                    name -> valueOf(root.inputs().get(name), constants)));
        }
        CallChain.Called called = (CallChain.Called) chain;
        return calledFrom(of(called.caller(), assumption, onRead), called);
    }

    private static List<ModuleScope> calledFrom(List<ModuleScope> callers, CallChain.Called called) {
        boolean instancesDiffer =
                called.call().attributes().stream().map(Attribute::value).anyMatch(InstanceScope::dependsOnInstance);
        List<ModuleScope> scopes = new ArrayList<>();
        for (ModuleScope caller : callers) {
            for (InstanceScope call : instancesDiffer
                    ? InstanceScope.allOf(called.call(), caller)
                    : List.of(InstanceScope.symbolic(caller))) {
                if (scopes.size() == InstanceExpansion.MOST_INSTANCES) {
                    caller.assumption.noteLimit(InstanceExpansion.TOO_MANY);
                    return scopes;
                }
                scopes.add(calledBy(call, called));
            }
        }
        return scopes;
    }

    /** The scope that one instance of a module call gives its module. */
    public static ModuleScope calledBy(InstanceScope call, CallChain.Called called) {
        ModuleScope caller = call.module();
        return new ModuleScope(
                called.module(),
                new Call(called.call(), caller),
                caller.assumption,
                caller.onRead,
                name -> valueOf(called.call().value(name), call));
    }

    /**
     * The scopes of the instances of the module {@code there}, in the same tree as this scope's module, which is {@code
     * here}. For the callers that the two modules share, only this scope's instances count.
     */
    public List<ModuleScope> instancesAt(ModuleNode here, ModuleNode there) {
        ModuleScope scope = this;
        for (ModuleNode moduleNode = here; moduleNode != null && scope != null; moduleNode = moduleNode.caller()) {
            if (moduleNode.equals(there)) {
                return List.of(scope);
            }
            scope = scope.call == null ? null : scope.call.caller();
        }
        return calledFrom(instancesAt(here, Objects.requireNonNull(there.caller())), (CallChain.Called) there.chain());
    }

    /** A scope for the first instance of a module of the same tree, under another assumption. */
    public ModuleScope firstInstanceAt(ModuleNode there, Assumption other) {
        return of(there.chain(), other, onRead).get(0);
    }

    @Nullable
    Call call() {
        return call;
    }

    InstanceExpansion expansionOf(Body block) {
        Expr argument = InstanceScope.repetitionOf(block);
        return argument == null
                ? InstanceExpansion.NONE
                : expansions
                        .computeIfAbsent(
                                argument.span(),
                                unused -> new Memo<>(assumption, () -> InstanceExpansion.of(block, this)))
                        .get();
    }

    /** Lets a deployment say what its resources and module calls evaluate to. */
    public ModuleScope withObjects(Function<String, @Nullable Value> values) {
        objects = values;
        return this;
    }

    public static @Nullable Value valueOf(@Nullable Expr expression, Scope scope) {
        return expression == null ? null : Evaluator.evaluate(expression, scope);
    }

    /**
     * Joins lines into a script. All the users of one list, as from a local, get the same text, so that the script is
     * analysed once.
     */
    public Text script(List<Text> lines, Span at) {
        return scripts.computeIfAbsent(lines, unused -> Text.join(lines, Text.of("\n", at)));
    }

    public ModuleConfig module() {
        return module;
    }

    @Override
    public Value root(String name) {
        return new Value.Namespace(name, (member, at) -> switch (name) {
            case "var" -> Secrets.markIfSecret(member, memoized("var." + member, () -> variable(member)));
            case "local" ->
                Secrets.markIfSecret(
                        member,
                        memoized(
                                "local." + member, () -> valueOf(module.locals().get(member), this)));
            case "path" -> path(member, at);
            case "ephemeral" -> secret("ephemeral." + member);
            case "data" -> new Value.Namespace("data." + member, (label, unused) -> resource("data." + member, label));
            default -> resource(name, member);
        });
    }

    /**
     * Evaluates the value at an address once for each variant that changes it. A value that depends on itself is
     * unknown, and so is one whose evaluation gives null.
     */
    public Value memoized(String address, Supplier<@Nullable Value> evaluation) {
        if (inProgress.contains(address)) {
            return AddressKind.of(address) == AddressKind.LOCAL
                    ? new Value.Unknown(new Limit("`" + address + "` is defined by way of itself").hole(address))
                    : Value.unknown(address);
        }
        Memo<Value> memo = evaluated.get(address);
        if (memo == null) {
            memo = new Memo<>(assumption, () -> evaluate(address, evaluation));
            evaluated.put(address, memo);
        }
        return memo.get();
    }

    private Value evaluate(String address, Supplier<@Nullable Value> evaluation) {
        if (inProgress.size() >= LONGEST_CHAIN) {
            return new Value.Unknown(
                    new Limit("names in it refer to each other deeper than the limit of " + LONGEST_CHAIN + " levels")
                            .hole(address));
        }
        inProgress.add(address);
        try {
            Value value = evaluation.get();
            return value == null ? unknown(address) : value;
        } finally {
            inProgress.remove(address);
        }
    }

    private @Nullable Value variable(String name) {
        Body declaration = module.variable(name);
        if (declaration == null) {
            return null;
        }
        if (declaration.isSet("sensitive", true) || declaration.isSet("ephemeral", true)) {
            return secret("var." + name);
        }
        Value value = inputs.apply(name);
        if (value == null || (value instanceof Value.Null && declaration.isSet("nullable", false))) {
            value = valueOf(declaration.value("default"), this);
        }
        if (value == null) {
            UnknownCause unset = new UnknownCause(UnknownCause.Kind.UNSET_VARIABLE, "var." + name);
            return call == null ? new Value.Unknown(unset.explaining(localHole(unset.name()))) : null;
        }
        Expr type = declaration.value("type");
        Value typed = type == null ? value : new TypeConstraints(this).convert(value, type);
        Expr otherwise = declaration.value("default");
        return otherwise == null || assumption == Assumption.NONE ? typed : withDefault(typed, otherwise, declaration);
    }

    /** Makes a variable's default the fallback of an unknown argument. A default of null only says "not set". */
    private Value withDefault(Value argument, Expr otherwise, Body declaration) {
        Value passed = argument instanceof Value.Unknown unknown && declaration.isSet("nullable", false)
                ? Fallbacks.withoutNull(unknown)
                : argument;
        return Fallbacks.attach(
                passed,
                () -> Optional.of(Evaluator.evaluate(otherwise, this)).filter(value -> !(value instanceof Value.Null)));
    }

    private Value path(String name, Span at) {
        return switch (name) {
            case "module" ->
                new Value.Str(Text.of(
                        PosixPaths.clean(workingFolder
                                .relativize(module.folder())
                                .toString()
                                .replace('\\', '/')),
                        at));
            case "root" -> new Value.Str(Text.of(".", at));
            default -> Value.unknown("path." + name);
        };
    }

    private Value resource(String type, String label) {
        String address = type + "." + label;
        Value deployed = objects.apply(address);
        if (deployed != null) {
            return deployed;
        }
        Body body = module.declarations().get(address);
        Hole whole = resourceHole(type, address, null);
        if (body == null) {
            return new Value.Unknown(localHole(address).withOrigin(whole.origin()));
        }
        if (AddressKind.of(address) == AddressKind.MODULE) {
            return new Value.Unknown(
                    new UnknownCause(UnknownCause.Kind.MODULE_OUTPUT, address).explaining(localHole(address)));
        }
        // A splat hides which attribute is read, and a password resource has little else to give, so all of it is a
        // secret.
        if (type.equals("random_password") && InstanceScope.isRepeated(body)) {
            return secret(address);
        }
        if (!InstanceScope.isRepeated(body)) {
            return instance(address, whole, body, () -> this);
        }
        return new Value.Namespace(computed(address, whole), new Value.Members() {
            @Override
            public @Nullable Value whole() {
                return LocalFile.isResource(type)
                        ? LocalFile.instances(address, body, ModuleScope.this)
                        : RenderedInstances.of(address, body, ModuleScope.this);
            }

            @Override
            public Value get(String key, Span usedAt) {
                return at(Text.of(key, usedAt), usedAt);
            }

            @Override
            public Value at(Text written, Span usedAt) {
                // Only `element` can ask for an index past the end, and it wraps around.
                int count = body.attribute("count") == null || !written.chars().matches("\\d{1,9}")
                        ? 0
                        : expansionOf(body).size();
                Text key = count == 0
                        ? written
                        : Text.of(String.valueOf(Integer.parseInt(written.chars()) % count), usedAt);
                return instance(
                        address,
                        resourceHole(type, address, key),
                        body,
                        () -> InstanceScope.withKey(key.show(), body, ModuleScope.this));
            }
        });
    }

    /** The hole for a resource, a data source or a module call or, given a key, for one instance: {@code aws_instance.web[blue]}. */
    static Hole resourceHole(String type, String address, @Nullable Text key) {
        Hole hole = Hole.named(key == null ? address : address + "[" + key.show() + "]");
        // A resource type is `provider_kind`, which sets it apart from such roots as `terraform` and `each`.
        boolean isResource = AddressKind.of(address) == AddressKind.RESOURCE && type.contains("_");
        return isResource ? hole.withOrigin(new ValueOrigin.Resource(type, address, key)) : hole;
    }

    private Value instance(String address, Hole instance, Body body, Supplier<Scope> scope) {
        return new Value.Namespace(instance, (name, at) -> {
            String attribute = instance.name() + "." + name;
            return memoized(attribute, () -> {
                boolean isSecret = ResourceAttributes.isSecret(address, name);
                Value known = isSecret ? null : ResourceAttributes.known(address, body, name, scope);
                if (known != null) {
                    return known;
                }
                Hole hole = isSecret
                        ? new Hole(attribute, true, false, ResourceAttributes.marksOf(address, body, scope))
                        : computed(address + "." + name, localHole(attribute));
                return new Value.Unknown(hole.withOrigin(new ValueOrigin.Attribute(instance, name)));
            });
        });
    }

    static Hole computed(String address, Hole hole) {
        return new UnknownCause(UnknownCause.Kind.COMPUTED, address).explaining(hole);
    }

    /** A hole for a name of this module, which conditions keep apart from the same name in the module's caller. */
    Hole localHole(String name) {
        return new ModuleLocalName(name, depth()).hole();
    }

    Value unknown(String name) {
        return new Value.Unknown(localHole(name));
    }

    private int depth() {
        return call == null ? 0 : call.caller().depth() + 1;
    }

    private static Value secret(String name) {
        return new Value.Unknown(Hole.named(name).withSensitive(true));
    }

    /**
     * The folders where relative paths may start, each as a prefix such as {@code ../}. The first module of a chain of
     * calls may itself be meant to be called from a folder above it, unless it configures a provider.
     */
    public List<String> possibleWorkingFolders() {
        if (call != null) {
            return call.caller().possibleWorkingFolders();
        }
        boolean mayBeCalled =
                module.topLevel().stream().noneMatch(block -> block.type().equals("provider"));
        int levels = mayBeCalled
                ? workingFolder.getNameCount() - module.tree().root().getNameCount()
                : 0;
        return IntStream.rangeClosed(0, levels).mapToObj("../"::repeat).toList();
    }

    public GeneratedFiles generated() {
        return generated;
    }

    @Override
    public ModuleFiles files() {
        return new ModuleFiles(module.tree(), workingFolder, onRead);
    }

    @Override
    public Assumption assumption() {
        return assumption;
    }
}
