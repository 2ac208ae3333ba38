package dev.failpath.report;

/** Makes the user's text safe to print on a terminal, colours it, and measures its width. */
public final class Terminal {
    private static final String TAB = "    ";

    private Terminal() {}

    /**
     * Returns the text with its control characters made visible, as in {@code <U+001B>}. They could otherwise move the
     * cursor, reorder the line or start a new line.
     */
    public static String printable(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints().forEach(character -> {
            if (character == '\t') {
                shown.append(TAB);
            } else if (isControl(character)) {
                shown.append("<U+%04X>".formatted(character));
            } else {
                shown.appendCodePoint(character);
            }
        });
        // GitHub's runner obeys a workflow command of the old form `##[command]` anywhere in a line.
        return shown.toString().replace("##[", "#\u200B#[");
    }

    /** Wraps the text in an ANSI style, such as {@code 1;31} for bold red, if the output is coloured. */
    public static String paint(boolean coloured, String style, String text) {
        return coloured ? "\u001B[" + style + "m" + text + "\u001B[0m" : text;
    }

    private static boolean isControl(int character) {
        return Character.isISOControl(character)
                || (character >= 0x2028 && character <= 0x202E)
                || (character >= 0x2066 && character <= 0x2069);
    }

    /** Returns how many columns a text takes up. The text must already be free of control characters. */
    public static int width(String shown) {
        return shown.codePoints().map(Terminal::width).sum();
    }

    private static int width(int character) {
        if (character < 0x300) {
            return 1;
        }
        int type = Character.getType(character);
        if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
            return 0;
        }
        boolean wide = (character >= 0x2E80 && character <= 0xD7A3)
                || (character >= 0xFF01 && character <= 0xFF60)
                || (character >= 0x1F300 && character <= 0x1FAFF)
                || character >= 0x20000;
        return wide ? 2 : 1;
    }
}
