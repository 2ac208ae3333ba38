package dev.failpath.project;

import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.revision.Changes;
import dev.failpath.terraform.revision.RevisionComparison;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The changes of a project since the revision of {@code --since}. */
public final class RevisionChanges implements Changes {
    private final Project project;
    private final BaseRevision base;
    private final Map<Path, ModuleConfig> modules = new ConcurrentHashMap<>();

    private RevisionChanges(Project project, BaseRevision base) {
        this.project = project;
        this.base = base;
    }

    /** Returns {@link Changes#UNKNOWN} for a run without {@code --since}. */
    public static Changes of(Project project) {
        BaseRevision base = project.request().base();
        return base == null ? UNKNOWN : new RevisionChanges(project, base);
    }

    @Override
    public Comparison compare() {
        return new RevisionComparison(folder -> modules.computeIfAbsent(folder, this::earlierModule));
    }

    /** A module whose configuration is the same is not parsed again. It only reads its scripts from the earlier tree. */
    private ModuleConfig earlierModule(Path folder) {
        return base.changedFolders().contains(folder)
                ? base.module(folder)
                : project.module(folder).withTree(base.module(project.root()).tree());
    }
}
