package dev.failpath.lsp;

import dev.failpath.check.Check;
import dev.failpath.check.lint.Progress;
import dev.failpath.project.DiskCache;
import dev.failpath.project.HostFiles;
import dev.failpath.project.Project;
import dev.failpath.project.Projects;
import dev.failpath.project.git.Git;
import dev.failpath.project.options.Selection;
import dev.failpath.project.options.UsageException;
import dev.failpath.project.scan.ScriptUsers;
import dev.failpath.project.unsaved.UnsavedFiles;
import dev.failpath.source.Crash;
import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.terraform.config.Engine;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A project in which documents are open. It is checked as {@code check} would check those files, if they were saved. */
final class OpenProject {
    private final Path root;
    private final ServerOptions options;
    private final DiskStamps stamps = new DiskStamps();
    private final DiskCache disk = new DiskCache(stamps::observe);
    private Input input = new Input(List.of(), List.of());
    private ProjectResult result = ProjectResult.NONE;
    private @Nullable Search search;

    /** Two workspace folders in one repository are two projects, since the options' paths start from each. */
    record Key(Path root, Path workingFolder) {}

    /** The files to check, and every open document under the root: a submodule's too, which has a project of its own. */
    private record Input(List<Path> paths, List<Document> documents) {}

    /** A search for the users of these scripts, which saw these files with unsaved text. */
    private record Search(List<Path> scripts, List<Path> unsaved, ScriptUsers users) {}

    OpenProject(Path root, ServerOptions options) {
        this.root = root;
        this.options = options;
        options.namedFiles().forEach(stamps::observe);
        new Git(root).indexFile().ifPresent(stamps::observe);
    }

    /** Whether something that has been read has changed on disk. The project must then be opened again. */
    boolean isStale() {
        return stamps.hasChanged();
    }

    /** Returns the last result if nothing has changed, as while the user edits another project. */
    ProjectResult resultFor(List<Path> paths, Collection<Document> open) {
        Input next = new Input(
                paths.stream().filter(this::isChecked).toList(),
                open.stream()
                        .filter(document -> document.file().path().startsWith(root))
                        .toList());
        if (!next.equals(input)) {
            result = next.paths().isEmpty() ? ProjectResult.NONE : resultOrError(next);
            input = next;
        }
        return result;
    }

    private ProjectResult resultOrError(Input next) {
        try {
            return ProjectResult.of(check(next), root);
        } catch (CancellationException outdated) {
            throw outdated;
        } catch (UsageException mistake) {
            return ProjectResult.failed(String.valueOf(mistake.getMessage()));
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError crash) {
            return ProjectResult.failed("internal error: " + Crash.describe(crash));
        }
    }

    private Check check(Input next) {
        FileTree saved = disk.treeAt(root);
        List<SourceFile> files = next.documents().stream()
                .map(document -> document.over(saved.find(document.file().path())))
                .toList();
        List<Path> scripts = next.paths().stream()
                .filter(path -> !Engine.isConfiguration(path))
                .toList();
        // A file that is closed without saving gets its old text back, which may use a script.
        ScriptUsers known = search != null
                        && search.scripts().equals(scripts)
                        && files.stream().map(SourceFile::path).toList().containsAll(search.unsaved())
                ? search.users()
                : null;

        Project project = Projects.openForEditor(next.paths(), options.read(), disk, files, known);
        Optional.ofNullable(project.configuration().baseline()).ifPresent(stamps::observe);
        Check check = Check.run(project, options.check(), new Progress() {});
        if (known == null) {
            search = new Search(
                    scripts,
                    files.stream()
                            .filter(file -> isUnsaved(file, saved))
                            .map(SourceFile::path)
                            .toList(),
                    check.scriptUsers());
        }
        return check;
    }

    private static boolean isUnsaved(SourceFile file, FileTree saved) {
        return saved.find(file.path())
                .filter(old -> old.text().equals(file.text()))
                .isEmpty();
    }

    /**
     * "Go to definition" opens the files of downloaded modules, which the user does not mean to lint. And a script such as
     * {@code ~/.bashrc} is no reason to search the user's home.
     */
    private boolean isChecked(Path file) {
        return HostFiles.declaresHosts(file)
                ? Projects.isSearched(root, UnsavedFiles.realPathOf(file.resolveSibling("")))
                : !Selection.holdsHome(root);
    }
}
