package dev.failpath.project.units;

import dev.failpath.hcl.Block;
import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import dev.failpath.source.UnreadableException;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terragrunt.Unit;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Adds to a module the variables, locals and data sources that its units put beside its files, with {@code generate} or in
 * files of their own. Units may differ in them, so only the names and types are kept.
 */
public final class AddedNames {
    private static final Set<String> KEPT_ARGUMENTS = Set.of("type", "sensitive", "ephemeral");

    private final Map<String, Body> declarations = new TreeMap<>();
    private final Map<String, Expr> locals = new TreeMap<>();
    private final Set<String> seen = new HashSet<>();

    private AddedNames() {}

    public static ModuleConfig to(ModuleConfig module, List<Unit> units) {
        AddedNames names = new AddedNames();
        for (Unit unit : units) {
            // Any word will do for a hole, since no value is kept.
            unit.generatedFiles()
                    .forEach(text -> names.add(new SourceFile(
                            unit.folder().resolve("generated.tf"), text.chars().replace(Text.HOLE, 'x'))));
            Stream.concat(Stream.of(unit.folder()), unit.module().stream())
                    .filter(folder -> !folder.equals(module.folder()))
                    .forEach(folder -> names.addFilesIn(folder, module.tree()));
        }
        return module.withNames(names.declarations, names.locals);
    }

    private void addFilesIn(Path folder, FileTree tree) {
        try {
            tree.list(folder).stream()
                    .filter(Engine::isConfiguration)
                    .flatMap(file -> tree.find(file).stream())
                    .forEach(this::add);
        } catch (UnreadableException unreadable) {
            // The folder's own check reports that.
        }
    }

    private void add(SourceFile file) {
        try {
            if (seen.add(file.text())) {
                Hcl.parseFile(file, BlockShape.CONSTANTS).blocks().forEach(this::add);
            }
        } catch (SyntaxException broken) {
            // A file that does not parse declares nothing.
        }
    }

    private void add(Block block) {
        String name = String.join(".", block.labels());
        switch (block.type()) {
            case "variable" ->
                declarations.putIfAbsent(
                        "var." + name,
                        new Body(
                                block.body().attributes().stream()
                                        .filter(argument -> KEPT_ARGUMENTS.contains(argument.name()))
                                        .toList(),
                                List.of()));
            case "data" -> declarations.putIfAbsent("data." + name, new Body(List.of(), List.of()));
            case "locals" ->
                block.body()
                        .attributes()
                        .forEach(local -> locals.putIfAbsent(
                                local.name(), new Expr.Variable("generated." + local.name(), local.nameSpan())));
            default -> {}
        }
    }
}
