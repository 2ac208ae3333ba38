package dev.failpath.terraform.config;

import dev.failpath.command.CommandTable;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.source.Crash;
import dev.failpath.source.FileProblem;
import dev.failpath.source.FileTree;
import dev.failpath.source.Lazy;
import dev.failpath.source.SourceFile;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.UnreadableException;
import dev.failpath.source.Workers;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the files of a module and applies its override files. A file that cannot be read or parsed does not stop the
 * others.
 */
public final class ModuleLoader {
    private static final BlockShape PLAIN = BlockShape.of(0, Map.of());
    private static final BlockShape NAMED = BlockShape.of(1, Map.of());
    private static final BlockShape PROVISIONER = BlockShape.of(1, Map.of("connection", PLAIN, "_", PLAIN));
    private static final Map<String, BlockShape> IN_RESOURCE = Map.of(
            "provisioner",
            PROVISIONER,
            "connection",
            PLAIN,
            "dynamic",
            NAMED,
            "lifecycle",
            new BlockShape(
                    0,
                    true,
                    Set.of("ignore_changes", "replace_triggered_by"),
                    Map.of("action_trigger", new BlockShape(0, true, Set.of("events", "actions"), Map.of()))));
    private static final BlockShape FILE = new BlockShape(
            0,
            false,
            Set.of(),
            Map.ofEntries(
                    Map.entry("resource", BlockShape.of(2, IN_RESOURCE)),
                    Map.entry("data", BlockShape.of(2, IN_RESOURCE)),
                    Map.entry("ephemeral", BlockShape.of(2, IN_RESOURCE)),
                    Map.entry("action", BlockShape.of(2, Map.of("config", PLAIN))),
                    Map.entry(
                            "check", BlockShape.of(1, Map.of("data", BlockShape.of(2, IN_RESOURCE), "assert", PLAIN))),
                    Map.entry("removed", new BlockShape(0, true, Set.of("from"), IN_RESOURCE)),
                    Map.entry("moved", new BlockShape(0, true, Set.of("from", "to"), Map.of())),
                    Map.entry("variable", new BlockShape(1, false, Set.of("type"), Map.of("validation", PLAIN))),
                    Map.entry("module", NAMED),
                    Map.entry("output", NAMED),
                    Map.entry("provider", NAMED),
                    Map.entry("locals", PLAIN),
                    Map.entry(
                            "terraform", new BlockShape(0, false, Set.of(), Map.of("backend", NAMED, "cloud", PLAIN))),
                    Map.entry("provisioner", PROVISIONER)));

    private final List<Path> parsed = new ArrayList<>();
    private final List<FileProblem> problems = new ArrayList<>();
    private final List<Block> topLevel = new ArrayList<>();
    private final Map<String, Block> declared = new LinkedHashMap<>();
    private final Map<String, Expr> locals = new HashMap<>();
    private final List<Resource> resourcesAsWritten = new ArrayList<>();
    /** Blocks that no override can reach: {@code removed}, and a second resource with the address of another. */
    private final List<Resource> notOverridable = new ArrayList<>();

    private record Parsed(
            Path path,
            @Nullable Path realPath,
            List<Block> blocks,
            @Nullable FileProblem problem) {}

    private ModuleLoader() {}

    /** Loads a module from the files that the engine reads, which must be sorted by name. */
    public static ModuleConfig load(
            FileTree tree,
            Path folder,
            List<Path> files,
            Engine engine,
            CommandTable commands,
            ScriptBlocks scriptBlocks) {
        ModuleLoader loader = new ModuleLoader();
        Workers.map(
                        files.stream()
                                .sorted(Comparator.comparing(Engine::isOverride))
                                .toList(),
                        file -> Crash.attributedTo(file, () -> read(tree, file)))
                .forEach(loader::add);
        Map<String, Body> declarations = new LinkedHashMap<>();
        List<Resource> resources = new ArrayList<>();
        loader.declared.forEach((address, block) -> {
            declarations.put(address, block.body());
            if (block.type().equals("resource")) {
                resources.add(Resource.of(block));
            }
        });
        resources.addAll(loader.notOverridable);
        return new ModuleConfig(
                tree,
                folder,
                engine,
                commands,
                scriptBlocks,
                loader.parsed,
                loader.problems,
                loader.topLevel,
                declarations,
                loader.locals,
                loader.resourcesAsWritten,
                resources,
                new Lazy<>(() -> ReferenceIndex.of(loader.topLevel, declarations, loader.locals, resources)),
                Optional::empty);
    }

    /** The folder that a module's {@code source} names, if it is a local one and inside the project. */
    public static Optional<Path> localFolder(FileTree tree, Path caller, String source) {
        try {
            return isLocal(source)
                    ? tree.locate(caller.resolve(source.replace('\\', '/')).normalize())
                    : Optional.empty();
        } catch (InvalidPathException notAPath) {
            return Optional.empty();
        }
    }

    static boolean isLocal(String source) {
        String path = source.replace('\\', '/') + "/";
        return path.startsWith("./") || path.startsWith("../");
    }

    static Body parse(SourceFile file) {
        return file.parsed(Body.class, unparsed -> Hcl.parseFile(unparsed, FILE));
    }

    private static Parsed read(FileTree tree, Path path) {
        try {
            SourceFile file = tree.read(path);
            try {
                return new Parsed(path, file.path(), parse(file).blocks(), null);
            } catch (SyntaxException broken) {
                return new Parsed(path, file.path(), List.of(), broken.problem());
            }
        } catch (UnreadableException unreadable) {
            return new Parsed(path, null, List.of(), FileProblem.unread(path, unreadable));
        }
    }

    private void add(Parsed file) {
        Optional.ofNullable(file.realPath()).ifPresent(parsed::add);
        Optional.ofNullable(file.problem()).ifPresent(problems::add);
        boolean overrides = Engine.isOverride(file.path());
        file.blocks().forEach(block -> add(block, overrides));
    }

    private void add(Block block, boolean overrides) {
        topLevel.add(block);
        String name = String.join(".", block.labels());
        switch (block.type()) {
            case "locals" -> block.body().attributes().forEach(local -> locals.put(local.name(), local.value()));
            case "variable" -> declare("var." + name, block, overrides);
            case "module", "output", "data", "ephemeral", "action" ->
                declare(block.type() + "." + name, block, overrides);
            case "resource", "removed" -> {
                Resource resource = Resource.of(block);
                resourcesAsWritten.add(resource);
                if (resource.isRemoved() || (declared.containsKey(name) && !overrides)) {
                    notOverridable.add(resource);
                } else {
                    declare(name, block, overrides);
                }
            }
            default -> {}
        }
    }

    private void declare(String address, Block block, boolean overrides) {
        declared.merge(address, block, (base, later) -> overrides ? overridden(base, later) : base);
    }

    /**
     * Merges an override into a block. Arguments are replaced one by one, also within {@code lifecycle}. Other nested
     * blocks are replaced type by type, so one provisioner in the override replaces all provisioners.
     */
    private static Block overridden(Block base, Block override) {
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        base.body().attributes().forEach(attribute -> attributes.put(attribute.name(), attribute));
        override.body().attributes().forEach(attribute -> attributes.put(attribute.name(), attribute));
        List<Block> blocks = new ArrayList<>(base.body().blocks());
        blocks.removeIf(block -> override.body().block(block.type()) != null);
        for (Block block : override.body().blocks()) {
            Block earlier = block.type().equals("lifecycle") ? base.body().block("lifecycle") : null;
            blocks.add(earlier == null ? block : overridden(earlier, block));
        }
        return new Block(
                base.type(),
                base.labels(),
                base.header(),
                new Body(List.copyOf(attributes.values()), blocks),
                base.span());
    }
}
