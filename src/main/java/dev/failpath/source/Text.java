package dev.failpath.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A string made of known pieces and holes, each of which remembers where it was written. */
public final class Text {
    /** Stands for one hole in {@link #chars()}. */
    public static final char HOLE = '\uFFFC';

    /** Pieces further apart than this were written in different places, and no span joins them. */
    private static final int WIDEST_GAP = 80;

    private static final int PIECE_WEIGHT = 20;
    private static final int[] ONE_START = {0};

    private final List<Piece> pieces;
    private final int[] starts;
    private final String chars;
    private final List<Hole> holes;
    private @Nullable String shown;

    /** A fast path for the many texts of one piece. */
    private Text(Piece only) {
        this.pieces = List.of(only);
        this.starts = ONE_START;
        this.chars = only.chars();
        this.holes = only.hole() == null ? List.of() : List.of(only.hole());
    }

    private Text(List<Piece> pieces) {
        this.pieces = pieces;
        this.starts = new int[pieces.size()];
        String[] all = new String[starts.length];
        int length = 0;
        List<Hole> found = new ArrayList<>();
        for (int i = 0; i < starts.length; i++) {
            Piece piece = pieces.get(i);
            starts[i] = length;
            all[i] = piece.chars();
            length += all[i].length();
            if (piece.hole() != null) {
                found.add(piece.hole());
            }
        }
        this.chars = all.length > 1 ? String.join("", all) : all[0];
        this.holes = found.isEmpty() ? List.of() : Collections.unmodifiableList(found);
    }

    /** The text that is written in a span of a file. */
    public static Text written(Span span) {
        return of(span.text(), span);
    }

    /** Characters that the source at {@code origin} stands for or computes, such as the decoded form of an escape. */
    public static Text of(String chars, Span origin) {
        return new Text(new Piece(chars, null, origin, null, false));
    }

    public static Text of(Hole hole, Span origin) {
        return new Text(new Piece("" + HOLE, hole, origin, null, false));
    }

    /** Concatenates the parts. {@code origin} is the source position of the result if that is empty. */
    public static Text concat(List<Text> parts, Span origin) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        List<Piece> joined = new ArrayList<>();
        for (Text part : parts) {
            if (!part.isEmpty()) {
                joined.addAll(part.pieces);
            }
        }
        return joined.isEmpty() ? of("", origin) : new Text(joined);
    }

    public static Text join(List<Text> parts, Text separator) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        List<Text> all = new ArrayList<>();
        for (Text part : parts) {
            if (!all.isEmpty()) {
                all.add(separator);
            }
            all.add(part);
        }
        return concat(all, separator.pieces.get(0).origin());
    }

    public Text plus(Text next) {
        return concat(List.of(this, next), pieces.get(0).origin());
    }

    /** The characters, with {@link #HOLE} in place of each hole. */
    public String chars() {
        return chars;
    }

    public int length() {
        return chars.length();
    }

    /**
     * The size of the text for limits: its length, plus a charge for each further piece, since pieces cost more to keep
     * and to copy.
     */
    public int weight() {
        return chars.length() + PIECE_WEIGHT * (starts.length - 1);
    }

    public boolean isEmpty() {
        return chars.isEmpty();
    }

    public boolean isKnown() {
        return holes.isEmpty();
    }

    public List<Hole> holes() {
        return holes;
    }

    /** Each sensitive hole as a text of its own. */
    public List<Text> secrets() {
        return pieces.stream()
                .filter(piece -> piece.hole() != null && piece.hole().sensitive())
                .map(piece -> new Text(piece))
                .toList();
    }

    /** Each run of characters from one place, and each hole, as a text of its own. */
    public List<Text> pieces() {
        return pieces.stream().map(piece -> new Text(piece)).toList();
    }

    /** Marks every piece as a secret, which no message may show. */
    public Text asSecret() {
        return mapPieces(piece -> new Piece(piece.chars(), piece.hole(), piece.origin(), piece.splice(), true));
    }

    /** Whether {@link #asSecret} has marked the first piece. To test a whole text, ask each of its {@link #pieces}. */
    public boolean startsWithSecret() {
        return pieces.get(0).isSecret();
    }

    /** The span where the first piece was written. */
    public Span origin() {
        return pieces.get(0).origin();
    }

    /** The interpolations that have carried the first piece into this text, outermost first. */
    public List<Span> splices() {
        return Stream.iterate(pieces.get(0).splice(), Objects::nonNull, Piece.Splice::inner)
                .map(Piece.Splice::at)
                .toList();
    }

    /** Replaces each known piece that passes the test with the hole. */
    public Text withHoles(Predicate<Text> test, Function<Text, Hole> hole) {
        return mapPieces(piece -> piece.hole() == null && test.test(new Text(piece))
                ? new Piece("" + HOLE, hole.apply(new Text(piece)), piece.origin(), piece.splice(), piece.isSecret())
                : piece);
    }

    /** The hole, if the text is one hole and nothing else. */
    public @Nullable Hole onlyHole() {
        return pieces.size() == 1 ? pieces.get(0).hole() : null;
    }

    public Text slice(int start, int end) {
        if (start == 0 && end == length()) {
            return this;
        }
        if (starts.length == 1) {
            return new Text(pieces.get(0).slice(start, end));
        }
        List<Piece> kept = new ArrayList<>();
        int index = pieceAt(start);
        do {
            Piece piece = pieces.get(index);
            int offset = starts[index];
            kept.add(piece.slice(
                    Math.max(0, start - offset), Math.min(piece.chars().length(), end - offset)));
            index++;
        } while (index < starts.length && starts[index] < end);
        return new Text(kept);
    }

    public Text from(int start) {
        return slice(start, length());
    }

    public Text stripLeading() {
        return from(length() - chars.stripLeading().length());
    }

    public Text stripTrailing() {
        return slice(0, chars.stripTrailing().length());
    }

    /** Splits the text at a separator, and keeps empty parts. The separator must not be empty. */
    public List<Text> split(String separator) {
        List<Text> parts = new ArrayList<>();
        int start = 0;
        for (int at = chars.indexOf(separator); at >= 0; at = chars.indexOf(separator, start)) {
            parts.add(slice(start, at));
            start = at + separator.length();
        }
        parts.add(from(start));
        return parts;
    }

    /** Records that the interpolation at this span has brought the text into a larger text. */
    public Text splicedAt(Span interpolation) {
        return mapPieces(piece -> piece.splicedAt(interpolation));
    }

    public Text mapKnown(UnaryOperator<String> change) {
        return mapPieces(piece -> piece.hole() != null
                ? piece
                : new Piece(change.apply(piece.chars()), null, piece.origin(), piece.splice(), piece.isSecret()));
    }

    public Text mapHoles(UnaryOperator<Hole> change) {
        return isKnown()
                ? this
                : mapPieces(piece -> piece.hole() == null
                        ? piece
                        : new Piece(
                                piece.chars(),
                                change.apply(piece.hole()),
                                piece.origin(),
                                piece.splice(),
                                piece.isSecret()));
    }

    private Text mapPieces(UnaryOperator<Piece> change) {
        if (starts.length == 1) {
            return new Text(change.apply(pieces.get(0)));
        }
        List<Piece> changed = new ArrayList<>(pieces.size());
        for (Piece piece : pieces) {
            changed.add(change.apply(piece));
        }
        return new Text(changed);
    }

    /**
     * The span where the text was written, in the innermost string, local or file that holds all of it. So {@code mkdir
     * ${local.dir}} is reported at the {@code mkdir}, and a command that lies wholly in a local is reported in the
     * local.
     */
    public Span span() {
        Piece first = pieces.get(0);
        int depth = first.splicesSharedWith(pieces.get(pieces.size() - 1));
        Span span = first.spanAt(depth);
        for (int i = 1; i < pieces.size(); i++) {
            Span next = pieces.get(i).spanAt(depth);
            if (next.file().equals(span.file())
                    && next.start() >= span.start()
                    && next.start() - span.end() <= WIDEST_GAP) {
                span = span.through(next);
            }
        }
        return span;
    }

    public Span spanOf(int start, int end) {
        if (pieces.size() == 1 && pieces.get(0).origin().length() == length()) {
            Span whole = pieces.get(0).origin();
            return new Span(whole.file(), whole.start() + start, whole.start() + end);
        }
        return slice(start, end).span();
    }

    private int pieceAt(int offset) {
        int found = Arrays.binarySearch(starts, offset);
        return found >= 0 ? found : -found - 2;
    }

    /** The text with each hole as {@code ${name}}. Two texts hold the same value if they read the same. */
    public String show() {
        if (isKnown()) {
            return chars;
        }
        if (shown == null) {
            StringBuilder all = new StringBuilder();
            for (Piece piece : pieces) {
                Hole hole = piece.hole();
                all.append(hole == null ? piece.chars() : "${" + hole.name() + "}");
            }
            shown = all.toString();
        }
        return shown;
    }

    /** Texts are equal if they have the same value and were written in the same places. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Text text && chars.equals(text.chars) && pieces.equals(text.pieces));
    }

    @Override
    public int hashCode() {
        return 31 * chars.hashCode() + pieces.get(0).origin().start();
    }

    @Override
    public String toString() {
        return show();
    }
}
