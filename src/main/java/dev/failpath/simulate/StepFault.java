package dev.failpath.simulate;

import dev.failpath.harness.Action;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.Reaction;

/**
 * The one step of a pipeline that fails.
 *
 * @param reaction its strategy for the error
 * @param times how many attempts fail
 */
public record StepFault(PipelineStep step, String error, Reaction reaction, int times) {
    public static StepFault of(PipelineStep step, String error, int times) {
        return new StepFault(step, error, step.strategies().on(error), times);
    }

    public int retries() {
        return reaction.chain().stream().mapToInt(Reaction::retries).sum();
    }

    public boolean isAbsorbed() {
        return times <= retries();
    }

    /** Nobody intervenes, and a strategy that is not known does nothing. */
    public Action ending() {
        return reaction.last().action() == Action.UNKNOWN
                ? Action.FAIL
                : reaction.last().action();
    }
}
