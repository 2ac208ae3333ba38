package dev.failpath.terragrunt;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.function.ScopeFiles;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.eval.variant.Memo;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.secret.Secrets;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.terraform.scope.ModuleFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names and functions of one configuration file, as one unit sees it. A local is evaluated when it is first used. */
final class ConfigScope implements Scope {
    private static final int LONGEST_CHAIN = 200;

    private final UnitContext context;
    private final Path file;
    private final Body body;
    private final @Nullable ConfigScope child;
    private final Map<String, Expr> locals = new HashMap<>();
    private final List<Include> includes = new ArrayList<>();
    private final List<Block> unfollowed = new ArrayList<>();
    private final Map<String, Memo<Value>> evaluated = new HashMap<>();
    private final Set<String> inProgress = new HashSet<>();

    /** An {@code include} block whose file has been read. The name is empty for a block with no label. */
    record Include(String name, ConfigScope parent, Strategy strategy) {}

    /** The values of {@code merge_strategy}. */
    enum Strategy {
        SHALLOW,
        DEEP,
        NO_MERGE
    }

    /** {@code child} is the configuration that includes this one, if there is one. */
    ConfigScope(UnitContext context, Path file, Body body, @Nullable ConfigScope child) {
        this.context = context;
        this.file = file;
        this.body = body;
        this.child = child;
        body.blocks("locals")
                .forEach(block -> block.body().attributes().forEach(local -> locals.put(local.name(), local.value())));
    }

    /** Terragrunt allows one level of includes, so an included file's own blocks are not followed. */
    void resolveIncludes() {
        for (Block block : body.blocks("include")) {
            Optional<Path> path = string(block.body().value("path")).flatMap(this::existing);
            if (path.isEmpty()) {
                unfollowed.add(block);
            }
            Strategy strategy =
                    switch (string(block.body().value("merge_strategy")).orElse("")) {
                        case "deep" -> Strategy.DEEP;
                        case "no_merge" -> Strategy.NO_MERGE;
                        default -> Strategy.SHALLOW;
                    };
            path.ifPresent(parent -> context.parse(parent)
                    .ifPresent(parsed -> includes.add(new Include(
                            String.join(".", block.labels()),
                            new ConfigScope(context, parent, parsed, this),
                            strategy))));
        }
    }

    UnitContext context() {
        return context;
    }

    Path file() {
        return file;
    }

    Body body() {
        return body;
    }

    List<Include> includes() {
        return includes;
    }

    /** The {@code include} blocks whose path is not known, or leads to no file of the project. */
    List<Block> unfollowedIncludes() {
        return unfollowed;
    }

    boolean isIncluded() {
        return child != null;
    }

    /** What {@code get_terragrunt_dir} returns: for an included file, the folder of the file that includes it. */
    Path folder() {
        return child != null ? child.folder() : file.resolveSibling("");
    }

    /** The files that are merged into this configuration, and then this file. A later one wins. */
    List<ConfigScope> layers() {
        return Stream.concat(
                        includes.stream()
                                .filter(include -> include.strategy() != Strategy.NO_MERGE)
                                .map(Include::parent),
                        Stream.of(this))
                .toList();
    }

    /** Whether this is an included file whose lists and maps are merged with those that override it. */
    boolean isMergedDeeply() {
        return child != null
                && child.includes.stream()
                        .anyMatch(include -> include.parent().equals(this) && include.strategy() == Strategy.DEEP);
    }

    /** The blocks of one type within the file's {@code terraform} block. */
    List<Block> terraformBlocks(String type) {
        return body.blocks("terraform").stream()
                .flatMap(block -> block.body().blocks(type).stream())
                .toList();
    }

    /** Resolves a path from {@link #folder}. Empty unless it leads to something in the project. */
    Optional<Path> existing(String written) {
        return context.paths()
                .resolve(folder(), written)
                .filter(path -> context.tree().locate(path).isPresent());
    }

    /** An argument that is not set is null. */
    Value value(@Nullable Expr expression) {
        return expression == null ? new Value.Null() : Evaluator.evaluate(expression, this);
    }

    Optional<String> string(@Nullable Expr expression) {
        return known(value(expression));
    }

    /** Returns the items of a list that are known strings. */
    List<String> strings(@Nullable Expr expression) {
        return Values.partsOf(value(expression)).stream()
                .flatMap(item -> known(item).stream())
                .toList();
    }

    static Optional<String> known(Value value) {
        return Values.isPrimitive(value) && Values.isKnown(value)
                ? Optional.of(Values.toKnownString(value))
                : Optional.empty();
    }

    @Override
    public Value root(String name) {
        return switch (name) {
            case "local" -> new Value.Namespace(name, (member, at) -> local(member));
            case "include" -> new Value.Namespace(name, (member, at) -> exposed(member, at));
            default -> Value.unknown(name);
        };
    }

    private Value local(String name) {
        Expr local = locals.get(name);
        return local == null
                ? Value.unknown("local." + name)
                : Secrets.markIfSecret(name, memoized("local." + name, () -> value(local)));
    }

    /** Gives {@code include.root}, or {@code include.locals} where the block has no label. */
    private Value exposed(String member, Span at) {
        for (Include include : includes) {
            if (include.name().isEmpty() || include.name().equals(member)) {
                Value.Members parts = include.parent().parts();
                return include.name().isEmpty()
                        ? parts.get(member, at)
                        : new Value.Namespace("include." + member, parts);
            }
        }
        return Value.unknown("include." + member);
    }

    /** The configuration as another file sees it, through {@code expose} or {@code read_terragrunt_config}. */
    Value.Members parts() {
        return new Value.Members() {
            @Override
            public Value get(String part, Span at) {
                return part(part);
            }

            @Override
            public Value whole() {
                return Value.object(Stream.of("locals", "inputs", "terraform", "dependency", "remote_state", "generate")
                        .collect(Collectors.toMap(part -> part, ConfigScope.this::part)));
            }
        };
    }

    private Value part(String name) {
        return memoized(name, () -> switch (name) {
            case "locals" ->
                Value.object(locals.keySet().stream().collect(Collectors.toMap(local -> local, this::local)));
            case "inputs" -> MergedInputs.of(this).asValue();
            case "terraform" -> Value.object(Map.of("source", source()));
            default -> Value.unknown(name);
        });
    }

    /** The {@code source} after merging. Null if no file sets one. */
    Value source() {
        Value source = new Value.Null();
        for (ConfigScope layer : layers()) {
            for (Block terraform : layer.body.blocks("terraform")) {
                Value own = layer.value(terraform.body().value("source"));
                source = own instanceof Value.Null ? source : own;
            }
        }
        return source;
    }

    /** A value that depends on itself is unknown, and so is one that is too large. */
    private Value memoized(String name, Supplier<Value> evaluation) {
        if (inProgress.size() >= LONGEST_CHAIN || !inProgress.add(name)) {
            return Value.unknown(name);
        }
        try {
            return evaluated
                    .computeIfAbsent(
                            name,
                            unused -> new Memo<>(assumption(), () -> {
                                try {
                                    return evaluation.get();
                                } catch (EvalException failed) {
                                    return Values.unknownFrom(name, failed.limitHoles());
                                }
                            }))
                    .get();
        } finally {
            inProgress.remove(name);
        }
    }

    @Override
    public @Nullable Value call(String function, List<Value> arguments, Span at) {
        return new ConfigFunctions(this, arguments, at).call(function);
    }

    /** A function such as {@code file} starts at the file that calls it, even if that is included. */
    @Override
    public ScopeFiles files() {
        Path start = file.resolveSibling("");
        ModuleFiles files = new ModuleFiles(context.tree(), start, context::noteRead);
        UnaryOperator<String> relative = path -> AbsolutePaths.between(
                start, context.paths().resolve(start, path).orElseThrow(EvalException::notKnown));
        return new ScopeFiles() {
            @Override
            public SourceFile read(String path) {
                return files.read(relative.apply(path));
            }

            @Override
            public boolean exists(String path) {
                return files.exists(relative.apply(path));
            }

            @Override
            public List<String> under(String folder, int depth) {
                return files.under(relative.apply(folder), depth);
            }
        };
    }

    @Override
    public Assumption assumption() {
        return context.assumption();
    }
}
