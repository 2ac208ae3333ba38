package dev.failpath.report;

import dev.failpath.check.CheckResult;
import dev.failpath.rule.Finding;
import dev.failpath.source.Span;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** How reports name files and places. */
public final class FileNames {
    private FileNames() {}

    /** With forward slashes on every system. */
    public static String relative(Path base, Span span) {
        String path = base.relativize(span.file().path()).toString().replace(File.separatorChar, '/');
        return path.isEmpty() ? "." : path;
    }

    /** The message, the path and the help on lines of their own, for a format with one field for them all. */
    public static String account(CheckResult.Entry entry) {
        Finding finding = entry.finding();
        List<String> lines = new ArrayList<>(List.of(finding.message() + "."));
        finding.path()
                .forEach(note ->
                        lines.add(lines.size() + ". " + note.message() + " (" + relative(entry.root(), note.span())
                                + ":" + note.span().line() + ")"));
        lines.add(finding.help());
        return lines.stream().map(Terminal::plain).collect(Collectors.joining("\n"));
    }
}
