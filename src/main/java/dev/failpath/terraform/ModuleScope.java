package dev.failpath.terraform;

import dev.failpath.eval.Assumption;
import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Limit;
import dev.failpath.eval.Scope;
import dev.failpath.eval.Types;
import dev.failpath.eval.Value;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Hole;
import dev.failpath.source.Paths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The names of one instance of a module. Each is evaluated once, when it is first used. */
final class ModuleScope implements Scope {
    private static final int MOST_INSTANCES = 16;
    private static final int LONGEST_CHAIN = 500;

    private final ModuleConfig module;
    private final Path workingFolder;
    private final Assumption assumption;
    private final Consumer<Path> onRead;
    /** Null where no value is given, and the default applies. */
    private final Function<String, @Nullable Value> inputs;

    /** Null for an address of which no more is known than the configuration shows. */
    private Function<String, @Nullable Value> objects = address -> null;

    private final Map<String, Value> evaluated = new HashMap<>();
    private final Map<List<Text>, Text> scripts = new HashMap<>();
    private final Lazy<Map<String, Supplier<Optional<Text>>>> generated = new Lazy<>(this::localFiles);
    private int chain;

    private ModuleScope(
            ModuleConfig module,
            Path workingFolder,
            Assumption assumption,
            Consumer<Path> onRead,
            Function<String, @Nullable Value> inputs) {
        this.module = module;
        this.workingFolder = workingFolder;
        this.assumption = assumption;
        this.onRead = onRead;
        this.inputs = inputs;
    }

    /** As {@code validate} sees the module: every variable is unknown, so what is known holds for every caller. */
    static ModuleScope forAnyInput(ModuleConfig module) {
        return new ModuleScope(
                module, module.folder(), Assumption.NONE, path -> {}, name -> Value.unknown("var." + name));
    }

    /** One scope for each instance of the module in this placement, up to a limit. */
    static List<ModuleScope> of(Placement placement, Assumption assumption, Consumer<Path> onRead) {
        ModuleConfig module = placement.module();
        if (placement instanceof Placement.Root root) {
            ModuleScope constants = forAnyInput(module);
            return List.of(new ModuleScope(
                    module,
                    module.folder(),
                    assumption,
                    onRead,
                    name -> valueOf(root.inputs().get(name), constants)));
        }
        Placement.Called called = (Placement.Called) placement;
        return of(called.caller(), assumption, onRead).stream()
                .flatMap(caller ->
                        InstanceScope.allOf(called.call(), caller).stream().map(call -> calledBy(call, called)))
                .limit(MOST_INSTANCES)
                .toList();
    }

    /** The scope that one instance of a module call gives its module. */
    static ModuleScope calledBy(InstanceScope call, Placement.Called called) {
        ModuleScope caller = call.module();
        return new ModuleScope(
                called.module(),
                caller.workingFolder,
                caller.assumption,
                caller.onRead,
                name -> valueOf(called.call().value(name), call));
    }

    /** The first instance of another module of the same tree, under the same assumption. */
    ModuleScope sibling(Placement other) {
        return of(other, assumption, onRead).get(0);
    }

    /** Lets a deployment say what its resources and module calls evaluate to. */
    ModuleScope withObjects(Function<String, @Nullable Value> values) {
        objects = values;
        return this;
    }

    static @Nullable Value valueOf(@Nullable Expr expression, Scope scope) {
        return expression == null ? null : Evaluator.evaluate(expression, scope);
    }

    /** The lines as one text. The users of a list from a local all get the first one's, so that it is followed once. */
    Text script(List<Text> lines, Span at) {
        return scripts.computeIfAbsent(lines, unused -> Text.join(lines, Text.of("\n", at)));
    }

    ModuleConfig module() {
        return module;
    }

    @Override
    public Value root(String name) {
        return new Value.Namespace(name, (member, at) -> switch (name) {
            case "var" -> once("var." + member, () -> variable(member));
            case "local" ->
                once("local." + member, () -> valueOf(module.locals().get(member), this));
            case "path" -> path(member, at);
            case "ephemeral" -> secret("ephemeral." + member);
            case "data" ->
                new Value.Namespace("data." + member, (label, unused) -> resource("data." + member + "." + label));
            default -> resource(name + "." + member);
        });
    }

    /** A name that depends on itself is unknown. */
    Value once(String address, Supplier<@Nullable Value> evaluation) {
        Value known = evaluated.get(address);
        if (known != null) {
            return known;
        }
        evaluated.put(
                address,
                address.startsWith("local.")
                        ? new Limit("`" + address + "` is defined by way of itself").unknown(address)
                        : Value.unknown(address));
        Value value = ++chain > LONGEST_CHAIN
                ? new Limit("names in it refer to each other deeper than the limit of " + LONGEST_CHAIN + " levels")
                        .unknown(address)
                : evaluation.get();
        chain--;
        Value result = value == null ? Value.unknown(address) : value;
        evaluated.put(address, result);
        return result;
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
        Expr type = declaration.value("type");
        return value == null || type == null ? value : new Types(this).convert(value, type);
    }

    private Value path(String name, Span at) {
        return switch (name) {
            case "module" ->
                new Value.Str(Text.of(
                        Paths.clean(workingFolder
                                .relativize(module.folder())
                                .toString()
                                .replace('\\', '/')),
                        at));
            case "root" -> new Value.Str(Text.of(".", at));
            default -> Value.unknown("path." + name);
        };
    }

    private Value resource(String address) {
        Value deployed = objects.apply(address);
        if (deployed != null) {
            return deployed;
        }
        Body body = module.declarations().get(address);
        if (body == null || address.startsWith("module.")) {
            return Value.unknown(address);
        }
        // Through a splat the attribute cannot be told, and a password resource has little else to give.
        if (address.startsWith("random_password.") && InstanceScope.isRepeated(body)) {
            return secret(address);
        }
        return InstanceScope.isRepeated(body)
                ? new Value.Namespace(
                        address,
                        (key, at) -> instance(
                                address,
                                address + "[" + key + "]",
                                body,
                                () -> InstanceScope.withKey(key, body, this, at)))
                : instance(address, address, body, () -> this);
    }

    private Value instance(String address, String shown, Body body, Supplier<Scope> scope) {
        return new Value.Namespace(
                shown,
                (name, at) -> once(
                        shown + "." + name,
                        () -> Attributes.isSecret(address, name)
                                ? secret(shown + "." + name)
                                : Attributes.known(address, body, name, scope)));
    }

    private static Value secret(String name) {
        return new Value.Unknown(Hole.named(name).withSensitive(true));
    }

    /**
     * Where relative paths may start, each as a prefix. A module that has no caller in the project, and configures no
     * provider, may still be meant to be called from a folder above it.
     */
    List<String> possibleStarts() {
        boolean mayBeCalled = workingFolder.equals(module.folder())
                && module.topLevel().stream().noneMatch(block -> block.type().equals("provider"));
        int levels = mayBeCalled
                ? workingFolder.getNameCount() - module.tree().root().getNameCount()
                : 0;
        return IntStream.rangeClosed(0, levels).mapToObj("../"::repeat).toList();
    }

    /** The contents of a file that a {@code local_file} resource of this module writes at that path. */
    @Nullable
    Text generated(String path) {
        Supplier<Optional<Text>> content = generated.get().get(Paths.clean(path));
        return content == null ? null : content.get().orElse(null);
    }

    /** The clean paths at which the {@code local_file} resources of this module write. */
    Set<String> generatedPaths() {
        return generated.get().keySet();
    }

    private Map<String, Supplier<Optional<Text>>> localFiles() {
        Map<String, Supplier<Optional<Text>>> files = new HashMap<>();
        for (Resource resource : module.resources()) {
            for (InstanceScope instance : resource.type().equals("local_file")
                    ? InstanceScope.allOf(resource.body(), this)
                    : List.<InstanceScope>of()) {
                if (valueOf(resource.body().value("filename"), instance) instanceof Value.Str name) {
                    files.putIfAbsent(
                            Paths.clean(Paths.fromStart(name.text().show())),
                            new Lazy<>(() ->
                                    valueOf(resource.body().value("content"), instance) instanceof Value.Str content
                                            ? Optional.of(content.text())
                                            : Optional.empty()));
                }
            }
        }
        return files;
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
