package dev.failpath.command;

import java.util.List;

/** The kinds of objects that a command may make without naming them, as {@code apt-get install} may make any user. */
public record UnnamedObjects(boolean ofAnyKind, List<ObjectKind> kinds) {
    public static final UnnamedObjects ANY = new UnnamedObjects(true, List.of());
    static final UnnamedObjects NONE = new UnnamedObjects(false, List.of());

    /** Reads the words of a table's {@code may-make}. */
    static UnnamedObjects parse(List<String> words) {
        if (words.isEmpty()) {
            return NONE;
        }
        return words.contains("anything")
                ? ANY
                : new UnnamedObjects(
                        false, words.stream().map(ObjectKind::parse).toList());
    }

    public boolean include(ObjectKind kind) {
        return ofAnyKind || kinds.contains(kind);
    }
}
