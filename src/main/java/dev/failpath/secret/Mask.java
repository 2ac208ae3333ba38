package dev.failpath.secret;

import dev.failpath.source.Span;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The set of the secret characters of one text, by offset. */
final class Mask {
    /** How far the search for the end of a reference or a quoted value goes. */
    static final int LONGEST_VALUE = 16_000;

    private static final Pattern VARIABLE = Pattern.compile("\\$[A-Za-z_]\\w*(?=[\\s:@\"\\\\]|$)|\\$\\d(?!\\w)");
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"");

    private static final Pattern PRINTS_LITERAL = Pattern.compile("\\$\\(\\s*(echo|printf)\\b");

    private final BitSet hidden;
    private final int first;

    Mask() {
        this(new BitSet(), 0);
    }

    private Mask(BitSet hidden, int first) {
        this.hidden = hidden;
        this.first = first;
    }

    /** Returns this mask shifted, for a text that starts at the offset within a file. */
    Mask startingAt(int offset) {
        return new Mask(hidden, offset);
    }

    void add(int start, int end) {
        hidden.set(start - first, Math.max(start, end) - first);
    }

    void add(Span span) {
        add(span.start(), span.end());
    }

    /** Hides a value, but keeps its references legible: {@code $USER:hunter2} becomes {@code $USER********}. */
    void addLiterals(String text, int start, int end) {
        if (isPath(text, start)) {
            return;
        }
        boolean expands = !text.startsWith("'", start) && !text.startsWith("'", start - 1);
        for (int at = start; at < end; ) {
            int after = Math.min(end, endOfReference(text, at));
            if (after == at
                    && expands
                    && text.charAt(at) == '$'
                    && (at == start || " :\"".indexOf(text.charAt(at - 1)) >= 0)) {
                Matcher variable = VARIABLE.matcher(text).region(at, end);
                after = variable.lookingAt() ? variable.end() : at;
            }
            if (after > at && text.startsWith("${", at)) {
                addQuoted(text, at, after);
            }
            if (text.startsWith(":$", at) && expands) {
                after = at + 1;
            } else if (after == at
                    || PRINTS_LITERAL.matcher(text).region(at, end).lookingAt()) {
                after = Math.max(after, at + 1);
                add(at, after);
            }
            at = after;
        }
    }

    /** Hides the strings in an interpolation, as in {@code ${base64encode("a:b")}}, but not index keys. */
    private void addQuoted(String text, int start, int end) {
        QUOTED.matcher(text)
                .region(start, end)
                .results()
                .filter(string -> text.charAt(string.start() - 1) != '[')
                .forEach(string -> add(string.start(), string.end()));
    }

    /** Whether the value at an offset only says where a secret is kept, as {@code ~/.ssh/id_rsa} does. */
    static boolean isPath(String text, int start) {
        return SecretVocabulary.builtIn()
                .pathStart()
                .matcher(text)
                .region(Math.min(start, text.length()), text.length())
                .lookingAt();
    }

    /**
     * Returns the end of the {@code ${...}}, {@code $(...)} or Harness {@code <+...>} that starts at an offset; if none
     * does, the offset itself.
     */
    static int endOfReference(String text, int at) {
        int open = text.startsWith("$${", at) ? at + 2 : at + 1;
        if (text.startsWith("<+", at)) {
            return endOfBrackets(text, at, '<', '>', at);
        }
        if (!text.startsWith("$", at)) {
            return at;
        }
        return text.startsWith("{", open)
                ? endOfBrackets(text, open, '{', '}', at)
                : text.startsWith("(", open) ? endOfBrackets(text, open, '(', ')', at) : at;
    }

    static int endOfBrackets(String text, int start, char open, char close, int ifUnclosed) {
        int depth = 0;
        for (int at = start; at < Math.min(text.length(), start + LONGEST_VALUE); at++) {
            depth += text.charAt(at) == open ? 1 : text.charAt(at) == close ? -1 : 0;
            if (depth == 0) {
                return at + 1;
            }
        }
        return ifUnclosed;
    }

    /** Hides the rest of the span from its first secret on. */
    void extendThrough(Span span) {
        int hit = within(span.start(), span.end()).nextSetBit(0);
        if (hit >= 0) {
            add(Math.max(first, span.start()) + hit, span.end());
        }
    }

    boolean covers(int offset) {
        return touches(offset, offset + 1);
    }

    boolean touches(int start, int end) {
        return !within(start, end).isEmpty();
    }

    /**
     * Puts stars over the secrets in a region of the text that begins at {@code start}. Every character keeps its
     * position.
     */
    void apply(char[] region, int start) {
        within(start, start + region.length).stream()
                .map(i -> i + Math.max(0, first - start))
                .forEach(i -> region[i] = " \t\r\n\"".indexOf(region[i]) < 0 ? '*' : region[i]);
    }

    private BitSet within(int start, int end) {
        return hidden.get(Math.max(0, start - first), Math.max(0, Math.max(start, end) - first));
    }
}
