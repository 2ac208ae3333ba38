package dev.failpath.yaml;

import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Gives each character of a YAML scalar its position in the file, by walking the decoded and the written form side by
 * side.
 */
final class ScalarText {
    /** Matches what precedes the content: anchors and tags, and then an opening quote or the header line of a block. */
    private static final Pattern OPENING =
            Pattern.compile("(?:[&!]\\S*+\\s*+(?:#.*+\\s*+)*+){0,2}(?:(\")|(')|[|>].*+\\R?)?");

    private final Text written;
    private final List<Text> pieces = new ArrayList<>();
    private int plainFrom;
    private int at;

    private ScalarText(Text written) {
        this.written = written;
    }

    static Text of(String decoded, Text written) {
        return written.chars().equals(decoded) ? written : new ScalarText(written).align(decoded);
    }

    private Text align(String decoded) {
        Matcher opening = OPENING.matcher(written.chars());
        skip(opening.lookingAt() ? opening.end() : 0);
        boolean hasEscapes = opening.group(1) != null;
        String chars = written.chars();
        for (int i = 0; i < decoded.length(); ) {
            char wanted = decoded.charAt(i);
            if (at >= chars.length()) {
                replace(0, decoded.substring(i));
                break;
            }
            char found = chars.charAt(at);
            if (hasEscapes && found == '\\') {
                i += escape(decoded, i);
            } else if (opening.group(2) != null && chars.startsWith("''", at) && wanted == '\'') {
                replace(2, decoded.substring(i, ++i));
            } else if (found == wanted) {
                at++;
                i++;
            } else if (wanted == ' ' && (found == '\n' || !Character.isWhitespace(found))) {
                // The blank comes from a folded line break.
                replace(found == '\n' ? 1 : 0, decoded.substring(i, ++i));
            } else if (wanted == '\n' && !Character.isWhitespace(found)) {
                replace(0, decoded.substring(i, ++i));
            } else {
                skip(1);
            }
        }
        skip(0);
        return Text.concat(pieces, written.spanOf(0, written.length()));
    }

    /** Consumes one escape, and returns how many decoded characters it stands for: none for an escaped line break. */
    private int escape(String decoded, int from) {
        char letter = written.chars().charAt(at + 1);
        if (letter == '\n' || letter == '\r') {
            skip(1);
            while (Character.isWhitespace(written.chars().charAt(at))) {
                skip(1);
            }
            return 0;
        }
        int count = letter == 'U' ? Character.charCount(decoded.codePointAt(from)) : 1;
        replace(letter == 'x' ? 4 : letter == 'u' ? 6 : letter == 'U' ? 10 : 2, decoded.substring(from, from + count));
        return count;
    }

    private void replace(int length, String chars) {
        int start = at;
        skip(length);
        pieces.add(Text.of(chars, written.spanOf(start, at)));
    }

    private void skip(int length) {
        if (plainFrom < at) {
            pieces.add(written.slice(plainFrom, at));
        }
        at += length;
        plainFrom = at;
    }
}
