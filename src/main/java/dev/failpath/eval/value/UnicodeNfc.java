package dev.failpath.eval.value;

import dev.failpath.source.Text;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;

/**
 * Converts text to Unicode's NFC, in which Terraform keeps strings: an {@code e} with a combining accent is one {@code
 * é}.
 */
public final class UnicodeNfc {
    private static final char FIRST_COMBINING_MARK = 0x300;

    private UnicodeNfc() {}

    /** Normalizes a text. Only the characters that change lose their exact source position. */
    public static Text of(Text text) {
        if (isNormal(text.chars())) {
            return text;
        }
        List<Text> pieces = new ArrayList<>();
        int copied = 0;
        int at = 0;
        for (String character : Graphemes.of(text.chars())) {
            int end = at + character.length();
            if (!isNormal(character) && character.indexOf(Text.HOLE) < 0) {
                pieces.add(text.slice(copied, at));
                pieces.add(Text.of(Normalizer.normalize(character, Normalizer.Form.NFC), text.spanOf(at, end)));
                copied = end;
            }
            at = end;
        }
        pieces.add(text.from(copied));
        return Text.concat(pieces, text.span());
    }

    /** Whether the characters are in NFC. Most strings need no look at Unicode's tables, which are slow to load. */
    private static boolean isNormal(String chars) {
        for (int i = 0; i < chars.length(); i++) {
            if (chars.charAt(i) >= FIRST_COMBINING_MARK && chars.charAt(i) != Text.HOLE) {
                return Normalizer.isNormalized(chars, Normalizer.Form.NFC);
            }
        }
        return true;
    }
}
