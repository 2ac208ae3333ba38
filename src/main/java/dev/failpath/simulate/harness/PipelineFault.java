package dev.failpath.simulate.harness;

import dev.failpath.harness.FailureAction;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.StrategyAction;

/**
 * The fault that is injected into one step of a pipeline.
 *
 * @param error Harness's type of the error, such as {@code Timeout}
 * @param strategy the step's failure strategy for that error
 * @param times how many attempts fail
 */
public record PipelineFault(PipelineStep step, String error, StrategyAction strategy, int times) {
    static PipelineFault of(PipelineStep step, String error, int times) {
        return new PipelineFault(step, error, step.strategies().forError(error), times);
    }

    public int retries() {
        return strategy.chain().stream().mapToInt(StrategyAction::retries).sum();
    }

    /** Whether the strategy's retries outlast the fault. */
    public boolean isAbsorbed() {
        return times <= retries();
    }

    /**
     * Returns the action that the strategy ends in. Nobody is taken to intervene, and an unknown strategy to fail the
     * step.
     */
    public FailureAction ending() {
        return strategy.last().action() == FailureAction.UNKNOWN
                ? FailureAction.FAIL
                : strategy.last().action();
    }
}
