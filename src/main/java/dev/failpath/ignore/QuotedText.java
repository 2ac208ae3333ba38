package dev.failpath.ignore;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.shell.Shell;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Tells whether a {@code #} in a file starts a comment, or is text, as in {@code echo "# failpath-ignore: bashism"}. */
final class QuotedText {
    private final SourceFile file;

    /** For the offset of each mark in a script that was run, whether some shell reads it as a comment. */
    private final Map<Integer, Boolean> inScripts = new HashMap<>();

    /** The strings in quotes, by their start. Heredocs are left to the test of their lines. */
    private final NavigableMap<Integer, QuotedString> strings = new TreeMap<>();

    private record QuotedString(Span span, boolean isInProvisioner) {}

    QuotedText(SourceFile file, Body body, Collection<Text> scripts) {
        this.file = file;
        for (Text script : scripts) {
            NavigableMap<Integer, Span> comments = new TreeMap<>();
            Shell.commentsIn(script).stream()
                    .filter(comment -> comment.file().equals(file))
                    .forEach(comment -> comments.put(comment.start(), comment));
            for (Span mark : IgnoreComment.marksIn(script)) {
                Map.Entry<Integer, Span> before = comments.floorEntry(mark.start());
                if (mark.file().equals(file)) {
                    inScripts.merge(
                            mark.start(), before != null && before.getValue().holds(mark), Boolean::logicalOr);
                }
            }
        }
        addStrings(body, false);
    }

    boolean isQuoted(int offset) {
        Boolean isComment = inScripts.get(offset);
        if (isComment != null) {
            return !isComment;
        }
        Map.Entry<Integer, QuotedString> before = strings.floorEntry(offset);
        if (before == null || before.getValue().span().end() <= offset) {
            return endsInQuotes(new Span(file, offset, offset).lead());
        }
        // A provisioner's string may be a script in a language that is not read, such as PowerShell.
        return !before.getValue().isInProvisioner()
                || endsInQuotes(
                        file.text().substring(before.getKey() + 1, offset).replace("\\\"", "\""));
    }

    /** A quote opens only at the start of a word, so the one in {@code name: it's fine} does not. */
    private static boolean endsInQuotes(String line) {
        char open = 0;
        for (int i = 0; i < line.length(); i++) {
            char next = line.charAt(i);
            if (open != 0) {
                i += open == '"' && next == '\\' ? 1 : 0;
                open = next == open ? 0 : open;
            } else if (next == '#') {
                return false;
            } else if ((next == '"' || next == '\'') && (i == 0 || !Character.isLetterOrDigit(line.charAt(i - 1)))) {
                open = next;
            }
        }
        return open != 0;
    }

    private void addStrings(Body body, boolean isInProvisioner) {
        for (Attribute attribute : body.attributes()) {
            Reference.forEachPart(attribute.value(), part -> {
                Span span = part.span();
                if ((part instanceof Expr.StringLiteral || part instanceof Expr.Template)
                        && span.line() == span.endLine()
                        && file.text().startsWith("\"", span.start())
                        && Stream.ofNullable(strings.floorEntry(span.start()))
                                .noneMatch(outer -> outer.getValue().span().holds(span))) {
                    // JSON has no comments, so there a string is the only place for one.
                    strings.put(
                            span.start(),
                            new QuotedString(
                                    span,
                                    isInProvisioner || file.path().toString().endsWith(".json")));
                }
            });
        }
        body.blocks()
                .forEach(block ->
                        addStrings(block.body(), isInProvisioner || block.type().equals("provisioner")));
    }
}
