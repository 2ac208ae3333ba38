package dev.failpath.simulate.harness;

import dev.failpath.harness.FailureAction;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.StrategyAction;

/**
 * The one step of a pipeline that fails.
 *
 * @param reaction its strategy for the error
 * @param times how many attempts fail
 */
public record StepFault(PipelineStep step, String error, StrategyAction reaction, int times) {
    public static StepFault of(PipelineStep step, String error, int times) {
        return new StepFault(step, error, step.strategies().on(error), times);
    }

    public int retries() {
        return reaction.chain().stream().mapToInt(StrategyAction::retries).sum();
    }

    public boolean isAbsorbed() {
        return times <= retries();
    }

    /** Nobody intervenes, and a strategy that is not known does nothing. */
    public FailureAction ending() {
        return reaction.last().action() == FailureAction.UNKNOWN
                ? FailureAction.FAIL
                : reaction.last().action();
    }
}
