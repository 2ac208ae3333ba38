package dev.failpath.harness;

import java.util.stream.Stream;

/** What a failure strategy does. */
public enum FailureAction {
    STAGE_ROLLBACK("StageRollback"),
    PIPELINE_ROLLBACK("PipelineRollback"),
    RETRY("Retry"),
    RETRY_GROUP("RetryStepGroup"),
    MANUAL("ManualIntervention"),
    IGNORE("Ignore"),
    MARK_AS_SUCCESS("MarkAsSuccess"),
    ABORT("Abort"),
    /**
     * The step fails. This is also the action with no strategy, and of a strategy that does nothing for a failed step.
     */
    FAIL("MarkAsFailure"),
    /** The action is a runtime input, or is in a template that is not in the project. */
    UNKNOWN("an unknown strategy");

    private final String label;

    FailureAction(String label) {
        this.label = label;
    }

    static FailureAction named(String type) {
        return Stream.of(values())
                .filter(action -> action.label.equals(type))
                .findFirst()
                .orElse(HarnessValue.isExpression(type) ? UNKNOWN : FAIL);
    }

    public String label() {
        return label;
    }

    public boolean rollsBack() {
        return this == STAGE_ROLLBACK || this == PIPELINE_ROLLBACK;
    }

    public boolean dropsTheError() {
        return this == IGNORE || this == MARK_AS_SUCCESS;
    }
}
