package dev.failpath.project.options;

import dev.failpath.command.Glob;
import dev.failpath.source.FileTree;
import dev.failpath.source.SyntaxException;
import dev.failpath.terraform.config.Engine;
import dev.failpath.yaml.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The key {@code environments} of the configuration, with its globs expanded.
 *
 * @param byRoot for the folder of each root module, its environments by name. Each is a list of files, of which a later
 *     one wins
 */
public record ConfiguredEnvironments(Map<Path, Map<String, List<Path>>> byRoot) {
    /** Throws {@link SyntaxException} for a faulty entry, and for a glob that matches nothing. */
    static ConfiguredEnvironments of(Yaml roots, FileTree tree) {
        if (roots.isPresent() && !(roots instanceof Yaml.Mapping)) {
            throw new SyntaxException(
                    roots.span(),
                    "`environments` maps root modules to their variable files, as in `infra: [env/*.tfvars]`",
                    "");
        }
        Map<Path, Map<String, List<Path>>> byRoot = new TreeMap<>();
        roots.entries().forEach((glob, entry) -> {
            List<Path> folders = FileGlob.expand(glob, tree.root(), tree).stream()
                    .flatMap(folder -> tree.locate(folder).stream())
                    .filter(folder -> Engine.holdsModule(folder, tree))
                    .toList();
            if (folders.isEmpty()) {
                throw new SyntaxException(
                        entry.key(),
                        "`" + glob + "` matches no folder with a module",
                        "A key under `environments` is the folder of a root module, from the project root, or `.`");
            }
            folders.forEach(folder -> byRoot.computeIfAbsent(folder, unused -> new TreeMap<>())
                    .putAll(environmentsOf(folder, entry, tree)));
        });
        return new ConfiguredEnvironments(byRoot);
    }

    public Map<String, List<Path>> of(Path root) {
        return byRoot.getOrDefault(root, Map.of());
    }

    /** The root modules that have the file in one of their environments. */
    public List<Path> rootsUsing(Path file) {
        return byRoot.keySet().stream()
                .filter(root -> of(root).values().stream().anyMatch(files -> files.contains(file)))
                .toList();
    }

    private static Map<String, List<Path>> environmentsOf(Path root, Yaml.Entry entry, FileTree tree) {
        Map<String, List<Path>> environments = new TreeMap<>();
        if (entry.value() instanceof Yaml.Mapping named && !named.entries().isEmpty()) {
            named.entries().forEach((name, globs) -> environments.put(name, filesOf(globs, root, tree)));
        } else {
            filesOf(entry, root, tree)
                    .forEach(file -> environments.put(Environment.pathFrom(root, file), List.of(file)));
        }
        return environments;
    }

    private static List<Path> filesOf(Yaml.Entry entry, Path root, FileTree tree) {
        List<Yaml> globs = entry.value() instanceof Yaml.Sequence list ? list.items() : List.of(entry.value());
        if (globs.isEmpty()
                || globs.stream()
                        .anyMatch(glob ->
                                !(glob instanceof Yaml.Scalar) || glob.text().isEmpty())) {
            throw new SyntaxException(
                    entry.key(), "this takes variable files, such as `[common.tfvars, env/prod.tfvars]`", "");
        }
        return globs.stream()
                .flatMap(glob -> matchesOf(glob, root, tree).stream())
                .toList();
    }

    /** A wildcard skips the files that every environment gets anyway, such as {@code terraform.tfvars}. */
    private static List<Path> matchesOf(Yaml glob, Path root, FileTree tree) {
        List<Path> files = glob.text().startsWith("/")
                ? List.of()
                : FileGlob.expand(glob.text(), root, tree).stream()
                        .filter(file -> Engine.isVariableFile(file) && Files.isRegularFile(file))
                        .filter(file -> !(Glob.isPattern(glob.text())
                                && root.equals(file.getParent())
                                && Engine.isAutomatic(file)))
                        .toList();
        if (files.isEmpty()) {
            throw new SyntaxException(
                    glob.span(),
                    "`" + glob.text() + "` matches no variable file for the root module `"
                            + Environment.pathFrom(tree.root(), root) + "`",
                    "The path starts at that module, stays inside the project, and ends in .tfvars or .tfvars.json");
        }
        return files;
    }
}
