package dev.failpath.shell;

import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;

/** Decodes backslash escapes, and keeps the source span of each. */
public final class Escapes {
    private Escapes() {}

    /** Decodes the escapes of {@code $'...'} and of a {@code printf} format. Numeric escapes are left as they are. */
    public static Text decode(Text text) {
        return translate(text, "nrt\\'\"", "\n\r\t\\'\"");
    }

    /** Removes the backslash before each of these characters. */
    static Text remove(Text text, String escapable) {
        return translate(text, escapable, escapable);
    }

    private static Text translate(Text text, String escapes, String meanings) {
        String chars = text.chars();
        List<Text> parts = new ArrayList<>();
        int copied = 0;
        for (int at = chars.indexOf('\\'); at >= 0 && at + 1 < chars.length(); at = chars.indexOf('\\', at + 2)) {
            int found = escapes.indexOf(chars.charAt(at + 1));
            if (found >= 0) {
                parts.add(text.slice(copied, at));
                parts.add(Text.of(meanings.substring(found, found + 1), text.spanOf(at, at + 2)));
                copied = at + 2;
            }
        }
        parts.add(text.from(copied));
        return Text.concat(parts, text.spanOf(0, 0));
    }
}
