package dev.failpath.rule;

import dev.failpath.consequence.Consequence;
import java.util.Comparator;
import java.util.Locale;

/** The level of a finding. */
public enum Severity {
    NOTE(1),
    WARNING(2),
    ERROR(3);

    public static final Comparator<Severity> LEAST_FIRST = Comparator.comparingInt(severity -> severity.rank);

    private final int rank;

    Severity(int rank) {
        this.rank = rank;
    }

    /** Returns the level that a consequence calls for. */
    public static Severity of(Consequence consequence) {
        return switch (consequence) {
            case REJECTED -> ERROR;
            case DESTROYS, SILENT, STUCK, HANGS, LEAKS, REPLACES -> WARNING;
            case RECOVERS -> NOTE;
        };
    }

    /** The reverse of {@link #label}. */
    public static Severity labelled(String label) {
        return valueOf(label.toUpperCase(Locale.ROOT));
    }

    /** The level as users write it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean isAtLeast(Severity other) {
        return rank >= other.rank;
    }
}
