package dev.failpath.hcl;

import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Builds edits to the arguments of a block, in native syntax or in JSON. The edits keep comments, indents and line
 * ends.
 */
public final class BlockEdits {
    private static final Pattern REST_OF_LINE = Pattern.compile("[ \\t]*(\\r?\\n)?");
    private static final Pattern COMMA = Pattern.compile("\\s*,\\s*");

    private BlockEdits() {}

    public static boolean isJson(Span span) {
        return span.file().path().toString().endsWith(".json");
    }

    /**
     * Adds an argument before an existing one. Returns empty for a one-line block, which has no room for a second
     * argument.
     */
    public static Optional<Edit> addBefore(Attribute existing, String name, String value) {
        Span at = existing.span();
        String written = isJson(at) ? "\"" + name + "\": " + value + "," : name + " = " + value;
        return isJson(at) || at.linePrefix().isBlank()
                ? Optional.of(Edit.before(at, written + separatorBefore(at)))
                : Optional.empty();
    }

    /** Removes an argument. In JSON, the comma that joins it to the argument that stays is removed too. */
    public static Edit remove(Attribute attribute, Attribute staying) {
        Span at = attribute.span();
        String text = at.file().text();
        if (isJson(at)) {
            Matcher comma = COMMA.matcher(text).region(at.end(), text.length());
            return new Edit(
                    at.start() < staying.span().start() && comma.lookingAt()
                            ? new Span(at.file(), at.start(), comma.end())
                            : new Span(at.file(), text.lastIndexOf(',', at.start()), at.end()),
                    "");
        }
        Matcher rest = REST_OF_LINE.matcher(text).region(at.end(), text.length());
        boolean isAlone =
                rest.lookingAt() && rest.group(1) != null && at.linePrefix().isBlank();
        return new Edit(
                new Span(at.file(), at.start() - (isAlone ? at.linePrefix().length() : 0), rest.end()), "");
    }

    /** Adds a string before an item of a list. The text must need no escaping. */
    public static Edit addItemBefore(Expr item, String text) {
        return Edit.before(item.span(), "\"" + text + "\"," + separatorBefore(item.span()));
    }

    /**
     * Adds a string after an item of a list. If the item has a line of its own, the string goes below any trailing
     * comment.
     */
    public static Edit addItemAfter(Expr item, String text) {
        Span at = item.span();
        String rest = at.file().line(at.endLine()).substring(at.endColumn() - 1);
        if (at.linePrefix().isBlank() && rest.matches("\\s*,\\s*((#|//).*)?")) {
            return Edit.after(
                    new Span(at.file(), at.start(), at.end() + rest.length()),
                    separatorBefore(at) + "\"" + text + "\",");
        }
        return Edit.after(
                at,
                (isHeredoc(item)
                                ? at.file().lineEnd() + at.linePrefix().replaceAll("\\S.*", "") + ", "
                                : "," + separatorBefore(at))
                        + "\"" + text + "\"");
    }

    public static boolean isHeredoc(Expr value) {
        return value.span().text().startsWith("<<");
    }

    /** Whether the value is one quoted string, as opposed to an expression that only starts and ends with strings. */
    public static boolean isQuoted(Expr value) {
        return (value instanceof Expr.StringLiteral
                        || value instanceof Expr.Template
                        || value instanceof Expr.Interpolation)
                && value.span().text().startsWith("\"");
    }

    /** Adds a line at the top of a heredoc, below any {@code #!} line, with the indent of the heredoc's first line. */
    public static Edit addFirstLine(Expr heredoc, String line) {
        Span at = heredoc.span();
        int start = at.start() + at.text().indexOf('\n') + 1;
        boolean hasShebang = at.file().line(at.line() + 1).strip().startsWith("#!");
        int place = hasShebang ? at.file().text().indexOf('\n', start) + 1 : start;
        return new Edit(
                new Span(at.file(), place, place),
                indentOf(heredoc) + line + at.file().lineEnd());
    }

    public static Edit addLastLine(Expr heredoc, String line) {
        Span at = heredoc.span();
        int place = at.start() + at.text().lastIndexOf('\n') + 1;
        return new Edit(
                new Span(at.file(), place, place),
                indentOf(heredoc) + line + at.file().lineEnd());
    }

    private static String indentOf(Expr heredoc) {
        return heredoc.span()
                .text()
                .lines()
                .skip(1)
                .filter(line -> !line.isBlank())
                .findFirst()
                .orElse("")
                .replaceAll("\\S.*", "");
    }

    private static String separatorBefore(Span span) {
        return span.linePrefix().isBlank() ? span.file().lineEnd() + span.linePrefix() : " ";
    }
}
