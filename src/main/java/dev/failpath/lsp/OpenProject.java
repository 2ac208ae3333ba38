package dev.failpath.lsp;

import dev.failpath.check.Check;
import dev.failpath.check.lint.Progress;
import dev.failpath.project.DiskCache;
import dev.failpath.project.HostFiles;
import dev.failpath.project.Project;
import dev.failpath.project.Projects;
import dev.failpath.project.options.UsageException;
import dev.failpath.project.unsaved.UnsavedFiles;
import dev.failpath.source.Crash;
import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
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
        List<Path> paths = open.stream().filter(this::isOwn).map(Document::path).toList();
        if (paths.isEmpty()) {
            return ProjectResult.NONE;
        }
        options.namedFiles().forEach(stamps::observe);
        FileTree saved = disk.treeAt(root);
        List<SourceFile> files = open.stream()
                .map(document -> document.over(saved.find(document.file().path())))
                .toList();
        try {
            Project project = Projects.open(paths, options.read(), disk, files).get(0);
            Optional.ofNullable(project.configuration().baseline()).ifPresent(stamps::observe);
            return ProjectResult.of(Check.run(project, options.check(), new Progress() {}), root);
        } catch (CancellationException outdated) {
            throw outdated;
        } catch (UsageException mistake) {
            return ProjectResult.failed(String.valueOf(mistake.getMessage()));
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError crash) {
            return ProjectResult.failed("internal error: " + Crash.describe(crash));
        }
    }

    /** "Go to definition" opens the files of downloaded modules, which the user does not mean to lint or edit. */
    private boolean isOwn(Document document) {
        return Projects.isSearched(root, UnsavedFiles.realPathOf(document.path().resolveSibling("")))
                || !HostFiles.declaresHosts(document.path());
    }
}
