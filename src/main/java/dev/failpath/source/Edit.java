package dev.failpath.source;

import java.util.Collection;
import java.util.Comparator;

/** Puts text in place of a span. */
public record Edit(Span span, String text) {
    public static Edit before(Span span, String text) {
        return new Edit(new Span(span.file(), span.start(), span.start()), text);
    }

    public static Edit after(Span span, String text) {
        return new Edit(new Span(span.file(), span.end(), span.end()), text);
    }

    /** Two insertions at one place clash too, since their order would matter. */
    public boolean clashesWith(Edit other) {
        return span.file().equals(other.span.file())
                && (span.start() == other.span.start()
                        || (span.start() < other.span.end() && other.span.start() < span.end()));
    }

    /** The edits are in that file, and do not clash. */
    public static String apply(SourceFile file, Collection<Edit> edits) {
        StringBuilder text = new StringBuilder(file.text());
        edits.stream()
                .sorted(Comparator.comparing(Edit::span).reversed())
                .forEach(edit -> text.replace(edit.span.start(), edit.span.end(), edit.text));
        return text.toString();
    }
}
