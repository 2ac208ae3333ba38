package dev.failpath.ignore;

import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A {@code failpath-ignore} comment. It is found by its text, so it works alike in HCL, in YAML, in a script, and in a
 * script inside either. {@link QuotedText} tells it from the same words in a string.
 *
 * @param firstLine the first line that it covers
 * @param lastLine the last line that it covers
 */
public record IgnoreComment(Span span, List<String> rules, int firstLine, int lastLine) {
    static final String MARK = "failpath-ignore";
    private static final Pattern COMMENT = Pattern.compile("(?:#|//)[ \\t]*" + MARK
            + "(-file)?(?![\\w-])(?::[ \\t]*(\\w[\\w-]*(?:[ \\t]*,[ \\t]*\\w[\\w-]*){0,64}))?");
    private static final Pattern NO_CODE = Pattern.compile("\\s*(\"?(#|//).*)?");

    public static boolean mayBeIn(Text script) {
        return script.chars().contains(MARK);
    }

    /** Returns where the words of each ignore comment start in the script, whether or not they are quoted. */
    public static List<Span> marksIn(Text script) {
        return COMMENT.matcher(script.chars())
                .results()
                .map(found -> script.spanOf(found.start(), found.start() + 1))
                .toList();
    }

    /**
     * Returns the file's ignore comments. {@code scripts} are the scripts that were run and have such words in this
     * file. The outline is asked for only if the file has a comment.
     */
    public static List<IgnoreComment> in(
            SourceFile file, Collection<Text> scripts, Function<SourceFile, FileOutline> outlines) {
        if (!file.text().contains(MARK)) {
            return List.of();
        }
        FileOutline outline = outlines.apply(file);
        Map<Integer, Integer> ends = new HashMap<>();
        QuotedText quoting = QuotedText.in(file, outline, scripts);
        int lines = file.lineOf(file.text().length());
        int[] nextCode = new int[lines + 1];
        for (int line = lines; line > 0; line--) {
            nextCode[line] = line < lines && !isCode(file.line(line)) ? nextCode[line + 1] : line;
        }
        return COMMENT.matcher(file.text())
                .results()
                .filter(found -> !quoting.isQuoted(found.start()))
                .map(found -> {
                    Span span = new Span(file, found.start(), found.end());
                    List<String> rules = found.group(2) == null
                            ? List.<String>of()
                            : Stream.of(found.group(2).split(",", -1))
                                    .map(id -> id.strip().replaceFirst("--.*", ""))
                                    .toList();
                    if (found.group(1) != null) {
                        return new IgnoreComment(span, rules, 1, lines);
                    }
                    int first = nextCode[span.line()];
                    return new IgnoreComment(
                            span,
                            rules,
                            first,
                            ends.computeIfAbsent(first, unused -> lastLineFrom(first, file, outline)));
                })
                .toList();
    }

    /** Whether the place starts in the covered lines, or ends on the line that the comment trails. */
    public boolean covers(Span place) {
        return place.file().equals(span.file())
                && place.line() <= lastLine
                && (place.line() >= firstLine || (span.line() == firstLine && place.endLine() == firstLine));
    }

    static boolean isCode(String line) {
        return !NO_CODE.matcher(line).matches();
    }

    /** Returns the last line that a comment covers, given the first. */
    static int lastLineFrom(int first, SourceFile file, FileOutline outline) {
        Integer bySyntax = outline.lastLines().get(first);
        return bySyntax != null ? bySyntax : endByIndent(file, first);
    }

    /**
     * Returns the last line of what starts on a line: the lines indented under it, those that continue it after a
     * backslash, a pipe or {@code &&}, and the items of its YAML key.
     */
    private static int endByIndent(SourceFile file, int first) {
        int lines = file.lineOf(file.text().length());
        int indent = indentOf(file.line(first));
        boolean isKey = file.line(first).matches("\\s*[\\w-]+:\\s*(#.*)?");
        int last = first;
        for (int next = first + 1; next <= lines; next++) {
            String line = file.line(next);
            boolean belongs = indentOf(line) > indent
                    || file.line(last).matches(".*(\\\\|\\||&&)\\s*")
                    || (isKey && line.startsWith("- ", indent));
            if (isCode(line) && !belongs) {
                break;
            }
            last = isCode(line) ? next : last;
        }
        return last;
    }

    private static int indentOf(String line) {
        return line.length() - line.stripLeading().length();
    }
}
