package dev.failpath.terraform.order;

import dev.failpath.terraform.graph.DependencyGraph;
import java.util.List;

/** Two uses of one file that nothing puts in order. */
public sealed interface FileRace {
    /** The access that the race is reported at. */
    FileAccess access();

    /** The write that it races with. */
    FileAccess write();

    /**
     * A read that may come before the file is written.
     *
     * @param writers the blocks that the reader has to wait for
     * @param isInProject the file is committed, so the reader finds at least an old version
     * @param isUnlikely the writers are all but sure to finish first, since the reader waits for slower things
     * @param canWait a {@code depends_on} in the reader's block can name the writers, and makes no cycle
     */
    record EarlyRead(
            FileAccess access,
            FileAccess write,
            List<DependencyGraph.Node> writers,
            boolean isInProject,
            boolean isUnlikely,
            boolean canWait)
            implements FileRace {}

    /** A function that reads the file at plan time, when no resource has written it yet. */
    record ReadAtPlan(FileAccess access, FileAccess write) implements FileRace {}

    /** Two writes of different contents. */
    record Overwrite(FileAccess access, FileAccess write) implements FileRace {}

    /** Two writes of the same contents by steps that use the file, one of which then deletes it. */
    record SharedScratch(FileAccess access, FileAccess write, FileAccess deletion) implements FileRace {}
}
