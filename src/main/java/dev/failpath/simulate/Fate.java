package dev.failpath.simulate;

/** What a run did to one object. */
public enum Fate {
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

    Fate(String label) {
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
