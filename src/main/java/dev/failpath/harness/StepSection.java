package dev.failpath.harness;

/** The list of its stage that a step is in. */
public enum StepSection {
    PROVISIONER,
    EXECUTION,
    PROVISIONER_ROLLBACK,
    EXECUTION_ROLLBACK,
    /** A {@code rollbackSteps} key where Harness does not look for one. */
    MISPLACED;

    /** Whether the section is a {@code steps} list, as opposed to a {@code rollbackSteps} list. */
    public boolean isForward() {
        return this == PROVISIONER || this == EXECUTION;
    }
}
