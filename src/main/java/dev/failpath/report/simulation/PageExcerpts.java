package dev.failpath.report.simulation;

import dev.failpath.report.FileNames;
import dev.failpath.secret.Secrets;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Cuts out the source around what fails, as the page shows it, with its secrets masked. */
record PageExcerpts(Path workingFolder, Secrets secrets) {
    private static final int LINES_ABOVE = 6;
    private static final int LINES_BELOW = 12;

    /** The text beside the failing code is cut at this length. The code itself is never cut. */
    private static final int LONGEST_LINE = 300;

    /**
     * The failing code, and what stands around it.
     *
     * @param line the number of the code's first line
     * @param before the text of that line before the code
     * @param after the text of the code's last line after the code
     */
    record Excerpt(
            String file,
            int line,
            List<String> above,
            String before,
            List<String> code,
            String after,
            List<String> below) {}

    Excerpt of(Span code) {
        SourceFile file = code.file();
        int endLine = file.lineOf(Math.max(code.start(), code.end() - 1));
        int lastLine = file.lineOf(Math.max(0, file.text().length() - 1));
        String before = secrets.quote(new Span(file, file.lineSpan(code.line()).start(), code.start()));
        String after = secrets.quote(new Span(
                file, code.end(), Math.max(code.end(), file.lineSpan(endLine).end())));
        return new Excerpt(
                FileNames.relative(workingFolder, code),
                code.line(),
                lines(file, Math.max(1, code.line() - LINES_ABOVE), code.line() - 1),
                before.length() <= LONGEST_LINE ? before : "..." + before.substring(before.length() - LONGEST_LINE),
                secrets.quote(code).lines().toList(),
                shortened(after),
                lines(file, endLine + 1, Math.min(lastLine, endLine + LINES_BELOW)));
    }

    private List<String> lines(SourceFile file, int first, int last) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(number -> shortened(secrets.quoteLine(file, number)))
                .toList();
    }

    private static String shortened(String line) {
        return line.length() <= LONGEST_LINE ? line : line.substring(0, LONGEST_LINE) + "...";
    }
}
