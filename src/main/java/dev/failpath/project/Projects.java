package dev.failpath.project;

import dev.failpath.host.HostKind;
import dev.failpath.project.installed.Manifests;
import dev.failpath.project.options.Configuration;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.project.options.Selection;
import dev.failpath.project.unsaved.UnsavedFiles;
import dev.failpath.source.FileTree;
import dev.failpath.source.Lazy;
import dev.failpath.source.SourceFile;
import dev.failpath.terraform.config.Engine;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Opens projects: reads the configuration, the variable files and the earlier revision, and resolves the paths. */
public final class Projects {
    private Projects() {}

    /** Opens one project for each root that the paths lie in. */
    public static List<Project> open(List<Path> paths, ReadOptions options) {
        return open(paths, options, DiskCache.forOneRun(), List.of(), false);
    }

    /** Opens the projects as they would be if these files were saved. A path may name such a file, even if it is new. */
    public static List<Project> open(
            List<Path> paths, ReadOptions options, DiskCache disk, Collection<SourceFile> unsaved) {
        return open(paths, options, disk, unsaved, false);
    }

    /** Whether a search from the project's root gets to the folder. It passes over hidden ones, such as {@code .terraform}. */
    public static boolean isSearched(Path root, Path folder) {
        return FolderSearch.reaches(root, folder);
    }

    /** A hook is not told of deleted files, so its run also covers the modules that have lost a file. There may be no path. */
    public static List<Project> openForHook(List<Path> paths, ReadOptions options) {
        return open(paths, options, DiskCache.forOneRun(), List.of(), true);
    }

    /** Opens the project around one root module, which {@link Project#rootModule} then returns. */
    public static Project around(Path folder, ReadOptions options) {
        return open(Selection.ofModule(folder, options.workingFolder()), options, DiskCache.forOneRun(), List.of());
    }

    private static List<Project> open(
            List<Path> paths, ReadOptions options, DiskCache disk, Collection<SourceFile> unsaved, boolean isForHook) {
        Set<Path> unsavedPaths = unsaved.stream().map(SourceFile::path).collect(Collectors.toSet());
        List<Project> projects = Selection.of(paths, unsavedPaths, options.workingFolder(), isForHook).stream()
                .map(selection -> open(selection, options, disk, unsaved))
                .toList();
        RootVariables.requireInAny(options.variables().keySet(), projects);
        return projects;
    }

    private static Project open(
            Selection selection, ReadOptions options, DiskCache disk, Collection<SourceFile> unsaved) {
        FileTree saved = disk.treeAt(selection.root());
        UnsavedFiles tree = new UnsavedFiles(saved, unsaved);
        // A half-typed configuration would stop the whole run, so it counts only once it is saved.
        Configuration configuration = Configuration.of(saved, options);
        Engine engine = options.engine() != null ? options.engine() : configuration.engine();
        Manifests manifests = new Manifests(saved, options);
        FileDiscovery discovery = new FileDiscovery(
                selection, configuration.excluded(), manifests::holdsDownloads, disk, tree.newFiles());
        Workspace workspace = new Workspace(
                tree,
                new Workspace.Settings(
                        configuration.commands(),
                        configuration.scriptBlocks(),
                        engine,
                        RootInputs.readNamedFiles(options, configuration, tree),
                        options.variables(),
                        manifests,
                        new Lazy<>(() ->
                                configuration.checks(HostKind.TERRAGRUNT) ? discovery.unitFolders(tree) : List.of())));
        BaseRevision base = options.since() == null
                ? null
                : BaseRevision.at(options.since(), selection, engine, workspace, options.warnings())
                        .orElse(null);
        CoveredModules covered = new SelectionResolver(selection, workspace, discovery, configuration, options)
                .resolve(selection.isForHook() && base != null ? base.deletedFiles() : Set.of());
        return new Project(
                new Project.Request(
                        configuration,
                        discovery,
                        covered,
                        base,
                        !options.variableFiles().isEmpty()),
                workspace);
    }
}
