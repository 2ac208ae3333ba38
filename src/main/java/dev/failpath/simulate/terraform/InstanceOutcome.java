package dev.failpath.simulate.terraform;

import java.util.List;

/** What a run did to one resource instance. */
public enum InstanceOutcome {
    UNTOUCHED("not touched"),
    CREATED("created"),
    UPDATED("updated"),
    REPLACED("replaced"),
    DESTROYED("destroyed"),
    FORGOTTEN("forgotten"),
    /** The instance's change waited for a change that failed. */
    SKIPPED("skipped"),
    /** The object was destroyed, and its replacement was never created. */
    LOST("destroyed, not recreated"),
    /** A cleanup failed, so the object stays. */
    KEPT("not destroyed"),
    TAINTED("tainted");

    /** Every outcome, in the order by which reports rank them. */
    public static final List<InstanceOutcome> MILDEST_FIRST =
            List.of(UNTOUCHED, CREATED, UPDATED, REPLACED, DESTROYED, FORGOTTEN, SKIPPED, LOST, KEPT, TAINTED);

    private final String label;

    InstanceOutcome(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    boolean isWritten() {
        return this == CREATED || this == UPDATED || this == REPLACED;
    }

    boolean isBlocked() {
        return this == SKIPPED || this == LOST;
    }

    public boolean isProblem() {
        return isBlocked() || this == KEPT || this == TAINTED;
    }
}
