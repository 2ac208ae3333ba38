package dev.failpath.simulate.terraform;

import dev.failpath.consequence.Consequence;
import dev.failpath.simulate.VerdictSeverity;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** What a simulated fault comes to: its consequence, or nothing if no run gets to it. */
public record Verdict(@Nullable Consequence consequence) {
    static final Verdict UNREACHED = new Verdict(null);
    static final Comparator<Verdict> WORST_FIRST =
            Comparator.comparing(Verdict::consequence, Comparator.nullsLast(Consequence.WORST_FIRST));

    public boolean is(Consequence other) {
        return consequence == other;
    }

    public VerdictSeverity severity() {
        return consequence == null
                ? VerdictSeverity.MILD
                : switch (consequence) {
                    case REJECTED, DESTROYS, SILENT, STUCK, HANGS -> VerdictSeverity.SEVERE;
                    case LEAKS, REPLACES -> VerdictSeverity.HARMFUL;
                    case RECOVERS -> VerdictSeverity.MILD;
                };
    }

    public String label() {
        return consequence == null ? "unreached" : consequence.label();
    }
}
