package dev.failpath.simulate.harness;

import dev.failpath.harness.PipelineStep;
import java.util.List;
import java.util.Locale;

/**
 * What one rollback step does.
 *
 * @param restores what is applied again
 * @param outside what was deployed, or begun, under the same identifier, and is no part of that
 * @param isOwn the configuration that is applied again is from this very run
 */
public record RollbackResult(
        PipelineStep step, Effect effect, List<String> restores, List<String> outside, boolean isOwn) {
    /** As the JSON names it. */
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
