package dev.failpath.packer;

import dev.failpath.hcl.Block;
import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.source.FileProblem;
import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.UnreadableException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The templates of one folder. {@code packer build .} reads them as one, but many folders hold templates that are built one
 * file at a time and declare the same names. So a name means what its own file declares, and otherwise what the others agree on.
 */
final class TemplateFolder {
    private final List<Block> builds = new ArrayList<>();
    private final Map<String, Map<Path, Declaration>> declarations = new HashMap<>();
    private final Map<String, Expr> automaticValues = new HashMap<>();
    private final Set<Path> parsed = new HashSet<>();
    private final List<FileProblem> problems = new ArrayList<>();

    /**
     * A variable, a local or a source.
     *
     * @param value a variable's default, or a local's expression
     * @param body empty for an entry of {@code variables} or {@code locals}
     */
    record Declaration(@Nullable Expr value, Body body, Span span) {
        boolean isSensitive() {
            return body.isSet("sensitive", true);
        }
    }

    private TemplateFolder() {}

    static TemplateFolder load(Path folder, FileTree tree) {
        TemplateFolder templates = new TemplateFolder();
        try {
            for (Path file : tree.list(folder)) {
                String name = file.toString();
                boolean holdsValues = name.endsWith(".auto.pkrvars.hcl") || name.endsWith(".auto.pkrvars.json");
                if (holdsValues || new PackerFormat().isEntry(file)) {
                    templates.add(file, holdsValues, tree);
                }
            }
        } catch (UnreadableException unreadable) {
            templates.problems.add(FileProblem.unread(folder, unreadable));
        }
        return templates;
    }

    List<Block> builds() {
        return builds;
    }

    Set<Path> parsed() {
        return parsed;
    }

    List<FileProblem> problems() {
        return problems;
    }

    /** Returns what an address such as {@code var.a} or {@code source.qemu.b} means in a file; null if that is not clear. */
    @Nullable
    Declaration find(String address, Path from) {
        Map<Path, Declaration> byFile = declarations.getOrDefault(address, Map.of());
        if (byFile.containsKey(from)) {
            return byFile.get(from);
        }
        return byFile.values().stream()
                                .map(each -> each.span().text())
                                .distinct()
                                .count()
                        == 1
                ? byFile.values().iterator().next()
                : null;
    }

    /** Whether any file declares the name as sensitive. */
    boolean isSensitive(String address) {
        return declarations.getOrDefault(address, Map.of()).values().stream().anyMatch(Declaration::isSensitive);
    }

    /** The value that the last {@code *.auto.pkrvars.hcl} gives a variable. */
    @Nullable
    Expr automaticValue(String variable) {
        return automaticValues.get(variable);
    }

    /** Whether the text was written as a variable's value, which users are meant to replace. */
    boolean isInputValue(Span text) {
        return automaticValues.values().stream().anyMatch(value -> value.span().contains(text))
                || declarations.entrySet().stream()
                        .filter(entry -> entry.getKey().startsWith("var."))
                        .flatMap(entry -> entry.getValue().values().stream())
                        .anyMatch(variable -> variable.span().contains(text));
    }

    private void add(Path path, boolean holdsValues, FileTree tree) {
        try {
            SourceFile file = tree.read(path);
            parsed.add(path);
            Body body = path.toString().endsWith(".json")
                    ? Hcl.parseFile(file, holdsValues ? BlockShape.CONSTANTS : jsonShape())
                    : file.parsed(Body.class, unparsed -> Hcl.parseFile(unparsed, BlockShape.CONSTANTS));
            if (holdsValues) {
                body.attributes().forEach(value -> automaticValues.put(value.name(), value.value()));
            } else {
                body.blocks().forEach(this::add);
            }
        } catch (UnreadableException unreadable) {
            problems.add(FileProblem.unread(path, unreadable));
        } catch (SyntaxException broken) {
            problems.add(broken.problem());
        }
    }

    private void add(Block block) {
        String name = String.join(".", block.labels());
        Body body = block.body();
        switch (block.type()) {
            case "build" -> builds.add(block);
            case "source" -> declare("source." + name, new Declaration(null, body, block.span()));
            case "variable" -> declare("var." + name, new Declaration(body.value("default"), body, block.span()));
            case "local" -> declare("local." + name, new Declaration(body.value("expression"), body, block.span()));
            case "variables" -> declareEach("var.", body);
            case "locals" -> declareEach("local.", body);
            default -> {}
        }
    }

    private void declareEach(String prefix, Body entries) {
        Body none = new Body(List.of(), List.of());
        entries.attributes()
                .forEach(entry -> declare(prefix + entry.name(), new Declaration(entry.value(), none, entry.span())));
    }

    private void declare(String address, Declaration declaration) {
        declarations
                .computeIfAbsent(address, unused -> new LinkedHashMap<>())
                .putIfAbsent(declaration.span().file().path(), declaration);
    }

    private static BlockShape jsonShape() {
        BlockShape plain = BlockShape.of(0, Map.of());
        BlockShape labelled = BlockShape.of(1, Map.of());
        BlockShape dynamic = new BlockShape(1, true, Set.of("iterator"), Map.of("content", plain));
        BlockShape build = BlockShape.of(
                0,
                Map.of(
                        "source", labelled,
                        "provisioner", labelled,
                        "error-cleanup-provisioner", labelled,
                        "post-processor", labelled,
                        "post-processors", BlockShape.of(0, Map.of("post-processor", labelled, "dynamic", dynamic)),
                        "dynamic", dynamic));
        return BlockShape.of(
                0,
                Map.of(
                        "build", build,
                        "source", BlockShape.of(2, Map.of()),
                        "variable", new BlockShape(1, true, Set.of("type"), Map.of()),
                        "variables", plain,
                        "local", labelled,
                        "locals", plain));
    }
}
