package dev.failpath.secret;

import java.util.ArrayList;
import java.util.List;

/**
 * Finds where a shell word ends in source text, which may be a script inside a string of HCL, JSON or YAML. In such a
 * string the script's quote is {@code \"}, and a bare quote ends the script.
 */
final class WordEnds {
    private static final List<String> QUOTES = List.of("\\\\\\\"", "\\\"", "\"", "'", "`");

    private WordEnds() {}

    /** Returns the quote that starts at an offset, with the backslashes that escape it, or an empty string. */
    static String quoteAt(String text, int at) {
        for (String quote : QUOTES) {
            if (text.startsWith(quote, at)) {
                return quote;
            }
        }
        return "";
    }

    /**
     * Returns the innermost quote that was opened since {@code from} and is still open at {@code to}, or an empty
     * string.
     */
    static String openQuote(String text, int from, int to) {
        List<String> open = new ArrayList<>();
        for (int at = from; at < to; ) {
            String quote = quoteAt(text, at);
            if (open.contains(quote)) {
                open.subList(open.indexOf(quote), open.size()).clear();
            } else if (!quote.isEmpty()
                    && !(quote.equals("'") && at > 0 && Character.isLetterOrDigit(text.charAt(at - 1)))) {
                open.add(quote);
            }
            at += Math.max(1, quote.length());
        }
        return open.isEmpty() ? "" : open.get(open.size() - 1);
    }

    /**
     * Returns the end of the word that begins at {@code start}.
     *
     * @param around the quote that encloses the word, or an empty string
     */
    static int end(String text, int start, String around) {
        int at = start;
        while (at < text.length() && " \t\r\n;&|)".indexOf(text.charAt(at)) < 0) {
            String quote = quoteAt(text, at);
            if (!around.isEmpty() && (quote.equals(around) || text.startsWith("\\n", at))) {
                break;
            }
            at = quote.isEmpty() ? next(text, at) : endOfQuoted(text, at + quote.length(), quote) + quote.length();
        }
        return Math.min(at, text.length());
    }

    /** Returns the offset of the closing quote or, if there is none, of the end of the line. */
    static int endOfQuoted(String text, int start, String quote) {
        for (int at = start;
                at < Math.min(text.length(), start + Mask.LONGEST_VALUE);
                at = quote.equals("'") ? at + 1 : next(text, at)) {
            if (text.startsWith(quote, at)) {
                return at;
            }
        }
        return endOfLine(text, start);
    }

    static int endOfLine(String text, int start) {
        int end = text.indexOf('\n', start);
        return end < 0 ? text.length() : end;
    }

    /** Returns the offset after the character, escape or reference at an offset. */
    private static int next(String text, int at) {
        return Math.max(Mask.endOfReference(text, at), at + (text.charAt(at) == '\\' ? 2 : 1));
    }
}
