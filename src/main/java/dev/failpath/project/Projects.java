package dev.failpath.project;

import dev.failpath.hcl.Expr;
import dev.failpath.host.HostKind;
import dev.failpath.project.git.RevertedTree;
import dev.failpath.project.installed.Manifests;
import dev.failpath.project.options.Configuration;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.project.options.Selection;
import dev.failpath.project.options.UsageException;
import dev.failpath.project.scan.ScriptUsers;
import dev.failpath.project.unsaved.UnsavedFiles;
import dev.failpath.source.FileTree;
import dev.failpath.source.Lazy;
import dev.failpath.source.SourceFile;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Opens projects: reads the configuration, the variable files and the earlier revision, and resolves the paths. */
public final class Projects {
    private Projects() {}

    /** Opens one project for each root that the paths lie in. */
    public static List<Project> open(List<Path> paths, ReadOptions options) {
        return open(paths, options, List.of(), Selection.Source.USER);
    }

    /** Opens the project of one file, with this text in place of what is saved. The file may be new. */
    public static List<Project> openUnsaved(Path path, SourceFile text, ReadOptions options) {
        return open(List.of(path), options, List.of(text), Selection.Source.USER);
    }

    /**
     * Opens the one project of the files that are open in an editor, as it would be if they were saved.
     *
     * @param known what an earlier run on the same paths has found, which spares another search of the project
     */
    public static Project openForEditor(
            List<Path> paths,
            ReadOptions options,
            DiskCache disk,
            Collection<SourceFile> unsaved,
            @Nullable ScriptUsers known) {
        Selection selection = Selection.of(paths, pathsOf(unsaved), options.workingFolder(), Selection.Source.EDITOR)
                .get(0);
        return open(selection, options, disk, unsaved, known);
    }

    /** Whether a search from the project's root gets to the folder. It passes over hidden ones, such as {@code .terraform}. */
    public static boolean isSearched(Path root, Path folder) {
        return FolderSearch.reaches(root, folder);
    }

    /** A hook is not told of deleted files, so its run also covers the modules that have lost a file. There may be no path. */
    public static List<Project> openForHook(List<Path> paths, ReadOptions options) {
        return open(paths, options, List.of(), Selection.Source.HOOK);
    }

    /** Opens the project around one root module, which {@link Project#rootModule} then returns. */
    public static Project around(Path folder, ReadOptions options) {
        return open(
                Selection.ofModule(folder, options.workingFolder()), options, DiskCache.forOneRun(), List.of(), null);
    }

    /**
     * Opens the same paths as they were at the revision of {@code --since}, with today's configuration. Returns empty without
     * that option, and in a repository with no commit yet.
     */
    public static Optional<Project> atRevision(Project today, ReadOptions options) {
        Project.Request request = today.request();
        if (request.base() == null) {
            return Optional.empty();
        }
        Workspace.Settings settings = today.workspace().settings();
        RevertedTree reverted = request.base().revert(today.workspace().tree().saved());
        UnsavedFiles tree = new UnsavedFiles(reverted, List.of());
        // A named file may be new, and stand for old modules. Or it may have been renamed from one that is gone.
        Selection selection =
                request.covered().selection().widenedBy(request.covered().selected(), reverted.deleted());
        Configuration configuration = request.configuration();
        FileDiscovery discovery = new FileDiscovery(
                selection,
                configuration.excluded(),
                path -> reverted.isAdded(path) || settings.manifests().holdsDownloads(path),
                DiskCache.forOneRun(),
                reverted.deleted());
        ReadOptions quiet = options.in(options.workingFolder(), warning -> {});
        Workspace workspace = workspaceOf(
                tree,
                configuration,
                quiet,
                settings.manifests(),
                discovery,
                earlierValues(options, configuration, tree, settings));
        CoveredModules covered =
                new SelectionResolver(selection, workspace, discovery, configuration, quiet).resolve(Set.of(), null);
        return Optional.of(new Project(
                new Project.Request(configuration, discovery, covered, null, request.hasChosenValues()), workspace));
    }

    private static List<Project> open(
            List<Path> paths, ReadOptions options, Collection<SourceFile> unsaved, Selection.Source source) {
        List<Project> projects = Selection.of(paths, pathsOf(unsaved), options.workingFolder(), source).stream()
                .map(selection -> open(selection, options, DiskCache.forOneRun(), unsaved, null))
                .toList();
        RootVariables.requireInAny(options.variables().keySet(), projects);
        return projects;
    }

    private static Set<Path> pathsOf(Collection<SourceFile> files) {
        return files.stream().map(SourceFile::path).collect(Collectors.toSet());
    }

    private static Project open(
            Selection selection,
            ReadOptions options,
            DiskCache disk,
            Collection<SourceFile> unsaved,
            @Nullable ScriptUsers known) {
        FileTree saved = disk.treeAt(selection.root());
        UnsavedFiles tree = new UnsavedFiles(saved, unsaved);
        // A half-typed configuration would stop the whole run, so it counts only once it is saved.
        Configuration configuration = Configuration.of(saved, options);

        Manifests manifests = new Manifests(saved, options);
        FileDiscovery discovery = new FileDiscovery(
                selection, configuration.excluded(), manifests::holdsDownloads, disk, tree.newFiles());
        Workspace workspace = workspaceOf(
                tree,
                configuration,
                options,
                manifests,
                discovery,
                RootInputs.readNamedFiles(options, configuration, tree));
        BaseRevision base = options.since() == null
                ? null
                : BaseRevision.at(
                                options.since(),
                                selection,
                                workspace.settings().engine(),
                                workspace,
                                options.warnings())
                        .orElse(null);
        CoveredModules covered = new SelectionResolver(selection, workspace, discovery, configuration, options)
                .resolve(
                        selection.source() == Selection.Source.HOOK && base != null ? base.deletedFiles() : Set.of(),
                        known);
        return new Project(
                new Project.Request(
                        configuration,
                        discovery,
                        covered,
                        base,
                        !options.variableFiles().isEmpty()),
                workspace);
    }

    /** Today's values stand in if the revision lacks a named variable file, or has a faulty one. */
    private static Map<String, Expr> earlierValues(
            ReadOptions options, Configuration configuration, FileTree earlier, Workspace.Settings today) {
        try {
            return RootInputs.readNamedFiles(options, configuration, earlier);
        } catch (UsageException notThen) {
            return today.fromNamedFiles();
        }
    }

    private static Workspace workspaceOf(
            UnsavedFiles tree,
            Configuration configuration,
            ReadOptions options,
            Manifests manifests,
            FileDiscovery discovery,
            Map<String, Expr> fromNamedFiles) {
        return new Workspace(
                tree,
                new Workspace.Settings(
                        configuration.commands(),
                        configuration.scriptBlocks(),
                        options.engine() != null ? options.engine() : configuration.engine(),
                        fromNamedFiles,
                        options.variables(),
                        manifests,
                        new Lazy<>(() ->
                                configuration.checks(HostKind.TERRAGRUNT) ? discovery.unitFolders(tree) : List.of())));
    }
}
