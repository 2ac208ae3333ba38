package dev.failpath.check.lint;

import dev.failpath.source.SourceFile;
import dev.failpath.source.Workers;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The modules that have been linted, by folder, and the linter that can lint them again after an edit. The script steps
 * of a pipeline count as a module, under their file.
 */
public record LintedModules(ModuleLinter linter, Map<Path, ModuleLintResult> byFolder) {
    /** The results, in the order of their folders. */
    public Collection<ModuleLintResult> results() {
        return byFolder.values();
    }

    /** The folders that were linted, without the files of pipelines. */
    public List<Path> folders() {
        return results().stream()
                .filter(result -> !result.isOfSteps())
                .map(ModuleLintResult::folder)
                .toList();
    }

    /** Returns the results of the modules that read one of the files. */
    public List<ModuleLintResult> usersOf(Set<Path> files) {
        return results().stream()
                .filter(result -> result.files().stream().anyMatch(files::contains))
                .toList();
    }

    /** Lays unsaved files over the project, and lints the modules that read them again. */
    public LintedModules withUnsaved(List<SourceFile> files) {
        ModuleLinter edited = linter.withUnsaved(files);
        return with(
                edited,
                edited.revisit(usersOf(files.stream().map(SourceFile::path).collect(Collectors.toSet()))));
    }

    /** Also lints the modules that use one of these scripts, though the run does not cover them. */
    public LintedModules withUsersOf(Set<Path> scripts) {
        if (scripts.stream().allMatch(linter.project().scope()::coversUsersOf)) {
            return this;
        }
        List<Path> others = linter.project().scope().allCandidates().stream()
                .filter(folder -> !byFolder.containsKey(folder))
                .toList();
        return with(
                linter,
                Stream.concat(
                                Workers.map(
                                                others,
                                                folder -> linter.visit(
                                                        folder, read -> !Collections.disjoint(read, scripts)))
                                        .stream()
                                        .flatMap(Optional::stream),
                                new StepLinter(linter.project(), linter.rules())
                                        .visitUsersOf(scripts, byFolder.keySet()).stream())
                        .toList());
    }

    private LintedModules with(ModuleLinter current, List<ModuleLintResult> results) {
        Map<Path, ModuleLintResult> all = new TreeMap<>(byFolder);
        results.forEach(result -> all.put(result.folder(), result));
        return new LintedModules(current, all);
    }
}
