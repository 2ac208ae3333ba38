package dev.failpath.secret;

import dev.failpath.source.SourceFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values under a secret's name in text of any kind, also where it does not parse or is inside a string: {@code
 * PGPASSWORD=x} in a script, {@code password: x} in YAML, {@code "token": "x"} in JSON.
 */
final class NamedValues {
    private static final int LONGEST_FLOW_MAPPING = 500;

    private static final Pattern HEREDOC = Pattern.compile("<<-?\\s*['\"]?(\\w+)");
    private static final Pattern OPENS_BLOCK = Pattern.compile("(?m)([|>][-+\\d]*)?[ \\t]*(#.*)?\\r?$");
    private static final Pattern NO_VALUE = Pattern.compile("(?m)(true|false|null)[ \\t,}]*\\r?$");

    private final SourceFile file;
    private final String text;
    private final Mask mask;

    /** Whether the file has a Harness {@code varFile}, whose {@code content} is a variable file. */
    private final boolean hasVariableFiles;

    private final @Nullable HclSecrets hcl;

    private NamedValues(SourceFile file, Mask mask, @Nullable HclSecrets hcl) {
        this.file = file;
        this.text = file.text();
        this.mask = mask;
        this.hasVariableFiles = text.contains("varFile:");
        this.hcl = hcl;
    }

    /**
     * Adds the file's named secrets to the mask.
     *
     * @param hcl tells HCL's own names from the names inside its strings; null unless the file is HCL that parses
     */
    static void addTo(Mask mask, SourceFile file, @Nullable HclSecrets hcl) {
        NamedValues search = new NamedValues(file, mask, hcl);
        for (char separator : new char[] {'=', ':'}) {
            for (int at = search.text.indexOf(separator); at >= 0; at = search.text.indexOf(separator, at + 1)) {
                search.lookAt(at);
            }
        }
    }

    private void lookAt(int separator) {
        int end = skipBack(separator, " \t");
        if ((hcl != null && hcl.endsName(end)) || mask.covers(separator)) {
            return;
        }
        int nameEnd = skipBack(end, "\"'\\]+");
        int start = nameEnd;
        while (start > 0 && isInName(text.charAt(start - 1))) {
            start--;
        }
        String name = text.substring(start, nameEnd);
        boolean isValueKey = name.equalsIgnoreCase("value") || name.equals("default");
        if (isValueKey
                ? hasSecretSibling(start)
                : SecretNames.isSecret(name) || (name.equals("content") && hasVariableFiles)) {
            addValue(start, separator, end < separator);
        }
    }

    private static boolean isInName(char character) {
        return Character.isLetterOrDigit(character) || character == '_' || character == '-' || character == '.';
    }

    private void addValue(int name, int separator, boolean isSpaced) {
        int start = separator + 1;
        char next = start < text.length() ? text.charAt(start) : '\n';
        if (text.startsWith("${", name - 2) && (next == '-' || next == '=' || text.charAt(separator) == '=')) {
            // The value is a parameter's default, as in `${TOKEN:-x}`.
            mask.addLiterals(
                    text, text.charAt(separator) == ':' ? start + 1 : start, Mask.endOfReference(text, name - 2) - 1);
        } else if (text.startsWith("=(", separator)) {
            mask.addLiterals(text, start, Mask.endOfBrackets(text, start, '(', ')', WordEnds.endOfLine(text, start)));
        } else if (text.charAt(separator) == '=' && !isSpaced) {
            mask.addLiterals(text, start, endOfWord(name, start));
        } else if (text.charAt(separator) == '=' || " \t\r\n\"'\\".indexOf(next) >= 0 || skipBack(name, "\"'") < name) {
            // A colon with no blank after it counts only in a header, which starts its quotes: `-H "X-Token:x"`.
            addSetting(
                    name, WordEnds.quoteAt(text, skipBack(skipBack(separator, " \t]"), "\"'\\")), skip(start, " \t="));
        }
    }

    /**
     * Returns the end of the value in {@code NAME=value}. In {@code -e "PASSWORD=a b"}, the value runs to the closing
     * quote.
     */
    private int endOfWord(int name, int start) {
        String around = quoteAround(name);
        boolean isAllOfIt = !around.isEmpty()
                && text.startsWith(around, name - around.length())
                && !(hcl != null && hcl.startsString(name - 1));
        return isAllOfIt ? WordEnds.endOfQuoted(text, start, around) : WordEnds.end(text, start, around);
    }

    /**
     * Hides the value after {@code name:} or {@code name =}: a string, a list, a block of lines, or the rest of the
     * line.
     */
    private void addSetting(int name, String quoteOfName, int start) {
        String quote = WordEnds.quoteAt(text, start);
        String around = quoteAround(Math.max(0, name - quoteOfName.length()));
        Matcher heredoc = HEREDOC.matcher(text).region(start, text.length());
        if (startsAt(NO_VALUE, start) || (!quote.isEmpty() && quote.equals(around))) {
            return;
        }
        if (!quote.isEmpty()) {
            mask.addLiterals(text, start + quote.length(), WordEnds.endOfQuoted(text, start + quote.length(), quote));
        } else if (heredoc.lookingAt()) {
            int marker = text.indexOf(heredoc.group(1), heredoc.end());
            mask.add(heredoc.end(), marker < 0 ? text.length() : marker);
        } else if (text.startsWith("[", start) || text.startsWith("{", start)) {
            char open = text.charAt(start);
            mask.addLiterals(
                    text,
                    start,
                    Mask.endOfBrackets(text, start, open, open == '[' ? ']' : '}', WordEnds.endOfLine(text, start)));
        } else if (!around.isEmpty()) {
            mask.addLiterals(
                    text, start, Math.min(WordEnds.endOfLine(text, start), WordEnds.endOfQuoted(text, start, around)));
        } else {
            boolean isKey = file.line(file.lineOf(name))
                    .substring(0, file.columnOf(name) - 1)
                    .matches("[ \\t\"'-]*");
            mask.addLiterals(
                    text,
                    start,
                    isKey ? endOfBlock(name, startsAt(OPENS_BLOCK, start)) : WordEnds.endOfLine(text, start));
        }
    }

    /**
     * Returns the end of a YAML value, which goes on through the lines that are indented under its key, and through the
     * items of its list.
     */
    private int endOfBlock(int name, boolean mayBeList) {
        int indent = file.columnOf(name) - 1;
        int end = WordEnds.endOfLine(text, name);
        while (end < text.length()) {
            int first = skip(end + 1, " \t\r");
            int depth = first - end - 1;
            if (!text.startsWith("\n", first)
                    && depth <= indent
                    && !(mayBeList && depth == indent && text.startsWith("- ", first))) {
                break;
            }
            end = WordEnds.endOfLine(text, first);
        }
        return end;
    }

    /** Whether a setting such as {@code name: DB_PASSWORD} is in the same mapping as the key at an offset. */
    private boolean hasSecretSibling(int key) {
        int line = file.lineOf(key);
        int column = file.columnOf(skipBack(key, "\"'")) - 1;
        int lineStart = key - file.columnOf(key) + 1;
        int from = Math.max(lineStart, key - Mask.LONGEST_VALUE);
        int brace = openBraceBefore(key);
        StringBuilder mapping = new StringBuilder();
        if (brace >= 0) {
            mapping.append(text, brace, Mask.endOfBrackets(text, brace, '{', '}', key));
        } else if (skip(lineStart, " \t\"'-") >= key) {
            for (int above = line; above > 1 && !startsItem(above, column) && isInMapping(above - 1, column); above--) {
                mapping.append(file.line(above - 1)).append('\n');
            }
            for (int below = line + 1;
                    below <= file.lineOf(text.length()) && isInMapping(below, column) && !startsItem(below, column);
                    below++) {
                mapping.append(file.line(below)).append('\n');
            }
        } else {
            mapping.append(text, from, key);
        }
        return SecretVocabulary.builtIn()
                .namingKeyAndName()
                .matcher(mapping)
                .results()
                .anyMatch(name -> SecretNames.isSecret(name.group(1)));
    }

    /** Returns the offset of the opening brace of a flow mapping around an offset, or -1 if none is near. */
    private int openBraceBefore(int offset) {
        int depth = 0;
        for (int at = offset - 1; at >= Math.max(0, offset - LONGEST_FLOW_MAPPING); at--) {
            depth += text.charAt(at) == '}' ? 1 : text.charAt(at) == '{' ? -1 : 0;
            if (depth < 0) {
                return at;
            }
        }
        return -1;
    }

    private boolean isInMapping(int line, int column) {
        String written = file.line(line);
        return written.matches("\\s*(#.*)?")
                || (written.length() > column && written.substring(0, column).matches("[ \\t-]*"));
    }

    private boolean startsItem(int line, int column) {
        String written = file.line(line);
        return written.substring(0, Math.min(column, written.length()))
                .stripLeading()
                .startsWith("-");
    }

    /** Returns the innermost quote that is open at an offset and was opened on the same line, or an empty string. */
    private String quoteAround(int offset) {
        return WordEnds.openQuote(
                text, Math.max(offset - file.columnOf(offset) + 1, offset - Mask.LONGEST_VALUE), offset);
    }

    private boolean startsAt(Pattern pattern, int offset) {
        return pattern.matcher(text).region(offset, text.length()).lookingAt();
    }

    private int skip(int from, String characters) {
        int at = from;
        while (at < text.length() && characters.indexOf(text.charAt(at)) >= 0) {
            at++;
        }
        return at;
    }

    private int skipBack(int from, String characters) {
        int at = from;
        while (at > 0 && characters.indexOf(text.charAt(at - 1)) >= 0) {
            at--;
        }
        return at;
    }
}
