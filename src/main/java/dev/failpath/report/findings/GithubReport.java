package dev.failpath.report.findings;

import dev.failpath.check.CheckResult;
import dev.failpath.report.FileNames;
import dev.failpath.report.Terminal;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Span;
import java.io.IOException;
import java.io.Writer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Annotations for GitHub Actions. A step shows only ten of each level, so the worst come first, and the total last. */
public record GithubReport() implements Report {
    @Override
    public void write(CheckResult result, Writer out) throws IOException {
        for (CheckResult.Entry entry : result.worstFirst()) {
            Finding finding = entry.finding();
            Span span = finding.span();
            String columns =
                    span.line() == span.endLine() ? ",col=" + span.column() + ",endColumn=" + span.endColumn() : "";
            out.write("::"
                    + (finding.severity() == Severity.NOTE
                            ? "notice"
                            : finding.severity().label())
                    + " file=" + property(FileNames.relative(entry.root(), span)) + ",line=" + span.line() + ",endLine="
                    + span.endLine() + columns
                    + ",title=" + property("failpath " + finding.rule()) + "::" + message(FindingText.of(entry))
                    + "\n");
        }
        out.write(Summary.of(result, false) + "\n");
    }

    private static String message(String text) {
        return Stream.of(text.replace("%", "%25").replace("\r", "%0D").split("\n", -1))
                .map(Terminal::printable)
                .collect(Collectors.joining("%0A"));
    }

    private static String property(String text) {
        return message(text).replace(":", "%3A").replace(",", "%2C");
    }
}
