package dev.failpath.report.findings;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.failpath.check.CheckResult;
import dev.failpath.report.FileNames;
import dev.failpath.report.Terminal;
import dev.failpath.rule.Finding;
import java.io.IOException;
import java.io.Writer;

/** GitLab's Code Quality report. */
public record GitlabReport() implements Report {
    @Override
    public void write(CheckResult result, Writer out) throws IOException {
        JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter();
        json.writeStartArray();
        for (CheckResult.Entry entry : result.entries()) {
            Finding finding = entry.finding();
            json.writeStartObject();
            json.writeStringField("description", Terminal.printable(FindingText.inOneLine(finding)));
            json.writeStringField("check_name", finding.rule());
            json.writeStringField("fingerprint", entry.fingerprint());
            json.writeStringField(
                    "severity",
                    switch (finding.severity()) {
                        case ERROR -> "critical";
                        case WARNING -> "major";
                        case NOTE -> "info";
                    });
            json.writeObjectFieldStart("location");
            json.writeStringField("path", FileNames.relative(entry.root(), finding.span()));
            json.writeObjectFieldStart("lines");
            json.writeNumberField("begin", finding.span().line());
            json.writeNumberField("end", finding.span().endLine());
            json.writeEndObject();
            json.writeEndObject();
            json.writeEndObject();
        }
        json.writeEndArray();
        json.flush();
        out.write('\n');
    }
}
