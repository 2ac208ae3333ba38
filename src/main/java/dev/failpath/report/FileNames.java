package dev.failpath.report;

import dev.failpath.check.CheckResult;
import dev.failpath.rule.Finding;
import dev.failpath.source.Span;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Writes file names and places as reports show them. */
public final class FileNames {
    private FileNames() {}

    /** Returns the path of the span's file from {@code base}, with forward slashes on every system. */
    public static String relative(Path base, Span span) {
        String path = base.relativize(span.file().path()).toString().replace(File.separatorChar, '/');
        return path.isEmpty() ? "." : path;
    }

    /**
     * Returns the message, the failure path and the help on lines of their own, for a format that has one field for
     * them all.
     */
    public static String fullText(CheckResult.Entry entry) {
        Finding finding = entry.finding();
        List<String> lines = new ArrayList<>(List.of(finding.message() + "."));
        finding.path()
                .forEach(note ->
                        lines.add(lines.size() + ". " + note.message() + " (" + relative(entry.root(), note.span())
                                + ":" + note.span().line() + ")"));
        lines.add(finding.help());
        return lines.stream().map(Terminal::printable).collect(Collectors.joining("\n"));
    }
}
