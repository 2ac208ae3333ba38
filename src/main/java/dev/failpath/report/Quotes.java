package dev.failpath.report;

import dev.failpath.rule.Finding;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.terraform.Engine;
import dev.failpath.terraform.Secrets;
import java.util.HashMap;
import java.util.Map;

/** The files that one report quotes, each without its secrets. */
final class Quotes {
    private final Map<SourceFile, SourceFile> shown = new HashMap<>();

    SourceFile of(SourceFile file) {
        return shown.computeIfAbsent(file, Secrets::hiddenIn);
    }

    /** Its first line. A command that could be read from a variable file is no secret, and is left legible. */
    String lineOf(Finding finding) {
        Span span = finding.span();
        String line = of(span.file()).line(span.line());
        if (!Engine.isVariableFile(span.file().path()) || finding.provisioners().isEmpty()) {
            return line;
        }
        int end = Math.min(line.length(), span.column() - 1 + span.length());
        int start = Math.min(end, span.column() - 1);
        return line.substring(0, start) + span.file().line(span.line()).substring(start, end) + line.substring(end);
    }
}
