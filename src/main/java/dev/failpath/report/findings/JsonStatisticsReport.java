package dev.failpath.report.findings;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.failpath.check.CheckResult;
import dev.failpath.rule.Severity;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Writes the counts of {@code --statistics} as JSON. Keys may be added, and existing keys never change. */
public record JsonStatisticsReport() implements Report {
    private static final int FORMAT_VERSION = 1;

    @Override
    public void write(CheckResult result, Writer out) throws IOException {
        Statistics statistics = Statistics.of(result);
        JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter();
        json.writeStartObject();
        json.writeNumberField("version", FORMAT_VERSION);
        rows("rule", statistics.rules(), json);
        rows("consequence", statistics.consequences(), json);
        JsonReport.summary(result.counts(), json);
        json.writeEndObject();
        json.flush();
        out.write('\n');
    }

    private static void rows(String key, List<Statistics.Row> rows, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart(key + "s");
        for (Statistics.Row row : rows) {
            json.writeStartObject();
            json.writeStringField(key, row.name());
            json.writeNumberField("count", row.findings().size());
            json.writeNumberField("errors", row.count(Severity.ERROR));
            json.writeNumberField("warnings", row.count(Severity.WARNING));
            json.writeNumberField("notes", row.count(Severity.NOTE));
            json.writeNumberField("safeFixes", row.fixes(true));
            json.writeNumberField("unsafeFixes", row.fixes(false));
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
