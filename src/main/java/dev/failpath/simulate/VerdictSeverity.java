package dev.failpath.simulate;

import java.util.Comparator;

/** How much a verdict should worry the user, on one scale for modules and pipelines. */
public enum VerdictSeverity {
    SEVERE(0),
    HARMFUL(1),
    MILD(2);

    public static final Comparator<VerdictSeverity> WORST_FIRST = Comparator.comparingInt(severity -> severity.rank);

    private final int rank;

    VerdictSeverity(int rank) {
        this.rank = rank;
    }
}
