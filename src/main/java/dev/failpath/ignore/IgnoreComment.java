package dev.failpath.ignore;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Engine;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A {@code failpath-ignore} comment. It is found by its text, so that it works alike in HCL, in YAML, in a script, and in a
 * script within either. {@link QuotedText} tells it from the same words in a string.
 *
 * @param firstLine the lines that it covers
 */
public record IgnoreComment(Span span, List<String> rules, int firstLine, int lastLine) {
    private static final String MARK = "failpath-ignore";
    private static final Pattern COMMENT = Pattern.compile("(?:#|//)[ \\t]*" + MARK
            + "(-file)?(?![\\w-])(?::[ \\t]*(\\w[\\w-]*(?:[ \\t]*,[ \\t]*\\w[\\w-]*){0,64}))?");
    private static final Pattern NO_CODE = Pattern.compile("\\s*(\"?(#|//).*)?");

    public static boolean mayBeIn(Text script) {
        return script.chars().contains(MARK);
    }

    /** Where the words of a comment stand that are in the script. */
    public static List<Span> marksIn(Text script) {
        return COMMENT.matcher(script.chars())
                .results()
                .map(found -> script.spanOf(found.start(), found.start() + 1))
                .toList();
    }

    /** The scripts are those that were run, and that have a mark in this file. */
    public static List<IgnoreComment> in(SourceFile file, Collection<Text> scripts) {
        if (!file.text().contains(MARK)) {
            return List.of();
        }
        Map<Integer, Integer> ends = new HashMap<>();
        Body body = bodyOf(file);
        addEnds(body, ends);
        QuotedText quoting = new QuotedText(file, body, scripts);
        int lines = file.lineOf(file.text().length());
        int[] nextCode = new int[lines + 1];
        for (int line = lines; line > 0; line--) {
            nextCode[line] = line < lines && NO_CODE.matcher(file.line(line)).matches() ? nextCode[line + 1] : line;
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
                            span, rules, first, ends.computeIfAbsent(first, unused -> endByIndent(file, first, lines)));
                })
                .toList();
    }

    /** Empty unless it is a configuration file that parses. */
    private static Body bodyOf(SourceFile file) {
        Body none = new Body(List.of(), List.of());
        try {
            return Engine.isConfiguration(file.path()) ? Hcl.parseFile(file, BlockShape.CONSTANTS) : none;
        } catch (SyntaxException broken) {
            return none;
        }
    }

    /** Whether the place starts in the covered lines, or runs on into the first of them. */
    public boolean covers(Span place) {
        return place.file().equals(span.file())
                && place.line() <= lastLine
                && (place.line() >= firstLine || (span.line() == firstLine && place.endLine() == firstLine));
    }

    /** For the line on which a block or an argument starts, the one on which it ends. */
    private static void addEnds(Body body, Map<Integer, Integer> ends) {
        for (Attribute attribute : body.attributes()) {
            ends.merge(attribute.span().line(), attribute.span().endLine(), Math::max);
            if (attribute.value() instanceof Expr.Tuple list) {
                list.items()
                        .forEach(item ->
                                ends.merge(item.span().line(), item.span().endLine(), Math::max));
            }
        }
        for (Block block : body.blocks()) {
            ends.merge(block.span().line(), block.span().endLine(), Math::max);
            addEnds(block.body(), ends);
        }
    }

    /** A line goes on through those that are indented under it, that continue it, or that are the items of its YAML key. */
    private static int endByIndent(SourceFile file, int first, int lines) {
        int indent = indentOf(file.line(first));
        boolean isKey = file.line(first).matches("\\s*[\\w-]+:\\s*(#.*)?");
        int last = first;
        for (int next = first + 1; next <= lines; next++) {
            String line = file.line(next);
            boolean belongs = indentOf(line) > indent
                    || file.line(last).matches(".*(\\\\|\\||&&)\\s*")
                    || (isKey && line.startsWith("- ", indent));
            if (!NO_CODE.matcher(line).matches() && !belongs) {
                break;
            }
            last = NO_CODE.matcher(line).matches() ? last : next;
        }
        return last;
    }

    private static int indentOf(String line) {
        return line.length() - line.stripLeading().length();
    }
}
