package dev.failpath.project;

import dev.failpath.host.HostKind;
import dev.failpath.project.git.WorkTree;
import dev.failpath.project.installed.Manifests;
import dev.failpath.project.options.Configuration;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.project.options.Selection;
import dev.failpath.source.DiskTree;
import dev.failpath.source.FileTree;
import dev.failpath.source.Lazy;
import dev.failpath.terraform.config.Engine;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Opens projects: reads the configuration, the variable files and the earlier revision, and resolves the paths. */
public final class Projects {
    private Projects() {}

    /** Opens one project for each root that the paths lie in. */
    public static List<Project> open(List<Path> paths, ReadOptions options) {
        return open(paths, options, false);
    }

    /** A hook is not told of deleted files, so its run also covers the modules that have lost a file. There may be no path. */
    public static List<Project> openForHook(List<Path> paths, ReadOptions options) {
        return open(paths, options, true);
    }

    /** Opens the project around one root module, which {@link Project#rootModule} then returns. */
    public static Project around(Path folder, ReadOptions options) {
        return open(Selection.ofModule(folder, options.workingFolder()), options);
    }

    private static List<Project> open(List<Path> paths, ReadOptions options, boolean isForHook) {
        List<Project> projects = Selection.of(paths, options.workingFolder(), isForHook).stream()
                .map(selection -> open(selection, options))
                .toList();
        RootVariables.requireInAny(options.variables().keySet(), projects);
        return projects;
    }

    private static Project open(Selection selection, ReadOptions options) {
        FileTree tree = new WorkTree(new DiskTree(selection.root()));
        Configuration configuration = Configuration.of(tree, options);
        Engine engine = options.engine() != null ? options.engine() : configuration.engine();
        Manifests manifests = new Manifests(tree, options);
        FileDiscovery discovery = new FileDiscovery(selection, configuration.excluded(), manifests::holdsDownloads);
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
