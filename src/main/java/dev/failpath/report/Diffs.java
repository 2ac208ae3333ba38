package dev.failpath.report;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.failpath.check.Rewrite;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** Fixes as a unified diff, which {@code git apply} and {@code patch -p1} take. */
public final class Diffs {
    private static final int CONTEXT = 3;

    private Diffs() {}

    /** On a terminal, control characters are made visible. Elsewhere the diff must be exact. */
    public static void write(Rewrite rewrite, Path workingFolder, boolean onTerminal, Writer out) throws IOException {
        String name =
                Terminal.plain(Places.relative(workingFolder, rewrite.before().whole()));
        List<String> before = Rewrite.linesOf(rewrite.before().saved());
        List<String> lines = UnifiedDiffUtils.generateUnifiedDiff(
                "a/" + name,
                "b/" + name,
                before,
                DiffUtils.diff(before, Rewrite.linesOf(rewrite.after().saved())),
                CONTEXT);
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            // The tab marks the end of a name with blanks in it.
            String end = i < 2
                    ? (name.contains(" ") ? "\t\n" : "\n")
                    : line.startsWith("@@") ? "\n" : line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n";
            out.write(onTerminal ? Terminal.plain(line.stripTrailing()) + (end.isEmpty() ? "\n" : end) : line + end);
        }
    }
}
