package dev.failpath.project;

import dev.failpath.command.CommandTable;
import dev.failpath.hcl.Expr;
import dev.failpath.project.git.Git;
import dev.failpath.project.git.GitTree;
import dev.failpath.project.git.MergeBase;
import dev.failpath.project.git.RevertedTree;
import dev.failpath.project.options.Selection;
import dev.failpath.project.options.UsageException;
import dev.failpath.source.FileTree;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleLoader;
import dev.failpath.terraform.config.ScriptBlocks;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The modules of a project as they were at the merge base with the revision of {@code --since}. */
final class BaseRevision {
    private final GitTree tree;
    private final @Nullable Engine engine;
    private final Workspace today;
    private final Set<Path> changed;
    private final Set<Path> deleted;
    private final Map<Path, ModuleConfig> modules = new ConcurrentHashMap<>();
    private final Map<Path, Map<String, Expr>> variableFiles = new ConcurrentHashMap<>();

    private BaseRevision(GitTree tree, @Nullable Engine engine, Workspace today, Set<Path> changed, Set<Path> deleted) {
        this.today = today;
        this.tree = tree;
        this.engine = engine;
        this.changed = changed;
        this.deleted = deleted;
    }

    private static BaseRevision read(Git git, String treeId, @Nullable Engine engine, Workspace today) {
        GitTree tree = GitTree.read(git, treeId, today.tree());
        Set<Path> changed = new TreeSet<>();
        Set<Path> deleted = new TreeSet<>();
        // Unlike `git diff`, `diff-index` does not write the index. It may therefore list a file that is unchanged.
        List<String> fields = git.list("diff-index", "--name-status", "--no-renames", "-z", treeId, "--");
        for (int i = 0; i + 1 < fields.size(); i += 2) {
            Path file = git.root().resolve(fields.get(i + 1));
            if (Engine.isConfiguration(file)) {
                changed.add(file.resolveSibling(""));
            }
            if (fields.get(i).equals("D") && !Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                deleted.add(file);
            }
        }
        return new BaseRevision(tree, engine, today, changed, deleted);
    }

    /** Returns empty in a repository with no commit yet. */
    static Optional<BaseRevision> at(
            String revision, Selection selection, @Nullable Engine engine, Workspace today, Consumer<String> warnings) {
        if (!selection.isWorkTree()) {
            throw new UsageException("--since needs a git repository, and " + selection.root() + " is in none");
        }
        Git git = new Git(selection.root());
        return new MergeBase(git, warnings).treeFor(revision).map(tree -> read(git, tree, engine, today));
    }

    /** Returns the saved files as they were at the revision. */
    RevertedTree revert(FileTree saved) {
        return new RevertedTree(saved, tree, today.manifests()::holdsDownloads);
    }

    boolean lacksModule(Path folder) {
        return tree.list(folder).stream().noneMatch(Engine::isConfiguration);
    }

    Set<Path> deletedFiles() {
        return deleted;
    }

    /** Returns the folders in which a configuration file may have changed, deleted folders included. */
    Set<Path> changedFolders() {
        return changed;
    }

    /** No revision holds installed modules. Today's copy stands in wherever the earlier call would accept it. */
    ModuleConfig module(Path folder) {
        return modules.computeIfAbsent(folder, unused -> {
            List<Path> entries = tree.list(folder);
            if (entries.isEmpty()
                    && Stream.iterate(folder, Objects::nonNull, Path::getParent)
                            .anyMatch(today.manifests()::holdsDownloads)) {
                return today.module(folder);
            }
            Engine chosen = engine != null ? engine : Engine.guess(entries);
            return ModuleLoader.load(
                            tree, folder, chosen.select(entries), chosen, CommandTable.builtIn(), ScriptBlocks.ALL)
                    .withManifest(() -> today.manifests().of(folder));
        });
    }

    /**
     * Returns each set of values that the module may have been applied with: its automatic variable files alone, and
     * with each of its other variable files. A variable that no file of the revision sets gets today's values, which
     * may come from a flag or from a file that git ignores.
     */
    List<Map<String, Expr>> inputsOf(Path folder, List<CallChain.Root> today) {
        Map<String, Expr> automatic = new HashMap<>();
        RootInputs.automaticFiles(tree.list(folder)).forEach(file -> automatic.putAll(valuesIn(file, folder)));
        List<Map<String, Expr>> environments = new ArrayList<>();
        otherVariableFiles(folder).forEach(file -> environments.add(valuesIn(file, folder)));
        Set<String> committed = new HashSet<>(automatic.keySet());
        environments.forEach(values -> committed.addAll(values.keySet()));
        for (CallChain.Root root : today) {
            Map<String, Expr> values = new HashMap<>(root.inputs());
            values.keySet().removeAll(committed);
            environments.add(values);
        }
        if (today.isEmpty()) {
            environments.add(Map.of());
        }
        return environments.stream()
                .map(values -> {
                    Map<String, Expr> all = new HashMap<>(automatic);
                    all.putAll(values);
                    return all;
                })
                .toList();
    }

    /**
     * Returns the variable files that Terraform does not load by itself, in the folder and in subfolders that are no
     * modules.
     */
    private Stream<Path> otherVariableFiles(Path folder) {
        return Stream.concat(
                tree.list(folder).stream().filter(file -> Engine.isVariableFile(file) && !Engine.isAutomatic(file)),
                tree.foldersIn(folder).stream()
                        .filter(inner -> tree.list(inner).stream().noneMatch(Engine::isConfiguration))
                        .flatMap(this::otherVariableFiles));
    }

    private Map<String, Expr> valuesIn(Path file, Path folder) {
        return variableFiles.computeIfAbsent(
                file,
                unused -> VariableFile.read(file, module(folder)) instanceof VariableFile.Input input
                        ? input.values()
                        : Map.of());
    }
}
