package dev.failpath.source;

import java.util.Collection;
import java.util.Comparator;

/** Replaces a span of a file with new text. An empty span makes it an insertion. */
public record Edit(Span span, String text) {
    public static Edit before(Span span, String text) {
        return new Edit(new Span(span.file(), span.start(), span.start()), text);
    }

    public static Edit after(Span span, String text) {
        return new Edit(new Span(span.file(), span.end(), span.end()), text);
    }

    /** Returns the text of the file after the edits, which must all be in that file and must not overlap. */
    public static String apply(SourceFile file, Collection<Edit> edits) {
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (Edit edit : edits.stream().sorted(Comparator.comparing(Edit::span)).toList()) {
            text.append(file.text(), copied, edit.span.start()).append(edit.text);
            copied = edit.span.end();
        }
        return text.append(file.text(), copied, file.text().length()).toString();
    }
}
