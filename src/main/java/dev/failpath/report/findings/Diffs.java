package dev.failpath.report.findings;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Chunk;
import dev.failpath.check.fix.Rewrite;
import dev.failpath.report.FileNames;
import dev.failpath.report.Terminal;
import dev.failpath.secret.Secrets;
import dev.failpath.source.SourceFile;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fixes as a unified diff, which {@code git apply} and {@code patch -p1} take. */
public final class Diffs {
    private static final int CONTEXT = 3;

    private Diffs() {}

    /**
     * Writes the diff of one file. A line of context that holds a secret is left out, with the context beyond it. A
     * changed line that holds one is masked. Returns false if a line was masked, so that the diff no longer applies.
     */
    public static boolean write(Rewrite rewrite, Secrets secrets, Path workingFolder, Writer out) throws IOException {
        String name = Terminal.printable(
                FileNames.relative(workingFolder, rewrite.before().whole()));
        // The tab marks the end of a name with blanks in it.
        String end = name.contains(" ") ? "\t\n" : "\n";
        out.write("--- a/" + name + end + "+++ b/" + name + end);
        Side before = new Side(rewrite.before(), secrets);
        Side after = new Side(rewrite.after(), secrets);
        boolean isExact = true;
        for (List<AbstractDelta<String>> hunk :
                hunksOf(DiffUtils.diff(before.lines(), after.lines()).getDeltas(), before)) {
            isExact &= writeHunk(hunk, before, after, out);
        }
        return isExact;
    }

    /** A file as lines, which are counted from 0 and keep their line ends. */
    private record Side(SourceFile file, List<String> lines, Secrets secrets) {
        Side(SourceFile file, Secrets secrets) {
            this(file, Rewrite.linesOf(file.textOnDisk()), secrets);
        }

        boolean isContext(int line) {
            return line >= 0 && line < lines.size() && !hasSecret(line);
        }

        boolean hasSecret(int line) {
            return secrets.occurIn(file.lineSpan(line + 1));
        }

        String quote(int line) {
            return hasSecret(line)
                    ? lines.get(line).replace(file.line(line + 1), secrets.quoteLine(file, line + 1))
                    : lines.get(line);
        }

        /** Counts the lines of context that can be shown from a line on, in one direction. */
        int context(int from, int direction) {
            int count = 0;
            while (count < CONTEXT && isContext(from + count * direction)) {
                count++;
            }
            return count;
        }
    }

    /** Changes share a hunk if their contexts meet. */
    private static List<List<AbstractDelta<String>>> hunksOf(List<AbstractDelta<String>> deltas, Side before) {
        List<List<AbstractDelta<String>>> hunks = new ArrayList<>();
        int reached = -1;
        for (AbstractDelta<String> delta : deltas) {
            int start = delta.getSource().getPosition();
            if (start - before.context(start - 1, -1) > reached) {
                hunks.add(new ArrayList<>());
            }
            hunks.get(hunks.size() - 1).add(delta);
            reached = endOf(delta.getSource()) + before.context(endOf(delta.getSource()), 1);
        }
        return hunks;
    }

    private static boolean writeHunk(List<AbstractDelta<String>> hunk, Side before, Side after, Writer out)
            throws IOException {
        AbstractDelta<String> first = hunk.get(0);
        AbstractDelta<String> last = hunk.get(hunk.size() - 1);
        int lead = before.context(first.getSource().getPosition() - 1, -1);
        int trail = before.context(endOf(last.getSource()), 1);
        out.write("@@ -" + range(first.getSource().getPosition() - lead, endOf(last.getSource()) + trail) + " +"
                + range(first.getTarget().getPosition() - lead, endOf(last.getTarget()) + trail) + " @@\n");
        boolean isExact = true;
        int line = first.getSource().getPosition() - lead;
        for (AbstractDelta<String> delta : hunk) {
            isExact &= writeLines(" ", before, line, delta.getSource().getPosition(), out);
            line = endOf(delta.getSource());
            isExact &= writeLines("-", before, delta.getSource().getPosition(), line, out);
            isExact &= writeLines("+", after, delta.getTarget().getPosition(), endOf(delta.getTarget()), out);
        }
        isExact &= writeLines(" ", before, line, line + trail, out);
        return isExact;
    }

    private static boolean writeLines(String mark, Side side, int from, int to, Writer out) throws IOException {
        for (int i = from; i < to; i++) {
            String line = side.quote(i);
            out.write(harmless(mark + line) + (line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n"));
        }
        return IntStream.range(from, to).noneMatch(side::hasSecret);
    }

    /** Writes a hunk's range. An empty range is numbered by the line before it. */
    private static String range(int from, int to) {
        return (to > from ? from + 1 : from) + "," + (to - from);
    }

    private static int endOf(Chunk<String> chunk) {
        return chunk.getPosition() + chunk.size();
    }

    private static String harmless(String line) {
        int end = line.length() - (line.endsWith("\r\n") ? 2 : line.endsWith("\n") ? 1 : 0);
        String text = Stream.of(line.substring(0, end).split("\t", -1))
                .map(Terminal::printable)
                .collect(Collectors.joining("\t"));
        // GitHub's runner would read a context line that starts with `::` as a workflow command, despite its leading
        // blank.
        return (text.stripLeading().startsWith("::") ? text.replaceFirst("::", ":\u200B:") : text)
                + line.substring(end);
    }
}
