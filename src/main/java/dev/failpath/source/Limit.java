package dev.failpath.source;

import java.util.Comparator;
import java.util.Optional;
import java.util.Set;

/**
 * Marks an unknown that stands for a value which was too much to work out or to read, so that a report can say so.
 *
 * @param reason completes "This script was not checked: ..."
 */
public record Limit(String reason, String help, Kind kind) implements Hole.Mark {
    public enum Kind {
        /** A script that holds it is not checked. */
        VALUE,
        /** What {@code file} would give. As a part of a script it is an unknown like any other. */
        TEXT,
        /** A file that a script names, which may as well be a binary. */
        FILE
    }

    public Limit(String reason) {
        this(reason, "Make that value simpler, or pass it to the script in a file.", Kind.VALUE);
    }

    public Limit as(Kind other) {
        return new Limit(reason, help, other);
    }

    /** The limit that keeps the text from being checked as a script. */
    public static Optional<Limit> in(Text text) {
        return text.holes().stream()
                .flatMap(hole -> hole.marks().stream())
                .filter(Limit.class::isInstance)
                .map(Limit.class::cast)
                .filter(limit ->
                        limit.kind == Kind.VALUE || text.stripTrailing().onlyHole() != null)
                .min(Comparator.comparing(Limit::reason));
    }

    public Hole hole(String name) {
        return new Hole(name, false, false, Set.of(this));
    }
}
