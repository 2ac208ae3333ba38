package dev.failpath.simulate.terraform;

import java.util.Locale;

/** What a failure comes to, worst first. */
public enum Verdict {
    /** Terraform reports success while the work is not done. */
    SILENT,
    /** The next run fails too. */
    STUCK,
    /** A cleanup is skipped or lost. */
    LEAKS,
    RECOVERS,
    /** The run never gets to the fault. */
    UNREACHED;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
