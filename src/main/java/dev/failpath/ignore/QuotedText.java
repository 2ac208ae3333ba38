package dev.failpath.ignore;

import dev.failpath.shell.Shell;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Tells whether a {@code #} in a file starts a comment, or is quoted text, as in {@code echo "# failpath-ignore: bashism"}.
 *
 * @param inScripts for the offset of each ignore comment's words in a script that was run, whether a shell reads them as a
 *     comment
 */
record QuotedText(SourceFile file, FileOutline outline, Map<Integer, Boolean> inScripts) {
    static QuotedText in(SourceFile file, FileOutline outline, Collection<Text> scripts) {
        Map<Integer, Boolean> inScripts = new HashMap<>();
        for (Text script : scripts) {
            NavigableMap<Integer, Span> comments = new TreeMap<>();
            Shell.commentsIn(script).stream()
                    .filter(comment -> comment.file().equals(file))
                    .forEach(comment -> comments.put(comment.start(), comment));
            for (Span mark : IgnoreComment.marksIn(script)) {
                Map.Entry<Integer, Span> before = comments.floorEntry(mark.start());
                if (mark.file().equals(file)) {
                    inScripts.merge(
                            mark.start(), before != null && before.getValue().contains(mark), Boolean::logicalOr);
                }
            }
        }
        return new QuotedText(file, outline, inScripts);
    }

    boolean isQuoted(int offset) {
        Boolean isComment = inScripts.get(offset);
        if (isComment != null) {
            return !isComment;
        }
        Map.Entry<Integer, FileOutline.QuotedString> before = outline.strings().floorEntry(offset);
        if (before == null || before.getValue().span().end() <= offset) {
            return endsInQuotes(new Span(file, offset, offset).linePrefix());
        }
        // A host's string may be a script in a language that is not read, such as PowerShell.
        return !before.getValue().mayHoldComment()
                || endsInQuotes(
                        file.text().substring(before.getKey() + 1, offset).replace("\\\"", "\""));
    }

    /**
     * Whether a quote is open at the end of the text. A quote opens only at the start of a word, so not in {@code name:
     * it's fine}.
     */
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
}
