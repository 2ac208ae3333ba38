package dev.failpath.project;

import dev.failpath.project.options.ReadOptions;
import dev.failpath.project.options.Selection;
import dev.failpath.source.Workers;
import dev.failpath.terraform.config.Engine;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Works out which modules the selected paths stand for. */
final class CoveredModules {
    private final Project project;
    private final Selection selection;
    private final Set<Path> deleted;
    private final boolean hasScripts;
    /** Those that were named by their own paths, and the modules that they call. */
    private final Set<Path> direct;
    /** The same, and those that a named variable file stands for. */
    private final Set<Path> named;

    private final Set<Path> scriptUsers = ConcurrentHashMap.newKeySet();

    /** The deleted files count as named. */
    CoveredModules(Project project, Environments environments, Set<Path> deleted, ReadOptions settings) {
        this.project = project;
        this.selection = project.selection();
        this.deleted = new TreeSet<>();
        Set<Path> folders = new TreeSet<>(selection.modules());
        selection.trees().forEach(start -> folders.addAll(project.search(start).modules()));
        for (Path file : deleted) {
            if (!Engine.isConfiguration(file) && !Engine.isVariableFile(file)) {
                this.deleted.add(file);
            } else if ((Engine.isConfiguration(file) || RootInputs.isAutomatic(file))
                    && FolderSearch.reaches(selection.root(), file.resolveSibling(""))) {
                folders.add(file.resolveSibling(""));
            }
        }
        Set<Path> roots = new TreeSet<>();
        for (Path file : selection.variableFiles()) {
            Path folder = moduleAbove(file).orElse(null);
            if (selection.isForHook() && project.configuration().variableFiles().contains(file)) {
                // Every root module gets the files of `var-files`, wherever they stand.
                folders.addAll(project.search(selection.root()).modules());
            } else if (folder == null) {
                warnOf(file, "no module of the project stands in its folder or above it", settings);
            } else if (project.isLoadedAnyway(file, folder) || !runsAnything(folder)) {
                folders.add(folder);
            } else if (!project.configuration().excluded().match(file) && environments.addNamed(folder, file)) {
                roots.add(folder);
            } else if (file.resolveSibling("").equals(folder)
                    || !project.module(folder).problems().isEmpty()) {
                folders.add(folder);
            } else if (!project.configuration().excluded().match(file)) {
                warnOf(file, "it is no valid input for the module above it", settings);
            }
        }
        this.direct = withCallees(folders);
        this.named = withCallees(roots);
        named.addAll(direct);
        this.hasScripts = PossibleScripts.anyIn(
                Stream.concat(selection.otherFiles().stream(), this.deleted.stream())
                        .toList(),
                selection);
    }

    Set<Path> named() {
        return named;
    }

    /** Whether any module of the project may turn out to be covered, as the user of a script. */
    boolean hasScripts() {
        return hasScripts;
    }

    /** Whether the module is covered under all its environments, and not just under those that were named. */
    boolean isDirect(Path folder) {
        return direct.contains(folder);
    }

    boolean includes(Path folder, Set<Path> filesRead) {
        if (named.contains(folder)) {
            return true;
        }
        boolean usesOne = selection.otherFiles().stream()
                        .flatMap(file -> project.tree().locate(file).stream())
                        .anyMatch(filesRead::contains)
                || (!deleted.isEmpty() && !Collections.disjoint(deleted, MissedFiles.of(folder, project)));
        if (usesOne) {
            scriptUsers.add(folder);
        }
        return usesOne;
    }

    /** The named modules, and the users of scripts that {@link #includes} has met. */
    Stream<Path> soFar() {
        return Stream.concat(named.stream(), scriptUsers.stream());
    }

    Optional<Path> moduleAbove(Path file) {
        return Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent)
                .takeWhile(folder -> folder.startsWith(selection.root()))
                .filter(folder -> !project.prescan(folder).files().isEmpty())
                .findFirst();
    }

    /** Where nothing runs, no value matters, and the module need not be parsed to judge a variable file. */
    private boolean runsAnything(Path folder) {
        return withCallees(Set.of(folder)).stream()
                .map(project::prescan)
                .anyMatch(glance -> glance.mayBeChecked() || glance.mayDefinePipelines());
    }

    /** A hook is given every changed file, so there nobody has asked about this one. */
    private void warnOf(Path file, String reason, ReadOptions settings) {
        if (!selection.isForHook()) {
            settings.warnings().accept(settings.workingFolder().relativize(file) + " was not used: " + reason);
        }
    }

    private Set<Path> withCallees(Set<Path> folders) {
        Set<Path> all = new TreeSet<>(folders);
        for (List<Path> level = List.copyOf(folders); !level.isEmpty(); ) {
            level = Workers.map(level, project::prescan).stream()
                    .flatMap(found -> found.callees().stream())
                    .filter(all::add)
                    .toList();
        }
        return all;
    }
}
