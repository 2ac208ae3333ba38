package dev.failpath.simulate.terraform;

/** What a run did to one object. */
public enum InstanceOutcome {
    UNTOUCHED("not touched"),
    CREATED("created"),
    UPDATED("updated"),
    REPLACED("replaced"),
    DESTROYED("destroyed"),
    FORGOTTEN("forgotten"),
    /** Its change waited for one that failed. */
    SKIPPED("skipped"),
    /** It was destroyed for a replacement that never came. */
    LOST("destroyed, not recreated"),
    /** A destroy-time step failed. */
    KEPT("not destroyed"),
    TAINTED("tainted");

    private final String label;

    InstanceOutcome(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    boolean isHeldUp() {
        return this == SKIPPED || this == LOST;
    }

    public boolean isTrouble() {
        return compareTo(SKIPPED) >= 0;
    }
}
