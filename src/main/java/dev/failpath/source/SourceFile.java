package dev.failpath.source;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The text of one file. Lines and columns start at 1, and columns count UTF-16 units. */
public final class SourceFile {
    private final Path path;
    private final String text;
    private final boolean hasByteOrderMark;
    private volatile int @Nullable [] lineStarts;
    private final Map<Class<?>, Object> parsed = new ConcurrentHashMap<>(2);

    /** A byte order mark is dropped: editors do not count it as a column. */
    public SourceFile(Path path, String text) {
        this.path = path;
        this.hasByteOrderMark = text.startsWith("\uFEFF");
        this.text = hasByteOrderMark ? text.substring(1) : text;
    }

    public Path path() {
        return path;
    }

    public String text() {
        return text;
    }

    public boolean hasByteOrderMark() {
        return hasByteOrderMark;
    }

    /** The text as it is on disk, with its byte order mark if it has one. */
    public String textOnDisk() {
        return hasByteOrderMark ? "\uFEFF" + text : text;
    }

    public SourceFile withText(String other) {
        return new SourceFile(path, hasByteOrderMark ? "\uFEFF" + other : other);
    }

    /**
     * Whether the file is valid UTF-8. If not, some bytes were replaced in reading, and saving the text would lose
     * them.
     */
    public boolean isEditable() {
        return text.indexOf('\uFFFD') < 0;
    }

    /** The file's line end, CRLF or LF, as its first line has it. */
    public String lineEnd() {
        return text.startsWith("\r", text.indexOf('\n') - 1) ? "\r\n" : "\n";
    }

    /** Parses the file once for each class of result, and keeps the result with the file. */
    public <T> T parsed(Class<T> kind, Function<SourceFile, T> parser) {
        Object known = parsed.get(kind);
        T result = known != null ? kind.cast(known) : parser.apply(this);
        parsed.put(kind, result);
        return result;
    }

    public Span whole() {
        return new Span(this, 0, text.length());
    }

    public int lineOf(int offset) {
        int found = Arrays.binarySearch(lineStarts(), offset);
        return found >= 0 ? found + 1 : -found - 1;
    }

    public int columnOf(int offset) {
        return offset - lineStarts()[lineOf(offset) - 1] + 1;
    }

    /** The line without its line end. */
    public String line(int number) {
        return lineSpan(number).text();
    }

    public Span lineSpan(int number) {
        int[] starts = lineStarts();
        int start = starts[number - 1];
        int end = number < starts.length ? starts[number] - 1 : text.length();
        return new Span(this, start, end > start && text.charAt(end - 1) == '\r' ? end - 1 : end);
    }

    private int[] lineStarts() {
        int[] starts = lineStarts;
        if (starts == null) {
            IntStream.Builder found = IntStream.builder().add(0);
            for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
                found.add(at + 1);
            }
            starts = found.build().toArray();
            lineStarts = starts;
        }
        return starts;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof SourceFile file && path.equals(file.path));
    }

    @Override
    public int hashCode() {
        return path.hashCode();
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
