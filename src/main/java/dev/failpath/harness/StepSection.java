package dev.failpath.harness;

/** The list of a stage that a step is in, in the order in which the lists run. */
public enum StepSection {
    PROVISIONER,
    EXECUTION,
    PROVISIONER_ROLLBACK,
    EXECUTION_ROLLBACK,
    /** A {@code rollbackSteps} key where Harness does not look for one. */
    STRAY;

    public boolean isForward() {
        return this == PROVISIONER || this == EXECUTION;
    }
}
