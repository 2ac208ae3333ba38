package dev.failpath.terraform.config;

import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.source.SyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The modules that {@code terraform init} has installed for one root module, as its {@code modules.json} lists them. A
 * key is a chain of call names: {@code app.vpc} is the call {@code vpc} in the module that the root calls as {@code app}.
 */
public final class ModuleManifest {
    private final FileTree tree;
    private final Path root;
    private final NavigableMap<String, Entry> entries = new TreeMap<>();

    /** The version is empty unless the module is from a registry. The folder starts at the root module. */
    private record Entry(String source, String version, String folder) {}

    private ModuleManifest(FileTree tree, Path root) {
        this.tree = tree;
        this.root = root;
    }

    /** Reads the manifest of the root module in a folder. Throws {@link SyntaxException} if the file is none. */
    public static ModuleManifest parse(SourceFile file, Path root, FileTree tree) {
        if (!(Hcl.parseFile(file, BlockShape.CONSTANTS).value("Modules") instanceof Expr.Tuple list)) {
            throw new SyntaxException(file.whole(), "It has no list `Modules`", "");
        }
        ModuleManifest manifest = new ModuleManifest(tree, root);
        for (Expr item : list.items()) {
            if (item instanceof Expr.ObjectLiteral object) {
                manifest.entries.put(
                        field(object, "Key"),
                        new Entry(field(object, "Source"), field(object, "Version"), field(object, "Dir")));
            }
        }
        return manifest;
    }

    private static String field(Expr.ObjectLiteral object, String name) {
        return object.entries().stream()
                .filter(entry -> Expr.keyword(entry.key()).equals(name))
                .map(entry -> literal(entry.value()))
                .findFirst()
                .orElse("");
    }

    private static String literal(@Nullable Expr value) {
        return value instanceof Expr.StringLiteral string
                ? string.text().chars()
                : value instanceof Expr.NumberLiteral number ? number.value().toString() : "";
    }

    /** Whether a call in the module with this key, or further down, is listed. */
    public boolean hasCallsUnder(String key) {
        String next = entries.ceilingKey(key + ".");
        return next != null && next.startsWith(key + ".");
    }

    /** Returns the folder that was installed for a call. Empty if the entry is missing or stale, or leads out of the project. */
    Optional<Path> folderOf(String key, Body call) {
        Entry entry = entries.get(key);
        if (entry == null || entry.folder().isEmpty() || !isCurrent(entry, call)) {
            return Optional.empty();
        }
        try {
            return tree.locate(root.resolve(entry.folder().replace('\\', '/')).normalize())
                    .filter(folder -> Engine.holdsModule(folder, tree));
        } catch (InvalidPathException notAPath) {
            return Optional.empty();
        }
    }

    private static boolean isCurrent(Entry entry, Body call) {
        String source = literal(call.value("source"));
        Expr constraint = call.value("version");
        return !source.isEmpty()
                && (source.equals(entry.source()) || ModuleSource.of(source).equals(ModuleSource.of(entry.source())))
                && (constraint == null
                        || constraint instanceof Expr.NullLiteral
                        || ModuleVersion.parse(entry.version())
                                .filter(version -> version.meets(literal(constraint)))
                                .isPresent());
    }
}
