package dev.failpath.source;

import java.nio.file.Path;

/** A half-open range of offsets into a file. */
public record Span(SourceFile file, int start, int end) implements Comparable<Span> {
    /** An empty span that only names a file, for a file that has no text to show. */
    public static Span ofFile(Path path) {
        return new SourceFile(path, "").whole();
    }

    public int length() {
        return end - start;
    }

    public String text() {
        return file.text().substring(start, end);
    }

    public int line() {
        return file.lineOf(start);
    }

    public int column() {
        return file.columnOf(start);
    }

    public int endLine() {
        return file.lineOf(end);
    }

    public int endColumn() {
        return file.columnOf(end);
    }

    public boolean contains(Span inner) {
        return file.equals(inner.file) && start <= inner.start && inner.end <= end;
    }

    /** The text before the span on its first line. */
    public String linePrefix() {
        return file.text().substring(start - column() + 1, start);
    }

    /** The span from the start of this span to the end of a later span in the same file. */
    public Span through(Span last) {
        return new Span(file, start, Math.max(end, last.end));
    }

    @Override
    public int compareTo(Span other) {
        int byFile = file.path().compareTo(other.file.path());
        if (byFile != 0) {
            return byFile;
        }
        return start != other.start ? Integer.compare(start, other.start) : Integer.compare(end, other.end);
    }

    @Override
    public String toString() {
        return file + ":" + line() + ":" + column();
    }
}
