package dev.failpath.consequence;

import dev.failpath.flow.trace.RerunConflict;
import java.util.Comparator;
import java.util.Locale;

/** What a failure or a defect comes to. {@code docs/consequences.md} describes each. */
public enum Consequence {
    REJECTED(0, "it is refused, or is sure to fail"),
    DESTROYS(1, "a rerun or a rollback destroys data"),
    SILENT(2, "the run succeeds, and the work is not done"),
    STUCK(3, "reruns fail too"),
    HANGS(4, "the run never ends"),
    LEAKS(5, "a cleanup is lost, an effect piles up, or a secret is printed"),
    REPLACES(6, "the run fails, and the next one replaces the resource"),
    RECOVERS(7, "the run fails loudly, and running it again is cheap");

    public static final Comparator<Consequence> WORST_FIRST = Comparator.comparingInt(consequence -> consequence.rank);

    private final int rank;
    private final String meaning;

    Consequence(int rank, String meaning) {
        this.rank = rank;
        this.meaning = meaning;
    }

    /** The word that reports use. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String meaning() {
        return meaning;
    }

    /** Returns the worse of this consequence and another. */
    public Consequence or(Consequence other) {
        return other.rank < rank ? other : this;
    }

    /** Returns what a conflict on a rerun comes to: the command fails each time, loses data, leaves old files in use, or does its work once more. */
    public static Consequence of(RerunConflict conflict) {
        return switch (conflict.use().verb()) {
            case COPIES, DESTROYS -> DESTROYS;
            case NESTS, SPARES -> SILENT;
            default -> conflict.fails() ? STUCK : LEAKS;
        };
    }
}
