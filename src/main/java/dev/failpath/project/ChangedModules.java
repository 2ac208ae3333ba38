package dev.failpath.project;

import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleLoader;
import dev.failpath.terraform.revision.ModuleRevision;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Pairs each covered module that has changed with what it was at the revision of {@code --since}. */
record ChangedModules(Project project, BaseRevision base, Callers callers) {
    /**
     * Leaves out a deleted module whose former caller has changed too, since that caller's revision shows the loss. Also
     * leaves out a module that does not parse now, since what it declares is unknown.
     */
    List<ModuleRevision> revisions() {
        CoveredModules covered = project.request().covered();
        List<Path> changed = base.changedFolders().stream()
                .filter(folder -> covered.selected().contains(folder) || covered.isSearched(folder))
                .toList();
        List<ModuleRevision> revisions = new ArrayList<>();
        for (Path folder : changed) {
            boolean isGone = !Files.isDirectory(folder)
                    || project.prescan(folder).files().isEmpty();
            if (isGone
                    && changed.stream()
                            .anyMatch(caller ->
                                    !base.module(caller).callsOf(folder).isEmpty())) {
                continue;
            }
            ModuleConfig current = isGone
                    ? ModuleLoader.load(
                            project.tree(),
                            folder,
                            List.of(),
                            Engine.TERRAFORM,
                            project.configuration().commands(),
                            project.configuration().scriptBlocks())
                    : project.module(folder);
            if (current.problems().isEmpty()) {
                revisions.add(new ModuleRevision(
                        base.module(folder),
                        current,
                        base::module,
                        () -> base.inputsOf(folder, isGone ? List.of() : project.asRoots(folder)),
                        isGone ? List.of(new CallChain.Root(current, Map.of())) : callers.chainsTo(folder)));
            }
        }
        return revisions;
    }
}
