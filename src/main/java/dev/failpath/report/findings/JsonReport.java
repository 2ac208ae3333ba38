package dev.failpath.report.findings;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.failpath.check.CheckResult;
import dev.failpath.host.HostDeclaration;
import dev.failpath.host.HostKind;
import dev.failpath.project.options.Environment;
import dev.failpath.report.FileNames;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes findings as JSON, for programs. Keys may be added, and existing keys never change. */
public record JsonReport(Path workingFolder) implements Report {
    private static final int FORMAT_VERSION = 1;

    @Override
    public void write(CheckResult result, Writer out) throws IOException {
        JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter();
        json.writeStartObject();
        json.writeNumberField("version", FORMAT_VERSION);
        json.writeArrayFieldStart("findings");
        for (CheckResult.Entry entry : result.entries()) {
            finding(entry, json);
        }
        json.writeEndArray();
        summary(result.counts(), json);
        json.writeEndObject();
        json.flush();
        out.write('\n');
    }

    static void summary(CheckResult.Counts counts, JsonGenerator json) throws IOException {
        json.writeObjectFieldStart("summary");
        json.writeNumberField("files", counts.files());
        json.writeNumberField("provisioners", counts.provisioners().all());
        json.writeNumberField("unread", counts.provisioners().unread());
        json.writeNumberField("scripts", counts.scripts().all());
        json.writeNumberField("unreadScripts", counts.scripts().unread());
        json.writeNumberField("pipelines", counts.pipelines());
        json.writeNumberField("baselined", counts.baselined());
        json.writeNumberField("mended", counts.staleEntries());
        if (counts.inRevision() > 0) {
            json.writeNumberField("inRevision", counts.inRevision());
        }
        json.writeNumberField("unreadModules", counts.unreadModules());
        json.writeEndObject();
    }

    private void finding(CheckResult.Entry entry, JsonGenerator json) throws IOException {
        Finding finding = entry.finding();
        json.writeStartObject();
        json.writeStringField("rule", finding.rule());
        json.writeStringField("severity", finding.severity().label());
        if (finding.consequence() != null) {
            json.writeStringField("consequence", finding.consequence().label());
        }
        json.writeStringField("message", finding.message());
        json.writeStringField("help", finding.help());
        place(finding.span(), json);
        json.writeNumberField("column", finding.span().column());
        json.writeNumberField("endLine", finding.span().endLine());
        json.writeNumberField("endColumn", finding.span().endColumn());
        Map<Boolean, List<HostDeclaration>> hosts = finding.hosts().stream()
                .collect(Collectors.partitioningBy(host -> host.hostKind() == HostKind.PROVISIONER));
        hosts("provisioners", hosts.getOrDefault(true, List.of()), json);
        hosts("scripts", hosts.getOrDefault(false, List.of()), json);
        if (!finding.environments().isEmpty()) {
            environments(finding.environments(), json);
        }
        notes("path", finding.path(), json);
        notes("related", finding.related(), json);
        json.writeStringField("fingerprint", entry.fingerprint());
        Fix fix = finding.fix();
        if (fix != null) {
            json.writeObjectFieldStart("fix");
            json.writeStringField("title", fix.title());
            json.writeBooleanField("safe", fix.isSafe());
            json.writeStringField("risk", fix.risk());
            json.writeEndObject();
        }
        json.writeEndObject();
    }

    private void hosts(String key, List<HostDeclaration> hosts, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart(key);
        for (HostDeclaration host : hosts) {
            json.writeStartObject();
            if (host.hostKind() != HostKind.PROVISIONER) {
                json.writeStringField("kind", host.hostKind().label());
            }
            json.writeStringField("address", host.address());
            json.writeNumberField("index", host.index());
            place(host.header(), json);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void environments(List<Environment> environments, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("environments");
        for (Environment environment : environments) {
            json.writeStartObject();
            json.writeStringField("name", environment.name());
            json.writeStringField("root", environment.root());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void notes(String key, List<Note> notes, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart(key);
        for (Note note : notes) {
            json.writeStartObject();
            place(note.span(), json);
            json.writeStringField("message", note.message());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void place(Span span, JsonGenerator json) throws IOException {
        json.writeStringField("file", FileNames.relative(workingFolder, span));
        json.writeNumberField("line", span.line());
    }
}
