package dev.failpath.lsp;

import dev.failpath.check.Check;
import dev.failpath.check.lint.Progress;
import dev.failpath.project.DiskCache;
import dev.failpath.project.HostFiles;
import dev.failpath.project.Project;
import dev.failpath.project.Projects;
import dev.failpath.project.options.Selection;
import dev.failpath.project.options.UsageException;
import dev.failpath.project.scan.ScriptUsers;
import dev.failpath.project.unsaved.UnsavedFiles;
import dev.failpath.source.Crash;
import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.terraform.config.Engine;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/** A project in which documents are open. It is checked as {@code check} would check those files, if they were saved. */
final class OpenProject {
    private final Path root;
    private final ServerOptions options;
    private final DiskStamps stamps = new DiskStamps();
    private final DiskCache disk = new DiskCache(stamps::observe);
    private List<Document> documents = List.of();
    private ProjectResult result = ProjectResult.NONE;
    private Map<List<Path>, ScriptUsers> usersByScripts = Map.of();

    OpenProject(Path root, ServerOptions options) {
        this.root = root;
        this.options = options;
    }

    /** Whether something that has been read has changed on disk. The project must then be opened again. */
    boolean isStale() {
        return stamps.hasChanged();
    }

    /** Returns the last result if the documents are the same, as they are while the user edits another project. */
    ProjectResult resultFor(List<Document> open) {
        if (!open.equals(documents)) {
            result = check(open);
            documents = open;
        }
        return result;
    }

    private ProjectResult check(List<Document> open) {
        List<Path> paths =
                open.stream().filter(this::isChecked).map(Document::path).toList();
        if (paths.isEmpty()) {
            return ProjectResult.NONE;
        }
        options.namedFiles().forEach(stamps::observe);
        FileTree saved = disk.treeAt(root);
        List<SourceFile> files = open.stream()
                .map(document -> document.over(saved.find(document.file().path())))
                .toList();
        List<Path> scripts =
                paths.stream().filter(path -> !Engine.isConfiguration(path)).toList();
        try {
            Project project = Projects.openForEditor(paths, options.read(), disk, files, usersByScripts.get(scripts));
            Optional.ofNullable(project.configuration().baseline()).ifPresent(stamps::observe);
            Check check = Check.run(project, options.check(), new Progress() {});
            if (!usersByScripts.containsKey(scripts)) {
                usersByScripts = Map.of(scripts, check.scriptUsers());
            }
            return ProjectResult.of(check, root);
        } catch (CancellationException outdated) {
            throw outdated;
        } catch (UsageException mistake) {
            return ProjectResult.failed(String.valueOf(mistake.getMessage()));
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError crash) {
            return ProjectResult.failed("internal error: " + Crash.describe(crash));
        }
    }

    /**
     * "Go to definition" opens the files of downloaded modules, which the user does not mean to lint. And a script such as
     * {@code ~/.bashrc} is no reason to search the user's home.
     */
    private boolean isChecked(Document document) {
        return HostFiles.declaresHosts(document.path())
                ? Projects.isSearched(
                        root, UnsavedFiles.realPathOf(document.path().resolveSibling("")))
                : !Selection.holdsHome(root);
    }
}
