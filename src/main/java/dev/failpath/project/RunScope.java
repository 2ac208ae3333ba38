package dev.failpath.project;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Tells which modules and files of a project the run covers. */
public record RunScope(Project project) {
    /** The modules that may have something to check. If a script was named, any module of the project may be its user. */
    public List<Path> candidates() {
        Set<Path> folders = new TreeSet<>(covered().selected());
        if (covered().hasScripts()) {
            folders.addAll(discovery().allModules());
        }
        return mayBeChecked(folders);
    }

    /** The modules of the whole project that may have something to check, covered or not. */
    public List<Path> allCandidates() {
        return mayBeChecked(discovery().allModules());
    }

    /** Whether the user asked about a module: by its own path, or by the path of a file that it reads or used to read. */
    public boolean covers(Path module, Set<Path> filesRead) {
        Set<Path> deleted = covered().deletedScripts();
        return covered().selected().contains(module)
                || covered().namesOneOf(filesRead, project.tree())
                || (!deleted.isEmpty() && !Collections.disjoint(deleted, MissingFileRecorder.of(module, project)));
    }

    /** Whether the run is sure to see every finding in the file. The file need not exist. */
    public boolean seesAllOf(Path file) {
        return covered().seesAllOf(file);
    }

    /**
     * Counts the calls of modules that are remote, missing, empty or outside the project, in the named modules and in these
     * others.
     */
    public long unreadModules(Collection<Path> otherModules) {
        return Stream.concat(covered().selected().stream(), otherModules.stream())
                .distinct()
                .filter(folder -> !discovery().isExcluded(folder))
                .map(project::prescan)
                .mapToLong(caller -> caller.otherCalls()
                        + caller.localCalls().stream()
                                .filter(callee ->
                                        project.prescan(callee).files().isEmpty())
                                .count())
                .sum();
    }

    private List<Path> mayBeChecked(Set<Path> folders) {
        return folders.stream()
                .filter(folder -> !discovery().isExcluded(folder)
                        && project.prescan(folder).mayBeChecked())
                .toList();
    }

    private CoveredModules covered() {
        return project.request().covered();
    }

    private FileDiscovery discovery() {
        return project.request().discovery();
    }
}
