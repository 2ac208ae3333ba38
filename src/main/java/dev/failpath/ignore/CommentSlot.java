package dev.failpath.ignore;

import dev.failpath.source.Edit;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import java.util.Collection;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line above which an ignore comment may stand, because it lies outside every string, heredoc and script of its file.
 *
 * @param lastLine the last line that the comment would cover
 */
public record CommentSlot(SourceFile file, int line, int lastLine) {
    /** A comment for tflint, tfsec, Checkov or yamllint, which holds only while it is next to its code. */
    private static final Pattern DIRECTIVE = Pattern.compile("(?i)(#|//).*(ignore|skip|disable|nosem|noqa).*");

    private static final Pattern EXTENSIBLE = Pattern.compile(
            "(?:#|//) *" + IgnoreComment.MARK + ": *(\\w[\\w-]*(?: *, *\\w[\\w-]*){0,32})(?: +-- +(.*?))? *");

    public boolean covers(Span place) {
        return place.file().equals(file) && line <= place.line() && place.line() <= lastLine;
    }

    public boolean contains(CommentSlot other) {
        return other.file.equals(file) && line <= other.line && other.lastLine <= lastLine;
    }

    public int length() {
        return lastLine - line + 1;
    }

    /** Returns the edit that adds the comment, or adds the rules to a comment here that has the same reason. */
    public Edit ignoring(Collection<String> rules, String reason) {
        String text = asPlainText(reason);
        String code = file.line(line);
        String indent = code.substring(0, code.length() - code.stripLeading().length());
        int top = line;
        while (top > 1 && isDirective(file.line(top - 1), indent)) {
            top--;
            Span above = file.lineSpan(top);
            Matcher comment = EXTENSIBLE.matcher(file.text()).region(above.start() + indent.length(), above.end());
            if (comment.matches() && Objects.toString(comment.group(2), "").equals(text)) {
                return Edit.after(new Span(file, comment.start(1), comment.end(1)), ", " + String.join(", ", rules));
            }
        }
        return Edit.before(
                file.lineSpan(top),
                indent + "# " + IgnoreComment.MARK + ": " + String.join(", ", rules)
                        + (text.isEmpty() ? "" : " -- " + text) + file.lineEnd());
    }

    /** At another indent, such a line may be the end of a YAML script. With its closing mark, it ends an HCL block comment. */
    private static boolean isDirective(String line, String indent) {
        return line.startsWith(indent)
                && !line.contains("*/")
                && DIRECTIVE.matcher(line.substring(indent.length())).matches();
    }

    /** Keeps the reason on its line, and keeps it from being read as a template's interpolation or as a second comment. */
    private static String asPlainText(String reason) {
        return reason.replaceAll("[\\p{Cc}\\p{Cs}\\p{Z}\\p{Cn}\\uFEFF\\uFFFD]+", " ")
                .replaceAll("([$%])\\{", "$1 {")
                .replace(IgnoreComment.MARK, "failpath ignore")
                .strip();
    }
}
