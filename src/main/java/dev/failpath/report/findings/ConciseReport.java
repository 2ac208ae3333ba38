package dev.failpath.report.findings;

import dev.failpath.check.CheckResult;
import dev.failpath.report.FileNames;
import dev.failpath.report.Terminal;
import dev.failpath.rule.Finding;
import dev.failpath.source.Span;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;

/** Writes one line for each finding and nothing else, as compilers do, for grep and for editors. */
public record ConciseReport(Path workingFolder, boolean coloured) implements Report {
    @Override
    public void write(CheckResult result, Writer out) throws IOException {
        for (CheckResult.Entry entry : result.entries()) {
            Finding finding = entry.finding();
            out.write(placeOf(finding.span()) + ": "
                    + Terminal.paint(
                            coloured,
                            TextReport.colourOf(finding.severity()),
                            finding.severity().label() + "[" + finding.rule() + "]")
                    + " " + Terminal.printable(finding.message()) + "\n");
        }
    }

    /** Returns {@code file:line:column}. GitHub's runner would obey a line that starts with {@code ::}. */
    private String placeOf(Span span) {
        String file = Terminal.printable(FileNames.relative(workingFolder, span));
        return (file.strip().startsWith("::") ? "./" : "") + file + ":" + span.line() + ":" + span.column();
    }
}
