package dev.failpath.project;

import dev.failpath.host.HostKind;
import dev.failpath.project.options.Configuration;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.project.options.Selection;
import dev.failpath.project.scan.ScriptPrescan;
import dev.failpath.project.scan.ScriptUsers;
import dev.failpath.project.units.Units;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terragrunt.ConfigFiles;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which modules the selected paths stand for. */
final class SelectionResolver {
    private final Selection selection;
    private final Workspace workspace;
    private final FileDiscovery discovery;
    private final Configuration configuration;
    private final ReadOptions options;

    /** The modules that are checked with their default values and in all their environments. */
    private final Set<Path> direct = new TreeSet<>();

    private final Map<Path, Set<Path>> environments = new TreeMap<>();
    private final Set<Path> deletedScripts = new TreeSet<>();

    SelectionResolver(
            Selection selection,
            Workspace workspace,
            FileDiscovery discovery,
            Configuration configuration,
            ReadOptions options) {
        this.selection = selection;
        this.workspace = workspace;
        this.discovery = discovery;
        this.configuration = configuration;
        this.options = options;
    }

    /** Returns the covered modules. The deleted files count as if the command line had named them. */
    CoveredModules resolve(Set<Path> deleted, @Nullable ScriptUsers known) {
        direct.addAll(selection.modules());
        selection.trees().forEach(start -> direct.addAll(discovery.under(start).modules()));
        deleted.forEach(this::addDeleted);
        List<Path> files = Stream.concat(selection.otherFiles().stream(), deletedScripts.stream())
                .toList();
        Map<Path, Set<Path>> readers = unitsReading(Stream.of(files, selection.variableFiles(), deleted)
                .flatMap(Collection::stream)
                .toList());
        selection.variableFiles().stream()
                .filter(file -> !readers.containsKey(file) || isLoadedByModule(file))
                .forEach(this::addVariableFile);
        Set<Path> formatFolders = new TreeSet<>();
        readers.values().forEach(formatFolders::addAll);
        Stream.concat(
                        files.stream().filter(HostFiles::isEntry),
                        selection.trees().stream().flatMap(start -> discovery.under(start).entryFiles().stream()))
                .forEach(file -> formatFolders.add(file.resolveSibling("")));
        Set<Path> allDirect = workspace.withCallees(direct);
        Set<Path> selected = workspace.withCallees(environments.keySet());
        selected.addAll(allDirect);
        if (!formatFolders.isEmpty() && configuration.checks(HostKind.TERRAGRUNT)) {
            selected.addAll(workspace.withCallees(workspace
                    .units()
                    .byModule(formatFolders.stream()
                            .filter(folder -> !discovery.isExcluded(folder))
                            .toList())
                    .keySet()));
        }
        boolean hasScripts = known != null
                ? known.hasScripts()
                : ScriptPrescan.anyIn(
                        files.stream()
                                .filter(file -> !HostFiles.isEntry(file)
                                        && !(readers.containsKey(file) && ConfigFiles.mayBeConfig(file)))
                                .toList(),
                        selection,
                        workspace.tree());
        return new CoveredModules(
                selection,
                allDirect,
                selected,
                environments,
                formatFolders,
                deletedScripts,
                hasScripts,
                known == null ? null : known.folders());
    }

    /** Returns the folders of the Terragrunt units that read each file: as an include, through a function, or as a variable file. */
    private Map<Path, Set<Path>> unitsReading(List<Path> files) {
        List<Path> candidates = files.stream()
                .filter(file -> configuration.checks(HostKind.TERRAGRUNT)
                        && !Engine.isConfiguration(file)
                        && Units.mayRead(file, workspace.tree()))
                .toList();
        if (candidates.isEmpty()) {
            return Map.of();
        }
        // A `terragrunt.hcl` is included only from below, so a unit's own file costs no search of the project.
        List<Path> folders = candidates.stream().allMatch(ConfigFiles::isUnit)
                ? candidates.stream()
                        .flatMap(file -> discovery.under(file.resolveSibling("")).entryFiles().stream())
                        .map(file -> file.resolveSibling(""))
                        .distinct()
                        .toList()
                : discovery.allEntryFolders();
        Map<Path, Set<Path>> readers = workspace.units().readersOf(candidates, folders);
        candidates.stream()
                .filter(file -> Engine.isAutomatic(file)
                        && workspace.units().at(file.resolveSibling("")).isPresent())
                .forEach(file ->
                        readers.computeIfAbsent(file, unused -> new TreeSet<>()).add(file.resolveSibling("")));
        return readers;
    }

    /** Whether a variable file that a unit reads also counts for a module without that unit. */
    private boolean isLoadedByModule(Path file) {
        return !configuration.environments().rootsUsing(file).isEmpty()
                || configuration.variableFiles().contains(file)
                || moduleAbove(file, workspace)
                        .filter(folder -> isLoadedAnyway(file, folder))
                        .isPresent();
    }

    private void addDeleted(Path file) {
        if (!Engine.isConfiguration(file) && !Engine.isVariableFile(file)) {
            deletedScripts.add(file);
        } else if ((Engine.isConfiguration(file) || Engine.isAutomatic(file))
                && FolderSearch.reaches(selection.root(), file.resolveSibling(""))) {
            direct.add(file.resolveSibling(""));
        }
    }

    /** A file such as {@code env/prod.tfvars} stands for the module above it, with its values. */
    private void addVariableFile(Path file) {
        Path folder = moduleAbove(file, workspace).orElse(null);
        List<Path> configured = configuration.environments().rootsUsing(file);
        if (selection.source().isTool() && configuration.variableFiles().contains(file)) {
            // Every root module gets the files of `var-files`, wherever those are.
            direct.addAll(discovery.allModules());
        } else if (!configured.isEmpty()) {
            configured.forEach(root -> environments
                    .computeIfAbsent(root, unused -> new TreeSet<>())
                    .add(file));
            if (folder != null && isLoadedAnyway(file, folder)) {
                direct.add(folder);
            }
        } else if (folder == null) {
            warnOf(file, "no module of the project stands in its folder or above it");
        } else if (isLoadedAnyway(file, folder) || !runsAnything(folder)) {
            direct.add(folder);
        } else if (!discovery.isExcluded(file)
                && !(workspace.variableFile(file, folder) instanceof VariableFile.Unrelated)) {
            environments.computeIfAbsent(folder, unused -> new TreeSet<>()).add(file);
        } else if (file.resolveSibling("").equals(folder)
                || !workspace.module(folder).problems().isEmpty()) {
            direct.add(folder);
        } else if (!discovery.isExcluded(file)) {
            warnOf(file, "it is no valid input for the module above it");
        }
    }

    /** Returns the folder of the nearest module that holds the file, directly or in a subfolder. */
    static Optional<Path> moduleAbove(Path file, Workspace workspace) {
        return Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent)
                .takeWhile(folder -> folder.startsWith(workspace.tree().root()))
                .filter(folder -> !workspace.prescan(folder).files().isEmpty())
                .findFirst();
    }

    /** Whether the module gets the file's values in every run, as it gets those of its {@code terraform.tfvars}. */
    private boolean isLoadedAnyway(Path variableFile, Path folder) {
        return (variableFile.resolveSibling("").equals(folder) && Engine.isAutomatic(variableFile))
                || Stream.concat(configuration.variableFiles().stream(), options.variableFiles().stream())
                        .map(file -> options.workingFolder().resolve(file).normalize())
                        .anyMatch(variableFile::equals);
    }

    /** If a module runs nothing, no value matters, so it need not be parsed to judge a variable file. */
    private boolean runsAnything(Path folder) {
        return workspace.manifests().existsFor(folder)
                || workspace.withCallees(Set.of(folder)).stream()
                        .map(workspace::prescan)
                        .anyMatch(prescan -> prescan.mayBeChecked() || prescan.mayDefinePipelines());
    }

    /** A hook gets no warning: it is given every changed file, so nobody has asked about this file in particular. */
    private void warnOf(Path file, String reason) {
        if (!selection.source().isTool()) {
            options.warnings().accept(options.workingFolder().relativize(file) + " was not used: " + reason);
        }
    }
}
