package dev.failpath.cli;

import dev.failpath.harness.Pipeline;
import dev.failpath.project.Project;
import dev.failpath.project.ProjectPipelines;
import dev.failpath.project.Projects;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.source.Phrases;
import dev.failpath.terraform.config.CallChain;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what can be simulated under a folder that has nothing to simulate itself. */
final class RootsBelow {
    private static final int MOST_NAMED = 20;

    private RootsBelow() {}

    /**
     * Returns a phrase that names the root modules with a provisioner and the pipelines, or empty if there are none. For
     * a folder of shared modules, those are the roots elsewhere in the project that call them.
     */
    static Optional<String> phrase(Path folder, ReadOptions settings) {
        Project project = Projects.open(List.of(folder), settings).get(0);
        List<Path> roots = project.scope().candidates().stream()
                .flatMap(module -> chainsTo(module, project))
                .map(RootsBelow::rootOf)
                .filter(root -> !root.equals(folder))
                .toList();
        List<Path> below =
                roots.stream().filter(root -> root.startsWith(folder)).toList();
        List<Path> pipelines = ProjectPipelines.of(project).named().stream()
                .filter(Pipeline::hasStages)
                .map(pipeline -> pipeline.document().file())
                .toList();
        List<String> phrases = Stream.of(
                        below.isEmpty()
                                ? listed("root modules that call a module below it", roots, settings)
                                : listed("root modules with provisioners below it", below, settings),
                        listed("pipelines below it", pipelines, settings))
                .flatMap(Optional::stream)
                .toList();
        return phrases.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", phrases));
    }

    /** An installed module has no caller among the user's files, but it is no root either. */
    private static Stream<CallChain> chainsTo(Path module, Project project) {
        return project.scope().isOwn(module)
                ? project.callChains(module).stream()
                : project.installed().chainsTo(module).values().stream().flatMap(List::stream);
    }

    private static Path rootOf(CallChain chain) {
        return chain instanceof CallChain.Called called
                ? rootOf(called.caller())
                : chain.module().folder();
    }

    private static Optional<String> listed(String heading, List<Path> paths, ReadOptions settings) {
        List<String> names = paths.stream()
                .distinct()
                .sorted()
                .map(path -> settings.workingFolder().relativize(path).toString())
                .map(name -> name.isEmpty() ? "." : name)
                .toList();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(heading + ": " + Phrases.abbreviated(names, MOST_NAMED));
    }
}
