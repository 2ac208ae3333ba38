package dev.failpath.simulate.terraform;

import dev.failpath.simulate.VerdictSeverity;
import java.util.Comparator;
import java.util.Locale;

/** The consequence of a fault in a provisioner. */
public enum Verdict {
    /** Terraform reports success while the work is not done. */
    SILENT(0, VerdictSeverity.SEVERE),
    /** The next run fails too. */
    STUCK(1, VerdictSeverity.SEVERE),
    /** A cleanup is skipped or lost. */
    LEAKS(2, VerdictSeverity.HARMFUL),
    /** The next run succeeds, or the failure loses nothing that matters. */
    RECOVERS(3, VerdictSeverity.MILD),
    /** The run never gets to the fault. */
    UNREACHED(4, VerdictSeverity.MILD);

    static final Comparator<Verdict> WORST_FIRST = Comparator.comparingInt(verdict -> verdict.rank);

    private final int rank;
    private final VerdictSeverity severity;

    Verdict(int rank, VerdictSeverity severity) {
        this.rank = rank;
        this.severity = severity;
    }

    public VerdictSeverity severity() {
        return severity;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
