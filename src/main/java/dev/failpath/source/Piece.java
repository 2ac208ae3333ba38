package dev.failpath.source;

import org.jspecify.annotations.Nullable;

/**
 * One part of a {@link Text}: a run of known characters or one hole, with the place where it was written.
 *
 * @param splice the interpolations that carried the piece into the text, outermost first
 * @param isSecret the piece has passed through a name such as {@code local.password}
 */
record Piece(
        String chars,
        @Nullable Hole hole,
        Span origin,
        @Nullable Splice splice,
        boolean isSecret) {
    /** One interpolation, and the interpolations within it. */
    record Splice(Span at, @Nullable Splice inner) {}

    /**
     * A part of the piece. The origin is narrowed only if the piece is as long as its origin; an escape such as {@code
     * \n} keeps its whole origin.
     */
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

    /**
     * The span of the piece as seen {@code depth} interpolations down: the interpolation that carries it there, or else
     * its origin.
     */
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
