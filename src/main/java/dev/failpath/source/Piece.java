package dev.failpath.source;

import org.jspecify.annotations.Nullable;

/**
 * A run of known characters, or one hole, with the place where it was written.
 *
 * @param splice the interpolations that carried it here, outermost first
 * @param isSecret it has passed through a name such as {@code local.password}
 */
record Piece(
        String chars,
        @Nullable Hole hole,
        Span origin,
        @Nullable Splice splice,
        boolean isSecret) {
    record Splice(Span at, @Nullable Splice inner) {}

    /** Characters map one to one only if the piece is as long as its origin; an escape maps as a whole. */
    Piece slice(int start, int end) {
        if (start == 0 && end == chars.length()) {
            return this;
        }
        Span span = origin.length() == chars.length()
                ? new Span(origin.file(), origin.start() + start, origin.start() + end)
                : origin;
        return new Piece(chars.substring(start, end), start == end ? null : hole, span, splice, isSecret);
    }

    Piece splicedAt(Span at) {
        return new Piece(chars, hole, origin, new Splice(at, splice), isSecret);
    }

    /** Where the piece stands for someone who reads the text that is {@code depth} interpolations down. */
    Span spanAt(int depth) {
        Splice level = splice;
        for (int i = 0; i < depth && level != null; i++) {
            level = level.inner();
        }
        return level == null ? origin : level.at();
    }

    int splicesSharedWith(Piece other) {
        int shared = 0;
        Splice mine = splice;
        Splice theirs = other.splice;
        while (mine != null && theirs != null && mine.at().equals(theirs.at())) {
            shared++;
            mine = mine.inner();
            theirs = theirs.inner();
        }
        return shared;
    }
}
