package dev.failpath.simulate.harness;

import dev.failpath.harness.PipelineStep;
import java.util.List;
import java.util.Locale;

/**
 * What one rollback step does.
 *
 * @param restores the targets or folders that the step applies again
 * @param outside the targets or folders that were applied or begun under the same identifier, and are not restored
 * @param isFromThisRun whether the configuration that is applied again was recorded in this same run
 */
public record RollbackResult(
        PipelineStep step, Effect effect, List<String> restores, List<String> outside, boolean isFromThisRun) {
    /** The kind of rollback. The labels are part of the JSON report. */
    public enum Effect {
        REAPPLY,
        DESTROY,
        SKIP,
        IMPOSSIBLE;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static RollbackResult of(PipelineStep step, Effect effect) {
        return new RollbackResult(step, effect, List.of(), List.of(), false);
    }
}
