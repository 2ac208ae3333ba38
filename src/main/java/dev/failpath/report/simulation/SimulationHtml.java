package dev.failpath.report.simulation;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.failpath.report.FileNames;
import dev.failpath.report.Terminal;
import dev.failpath.secret.Secrets;
import dev.failpath.simulate.terraform.Topology;
import dev.failpath.source.Bundled;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One page that needs no network. Users' text travels as JSON, and the page's script sets it only as text. */
public record SimulationHtml(Path workingFolder, Secrets secrets) implements SimulationReport {
    private static final String LAYOUT_LIBRARY = "META-INF/resources/webjars/dagre/0.8.4/dist/dagre.min.js";
    private static final int LINES_AROUND = 12;
    private static final int LONGEST_LINE = 300;

    @Override
    public void write(SimulationView account, Writer out) throws IOException {
        StringWriter data = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(data)) {
            writeData(account, json);
        }
        String[] page = Bundled.read("page/simulation.html").split("<!-- (style|scripts) -->", -1);
        out.write(page[0] + "<style>\n" + Bundled.read("page/simulation.css") + "</style>" + page[1]);
        out.write("<script type=\"application/json\" id=\"data\">"
                + data.toString().replace("<", "\\u003c") + "</script>\n");
        out.write("<script>/* dagre, MIT licence, (c) Chris Pettitt */\n" + Bundled.read(LAYOUT_LIBRARY)
                + "\n</script>\n");
        out.write("<script>\n" + Bundled.read("page/graph.js") + Bundled.read("page/simulation.js") + "</script>"
                + page[2]);
    }

    private void writeData(SimulationView account, JsonGenerator json) throws IOException {
        List<SimulationView.Mark> marks = account.marks();
        List<String> names = account.names();
        json.writeStartObject();
        json.writeStringField("noun", account.noun());
        SimulationJson.strings(
                "fates", marks.stream().map(SimulationView.Mark::label).toList(), json);
        json.writeNumberField(
                "firstTrouble", marks.stream().filter(mark -> !mark.isTrouble()).count());
        SimulationJson.strings("instances", names, json);
        SimulationJson.strings("notes", account.notes(), json);
        json.writeArrayFieldStart("blocks");
        for (Topology.Block block : account.nodes()) {
            json.writeStartObject();
            json.writeStringField("path", block.path());
            numbers("instances", block.instances(), json);
            numbers("next", block.next(), json);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("scenarios");

        for (ScenarioView story : account.stories()) {
            writeScenario(story, names.size(), json);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void writeScenario(ScenarioView story, int size, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("step", story.step());
        json.writeStringField("command", story.command());
        json.writeNumberField("instance", story.place());
        json.writeStringField("verdict", story.verdict());
        json.writeNumberField("blocks", story.blocks());
        json.writeStringField("headline", story.headline());
        json.writeStringField("meaning", story.meaning());
        SimulationJson.waysOut(story.waysOut(), json);
        json.writeArrayFieldStart("runs");
        for (ScenarioView.Chapter run : story.runs()) {
            json.writeStartObject();
            json.writeStringField("command", run.title());
            json.writeBooleanField("fails", run.fails());
            // One digit for each instance keeps a survey of thousands of steps small.
            json.writeStringField(
                    "fates",
                    IntStream.range(0, size)
                            .map(run.marks())
                            .mapToObj(String::valueOf)
                            .collect(Collectors.joining()));
            numbers("uncleaned", run.uncleaned(), json);
            SimulationJson.strings("events", run.events(), json);
            if (run.failing() != null) {
                writeExcerpt(run.failing(), json);
            }
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void writeExcerpt(Span failing, JsonGenerator json) throws IOException {
        SourceFile file = failing.file();
        int first = Math.max(1, failing.line() - LINES_AROUND / 2);
        int last = Math.min(file.lineOf(Math.max(0, file.text().length() - 1)), failing.line() + LINES_AROUND);
        json.writeObjectFieldStart("excerpt");
        json.writeStringField("file", FileNames.relative(workingFolder, failing));
        json.writeNumberField("first", first);
        json.writeNumberField("marked", failing.line());
        SimulationJson.strings(
                "lines",
                IntStream.rangeClosed(first, last)
                        .mapToObj(number -> secrets.quoteLine(file, number))
                        .map(line -> Terminal.plain(line.substring(0, Math.min(line.length(), LONGEST_LINE))))
                        .toList(),
                json);
        json.writeEndObject();
    }

    private static void numbers(String key, List<Integer> values, JsonGenerator json) throws IOException {
        json.writeFieldName(key);
        json.writeArray(values.stream().mapToInt(Integer::intValue).toArray(), 0, values.size());
    }
}
