package dev.failpath.project;

import dev.failpath.project.options.Selection;
import dev.failpath.source.FileTree;
import dev.failpath.terraform.config.Engine;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The modules that the selected paths stand for. {@link SelectionResolver} works them out.
 *
 * @param direct the modules that were named by their own paths, and the modules that they call
 * @param selected the direct modules, and the modules that a named variable file or unit stands for, with those that they call
 * @param namedEnvironments for a root module, the variable files that were named as paths
 * @param formatFolders the folders of Packer and Terragrunt that were named, lie in a named folder, or read a named file
 * @param deletedScripts the files that a hook's commit has deleted, other than configuration and variable files
 * @param hasScripts a named or deleted file may be a script, so any module of the project may be covered as its user
 * @param knownUsers the only modules that can be such users, if an earlier run has found them
 */
record CoveredModules(
        Selection selection,
        Set<Path> direct,
        Set<Path> selected,
        Map<Path, Set<Path>> namedEnvironments,
        Set<Path> formatFolders,
        Set<Path> deletedScripts,
        boolean hasScripts,
        @Nullable Set<Path> knownUsers) {

    /** Whether the folder lies under one that was named to be searched. */
    boolean isSearched(Path folder) {
        return selection.trees().stream().anyMatch(start -> FolderSearch.reaches(start, folder));
    }

    /** Whether the run is sure to see every finding in the file. The file need not exist. */
    boolean seesAllOf(Path file) {
        Path folder = file.resolveSibling("");
        return selection.otherFiles().contains(file)
                || (Engine.isConfiguration(file) && direct.contains(folder))
                || (HostFiles.isEntry(file) && formatFolders.contains(folder))
                || isSearched(folder);
    }

    /** Whether one of these files, which a module reads, was named. */
    boolean namesOneOf(Set<Path> filesRead, FileTree tree) {
        return selection.otherFiles().stream()
                .flatMap(file -> tree.locate(file).stream())
                .anyMatch(filesRead::contains);
    }
}
