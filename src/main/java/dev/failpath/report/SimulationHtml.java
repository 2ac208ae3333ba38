package dev.failpath.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.failpath.flow.Scene;
import dev.failpath.simulate.Fate;
import dev.failpath.simulate.Fault;
import dev.failpath.simulate.Run;
import dev.failpath.simulate.Simulation;
import dev.failpath.simulate.Topology;
import dev.failpath.simulate.Trial;
import dev.failpath.source.Bundled;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.terraform.Instance;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One page that needs no network. Users' text travels as JSON, and the page's script sets it only as text. */
public record SimulationHtml(Path workingFolder) implements SimulationReport {
    private static final String LAYOUT_LIBRARY = "META-INF/resources/webjars/dagre/0.8.4/dist/dagre.min.js";
    private static final List<Fate> FATES = List.of(Fate.values());
    private static final int LINES_AROUND = 12;
    private static final int LONGEST_LINE = 300;

    @Override
    public void write(Simulation simulation, Writer out) throws IOException {
        StringWriter data = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(data)) {
            writeData(new Account(simulation, workingFolder), json);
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

    private void writeData(Account account, JsonGenerator json) throws IOException {
        Topology topology = account.simulation().topology();
        json.writeStartObject();
        SimulationJson.strings("fates", FATES.stream().map(Fate::label).toList(), json);
        json.writeNumberField("firstTrouble", FATES.indexOf(Fate.SKIPPED));
        SimulationJson.strings(
                "instances",
                topology.deployment().instances().stream()
                        .map(Instance::address)
                        .toList(),
                json);
        SimulationJson.strings("notes", account.simulation().notes(), json);
        json.writeArrayFieldStart("blocks");
        for (Topology.Block block : topology.blocks()) {
            json.writeStartObject();
            json.writeStringField("path", block.path());
            numbers("instances", block.instances(), json);
            numbers("next", block.next(), json);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("scenarios");
        for (Trial trial : account.simulation().trials()) {
            writeScenario(trial, account, json);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void writeScenario(Trial trial, Account account, JsonGenerator json) throws IOException {
        Fault fault = trial.scenario().fault();
        json.writeStartObject();
        json.writeStringField(
                "step",
                fault == null ? account.faultOf(trial) : account.stepName(fault.instance(), fault.provisioner()));
        json.writeStringField(
                "command",
                fault == null || fault.command() == null ? "" : fault.command().label());
        json.writeNumberField("instance", fault == null ? -1 : fault.instance());
        json.writeStringField("verdict", trial.verdict().label());
        json.writeNumberField("blocks", trial.blocks());
        json.writeStringField("headline", account.headline(trial));
        json.writeStringField("meaning", account.meaningOf(trial));
        SimulationJson.waysOut(WayOut.of(trial, account), json);
        json.writeArrayFieldStart("runs");
        List<Run> runs = account.simulation().simulator().runs(trial.scenario());
        for (int i = 0; i < runs.size(); i++) {
            Run run = runs.get(i);
            json.writeStartObject();
            json.writeStringField("command", account.commandLine(trial.scenario(), i));
            json.writeBooleanField("fails", run.fails());
            // One digit for each instance keeps a survey of thousands of steps small.
            json.writeStringField(
                    "fates",
                    IntStream.range(0, account.simulation().topology().size())
                            .mapToObj(each -> String.valueOf(FATES.indexOf(run.fateOf(each))))
                            .collect(Collectors.joining()));
            numbers("uncleaned", run.uncleaned(), json);
            SimulationJson.strings("events", account.eventsOf(run), json);
            Run.Step failing = run.steps().stream()
                    .filter(step -> step.scene().outcome() != Scene.Outcome.FINE)
                    .findFirst()
                    .orElse(null);
            if (failing != null) {
                writeExcerpt(
                        failing.scene().command() != null
                                ? failing.scene().command().span()
                                : failing.provisioner().header(),
                        json);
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
        json.writeStringField("file", Places.relative(workingFolder, failing));
        json.writeNumberField("first", first);
        json.writeNumberField("marked", failing.line());
        SimulationJson.strings(
                "lines",
                IntStream.rangeClosed(first, last)
                        .mapToObj(file::line)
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
