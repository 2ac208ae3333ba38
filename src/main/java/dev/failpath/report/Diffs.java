package dev.failpath.report;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.failpath.check.Rewrite;
import dev.failpath.terraform.Secrets;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fixes as a unified diff, which {@code git apply} and {@code patch -p1} take. */
public final class Diffs {
    private static final int CONTEXT = 3;

    private Diffs() {}

    /** Exact, but for a line with a secret, a control character or a command to a CI runner. */
    public static void write(Rewrite rewrite, Path workingFolder, Writer out) throws IOException {
        String name =
                Terminal.plain(Places.relative(workingFolder, rewrite.before().whole()));
        List<String> before = Rewrite.linesOf(Secrets.hiddenIn(rewrite.before()).saved());
        List<String> lines = UnifiedDiffUtils.generateUnifiedDiff(
                "a/" + name,
                "b/" + name,
                before,
                DiffUtils.diff(
                        before,
                        Rewrite.linesOf(Secrets.hiddenIn(rewrite.after()).saved())),
                CONTEXT);
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            // The tab marks the end of a name with blanks in it.
            String end = i < 2
                    ? (name.contains(" ") ? "\t\n" : "\n")
                    : line.startsWith("@@") ? "\n" : line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n";
            out.write(harmless(line) + end);
        }
    }

    private static String harmless(String line) {
        int end = line.length() - (line.endsWith("\r\n") ? 2 : line.endsWith("\n") ? 1 : 0);
        String text = Stream.of(line.substring(0, end).split("\t", -1))
                .map(Terminal::plain)
                .collect(Collectors.joining("\t"));
        // GitHub's runner skips the blank that starts a line of context.
        return (text.stripLeading().startsWith("::") ? text.replaceFirst("::", ":\u200B:") : text)
                + line.substring(end);
    }
}
