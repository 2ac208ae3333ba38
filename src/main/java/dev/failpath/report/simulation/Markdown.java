package dev.failpath.report.simulation;

import dev.failpath.report.Terminal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Makes the user's text safe in a pull request comment. Escapes are not enough: GitHub and GitLab look for mentions, issue
 * numbers and links after they have read the Markdown, and spare only code. So all but plain words go into code spans.
 */
final class Markdown {
    private static final int LONGEST_NAME = 120;
    private static final int LONGEST_SENTENCE = 400;

    /** Text between spaces, in which a phrase in backticks or a key in brackets counts as one piece. */
    private static final Pattern TOKEN = Pattern.compile("(?:`[^`]*+`|\\[\"[^\"]*+\"]|[^ ])++");

    private static final Pattern PUNCTUATED = Pattern.compile("(?s)(\\(?)(.+?)([),.;:]*)");
    private static final Pattern PLAIN = Pattern.compile("\\p{L}++(?:['-]\\p{L}++)*+|\\d{1,6}|=");
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private Markdown() {}

    /** Returns a name as a code span. */
    static String name(String name) {
        return code(shortened(name));
    }

    /** Cuts out the middle of a long name, since addresses differ at both ends. */
    static String shortened(String name) {
        int length = name.codePointCount(0, name.length());
        return length <= LONGEST_NAME
                ? name
                : name.substring(0, name.offsetByCodePoints(0, LONGEST_NAME / 2)) + "..."
                        + name.substring(name.offsetByCodePoints(0, length - LONGEST_NAME / 2));
    }

    /** Returns a code span with all of the text. Its fence is longer than any row of backticks in it. */
    static String code(String text) {
        String shown = Terminal.printable(text);
        String fence = "`"
                .repeat(1
                        + BACKTICKS
                                .matcher(shown)
                                .results()
                                .mapToInt(row -> row.group().length())
                                .max()
                                .orElse(0));
        String gap = fence.length() > 1 || shown.isEmpty() ? " " : "";
        return fence + gap + shown + gap + fence;
    }

    /** Returns a sentence of a report, in which any word may be the user's.  */
    static String sentence(String sentence) {
        String shown = Terminal.printable(sentence);
        if (shown.codePointCount(0, shown.length()) > LONGEST_SENTENCE) {
            shown = shown.substring(0, shown.offsetByCodePoints(0, LONGEST_SENTENCE)) + "...";
        }
        return TOKEN.matcher(shown).results().map(token -> word(token.group())).collect(Collectors.joining(" "));
    }

    private static String word(String token) {
        Matcher parts = PUNCTUATED.matcher(token);
        if (!parts.matches()) {
            return code(token);
        }
        String core = parts.group(2);
        return PLAIN.matcher(core).matches()
                ? token
                : parts.group(1) + code(core.replaceFirst("^`([^`]+)`$", "$1")) + parts.group(3);
    }
}
