package dev.failpath.simulate.harness;

import java.util.List;

/** What a run did with one step of a pipeline. */
public enum PipelineStepOutcome {
    /** The run had no need of the step. */
    UNUSED("not run"),
    OK("ok"),
    /** The step is a rollback that applies a recorded configuration. */
    REAPPLIES("applies again"),
    /** A failure kept the step from running, or the step is a rollback with nothing to undo. */
    SKIPPED("skipped"),
    IGNORED("error ignored"),
    /** The step destroys the stack, as a rollback or as a Destroy that runs only after a failure. */
    DESTROYS("destroys"),
    IMPOSSIBLE("cannot roll back"),
    FAILED("failed");

    /** Every outcome, in the order by which reports rank them. */
    public static final List<PipelineStepOutcome> MILDEST_FIRST =
            List.of(UNUSED, OK, REAPPLIES, SKIPPED, IGNORED, DESTROYS, IMPOSSIBLE, FAILED);

    private final String label;

    PipelineStepOutcome(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public boolean isProblem() {
        return this != UNUSED && this != OK;
    }
}
