package dev.failpath.source;

import java.util.Comparator;
import java.util.Optional;
import java.util.Set;

/**
 * A limit on size or work that was reached. As a mark on the hole that replaces the value, it lets a report say why a
 * script was not checked.
 *
 * @param reason completes "This script was not checked in full: ..."
 */
public record Limit(String reason, String help, Kind kind) implements Hole.Mark {
    public enum Kind {
        /** The limit left a value unknown. A script that holds the value is not checked. */
        VALUE,
        /**
         * The limit left the result of {@code file} unknown. That stops the check only if the file is the whole script.
         */
        TEXT,
        /** The limit left unread a file that a script names, which may as well be a binary. */
        FILE
    }

    public Limit(String reason) {
        this(reason, "Make that value simpler, or pass it to the script in a file.", Kind.VALUE);
    }

    public Limit as(Kind other) {
        return new Limit(reason, help, other);
    }

    /** The limit that keeps the text from being checked as a script, if there is one. */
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
