package dev.failpath.project.options;

import dev.failpath.project.unsaved.UnsavedFiles;
import dev.failpath.terraform.config.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the paths on the command line ask for within one project. All paths are real paths.
 *
 * @param isWorkTree the root is a git work tree, and not merely a folder that holds the paths
 * @param trees the folders to search
 * @param modules the folders of the configuration files that were named
 * @param variableFiles each selects the module in its folder or above it, with its values
 * @param otherFiles any other files, such as pipelines, and scripts, which select the modules that use them
 */
public record Selection(
        Path root,
        boolean isWorkTree,
        Source source,
        Set<Path> trees,
        Set<Path> modules,
        Set<Path> variableFiles,
        Set<Path> otherFiles) {
    /** Who has named the paths. */
    public enum Source {
        USER,
        HOOK,
        EDITOR;

        /** A hook or an editor passes whatever is committed or open, so most of its paths may have nothing to do with Terraform. */
        public boolean isTool() {
            return this != USER;
        }
    }

    /** Whether the root is known to be a project's, so that a module's callers are worth a search of it. */
    public boolean hasKnownRoot() {
        return isWorkTree || (source == Source.EDITOR && !holdsHome(root));
    }

    /** An editor may be started in the user's home, which is no project and takes long to search. */
    public static boolean holdsHome(Path folder) {
        return UnsavedFiles.realPathOf(Path.of(System.getProperty("user.home"))).startsWith(folder);
    }

    /** An argument must exist, unless it leads to one of the unsaved files. */
    public static List<Selection> of(List<Path> arguments, Set<Path> unsaved, Path workingFolder, Source source) {
        Map<Path, Selection> byRoot = new LinkedHashMap<>();
        for (Path argument : arguments) {
            if (source.isTool() && isLinkToNoFile(workingFolder.resolve(argument))) {
                continue;
            }
            Path path = real(argument, unsaved, workingFolder);
            boolean isFolder = Files.isDirectory(path);
            Path folder = isFolder ? path : path.resolve("..").normalize();
            Selection found = around(folder, workingFolder, source);
            Selection selection = byRoot.computeIfAbsent(found.root(), root -> found);
            if (isFolder) {
                selection.trees().add(path);
            } else {
                selection.addFile(path);
            }
        }
        return byRoot.isEmpty()
                ? List.of(around(workingFolder, workingFolder, source))
                : new ArrayList<>(byRoot.values());
    }

    /** Returns the selection with these modules and files too, unless it searches the whole project. They need not exist. */
    public Selection widenedBy(Set<Path> moreModules, Set<Path> files) {
        if (trees.contains(root)) {
            return this;
        }
        Selection wider = new Selection(
                root,
                isWorkTree,
                source,
                trees,
                new LinkedHashSet<>(modules),
                new LinkedHashSet<>(variableFiles),
                new LinkedHashSet<>(otherFiles));
        wider.modules.addAll(moreModules);
        files.forEach(wider::addFile);
        return wider;
    }

    private void addFile(Path file) {
        if (Engine.isConfiguration(file)) {
            modules.add(file.resolveSibling(""));
        } else {
            (Engine.isVariableFile(file) ? variableFiles : otherFiles).add(file);
        }
    }

    /**
     * A hook skips a link to a folder, which may lead anywhere. A dangling {@code main.tf} is kept, because it breaks
     * its module.
     */
    private static boolean isLinkToNoFile(Path path) {
        return Files.isSymbolicLink(path) && !Files.isRegularFile(path) && !Engine.isConfiguration(path);
    }

    /** Selects one module: the folder itself, a file's folder or, for a variable file, the module above it. */
    public static Selection ofModule(Path argument, Path workingFolder) {
        Path path = real(argument, Set.of(), workingFolder);
        Path folder = Files.isDirectory(path) ? path : path.resolve("..").normalize();
        Selection selection = around(folder, workingFolder, Source.USER);
        selection.modules().add(folder);
        if (!path.equals(folder) && Engine.isVariableFile(path)) {
            selection.variableFiles().add(path);
        }
        return selection;
    }

    /**
     * Resolves the links in a path, except in a file's own name: a linked file belongs to the module that holds the
     * link.
     */
    private static Path real(Path argument, Set<Path> unsaved, Path workingFolder) {
        Path path = workingFolder.resolve(argument);
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            Path planned = UnsavedFiles.realPathOf(path);
            UsageException.unless(unsaved.contains(planned), "no such file or folder: " + argument);
            return planned;
        }
        try {
            return Files.isDirectory(path)
                    ? path.toRealPath()
                    : path.resolveSibling("").toRealPath().resolve(path.getFileName());
        } catch (IOException unreadable) {
            throw new UsageException("cannot open " + argument);
        }
    }

    /** The root of the project that a real folder belongs to. */
    public static Path rootAround(Path folder, Path workingFolder) {
        return around(folder, workingFolder, Source.USER).root();
    }

    private static Selection around(Path folder, Path workingFolder, Source source) {
        Path workTree = folder;
        while (workTree != null && !Files.exists(workTree.resolve(".git"))) {
            workTree = workTree.getParent();
        }
        Path root = workTree != null ? workTree : folder.startsWith(workingFolder) ? workingFolder : folder;
        return new Selection(
                root,
                workTree != null,
                source,
                new LinkedHashSet<>(),
                new LinkedHashSet<>(),
                new LinkedHashSet<>(),
                new LinkedHashSet<>());
    }
}
