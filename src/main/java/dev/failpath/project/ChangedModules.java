package dev.failpath.project;

import dev.failpath.source.Lazy;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleLoader;
import dev.failpath.terraform.revision.ModuleRevision;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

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
        Supplier<List<Path>> newRoots = new Lazy<>(this::newRoots);
        for (Path earlier : changed) {
            if (isGone(earlier)
                    && changed.stream()
                            .anyMatch(caller ->
                                    !base.module(caller).callsOf(earlier).isEmpty())) {
                continue;
            }
            Path folder = isGone(earlier)
                    ? movedTo(base.module(earlier), newRoots.get()).orElse(earlier)
                    : earlier;
            boolean isGone = isGone(folder);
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
                        base.module(earlier),
                        current,
                        base::module,
                        () -> base.inputsOf(earlier, isGone ? List.of() : project.asRoots(folder)),
                        isGone ? List.of(new CallChain.Root(current, Map.of())) : callers.chainsTo(folder)));
            }
        }
        return revisions;
    }

    private boolean isGone(Path folder) {
        return !Files.isDirectory(folder) || project.prescan(folder).files().isEmpty();
    }

    private List<Path> newRoots() {
        return project.request().discovery().allModules().stream()
                .filter(folder -> base.lacksModule(folder)
                        && callers.likelyCallersOf(folder).isEmpty())
                .toList();
    }

    /**
     * Moving a root's folder changes no address, as in {@code git mv prod stacks/prod}. The new root that has most of the old
     * one's resources and calls is taken for it, if that is more than half.
     */
    private Optional<Path> movedTo(ModuleConfig earlier, List<Path> newRoots) {
        List<String> objects = earlier.declarations().keySet().stream()
                .filter(address -> AddressKind.of(address) == AddressKind.MODULE
                        || AddressKind.of(address) == AddressKind.RESOURCE)
                .toList();
        ToLongFunction<Path> kept = folder -> objects.stream()
                .filter(project.module(folder).declarations()::containsKey)
                .count();
        return newRoots.stream()
                .max(Comparator.comparingLong(kept))
                .filter(folder -> kept.applyAsLong(folder) * 2 > objects.size());
    }
}
