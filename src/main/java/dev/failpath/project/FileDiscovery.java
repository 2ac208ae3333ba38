package dev.failpath.project;

import dev.failpath.project.options.PathPatterns;
import dev.failpath.project.options.Selection;
import dev.failpath.source.FileTree;
import dev.failpath.terragrunt.ConfigFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Searches a project's folders, each once. It leaves out what git ignores, what the configuration excludes, and
 * installed modules.
 */
final class FileDiscovery {
    private final Selection selection;
    private final PathPatterns excluded;
    private final Predicate<Path> isPassedOver;
    private final DiskCache disk;
    private final Set<Path> newFiles;

    FileDiscovery(
            Selection selection,
            PathPatterns excluded,
            Predicate<Path> isPassedOver,
            DiskCache disk,
            Set<Path> newFiles) {
        this.isPassedOver = isPassedOver;
        this.selection = selection;
        this.excluded = excluded;
        this.disk = disk;
        this.newFiles = newFiles;
    }

    boolean isExcluded(Path path) {
        return excluded.match(path);
    }

    FolderSearch under(Path start) {
        return disk.search(
                start, newFiles, path -> isIgnoredByGit(path) || isExcluded(path) || isPassedOver.test(path));
    }

    private boolean isIgnoredByGit(Path path) {
        return selection.isWorkTree() && disk.ignoredByGit(selection.root()).contains(path);
    }

    /** The folders of all the project's modules. */
    Set<Path> allModules() {
        return under(selection.root()).modules();
    }

    /** The folders of the Terragrunt units that may run a covered module. They are searched for where calls of modules are. */
    List<Path> unitFolders(FileTree tree) {
        Stream<Path> starts = selection.isWorkTree() || !selection.otherFiles().isEmpty()
                ? Stream.of(selection.root())
                : selection.trees().stream();
        return Stream.of(
                        starts.flatMap(start -> under(start).entryFiles().stream()),
                        selection.otherFiles().stream(),
                        selection.isWorkTree()
                                ? Stream.<Path>empty()
                                : selection.modules().stream()
                                        .flatMap(folder -> ConfigFiles.unitIn(folder, tree).stream()))
                .flatMap(files -> files)
                .filter(file -> HostFiles.isEntry(file) && ConfigFiles.isUnit(file) && !isExcluded(file))
                .map(file -> file.resolveSibling(""))
                .distinct()
                .toList();
    }

    /** The folders of all the project's Packer templates and Terragrunt units. */
    List<Path> allEntryFolders() {
        return under(selection.root()).entryFiles().stream()
                .map(file -> file.resolveSibling(""))
                .distinct()
                .toList();
    }

    /** The variable files that belong to a module. A search that the run makes anyway is preferred to a new one. */
    List<Path> variableFilesOf(Path module) {
        return Stream.concat(
                        selection.trees().stream(),
                        selection.isWorkTree() ? Stream.of(selection.root()) : Stream.empty())
                .filter(module::startsWith)
                .map(this::under)
                .filter(search -> search.modules().contains(module))
                .findFirst()
                .orElseGet(() -> under(module))
                .variableFilesOf(module);
    }
}
