package dev.failpath.report.simulation;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import dev.failpath.report.FileNames;
import dev.failpath.report.Terminal;
import dev.failpath.secret.Secrets;
import dev.failpath.simulate.GraphNode;
import dev.failpath.source.Bundled;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a simulation as one HTML page that needs no network. The user's text is embedded as JSON, and the page's
 * script only ever sets it as text, so it cannot inject markup.
 */
public record SimulationHtml(Path workingFolder, Secrets secrets) implements SimulationReport {
    private static final String LAYOUT_LIBRARY = "META-INF/resources/webjars/dagre/0.8.4/dist/dagre.min.js";
    private static final int LINES_AROUND = 12;
    private static final int LONGEST_LINE = 300;

    @Override
    public void write(SimulationView view, Writer out) throws IOException {

        String[] page = Bundled.read("page/simulation.html").split("<!-- (style|scripts) -->", -1);
        out.write(page[0] + "<style>\n" + Bundled.read("page/simulation.css") + "</style>" + page[1]);
        out.write("<script type=\"application/json\" id=\"data\">");
        JsonGenerator json = new JsonFactory().createGenerator(out).setCharacterEscapes(new ScriptEscapes());
        writeData(view, json);
        json.flush();
        out.write("</script>\n");
        out.write("<script>/* dagre, MIT licence, (c) Chris Pettitt */\n" + Bundled.read(LAYOUT_LIBRARY)
                + "\n</script>\n");
        out.write("<script>\n" + Bundled.read("page/graph.js") + Bundled.read("page/simulation.js") + "</script>"
                + page[2]);
    }

    private void writeData(SimulationView view, JsonGenerator json) throws IOException {
        List<SimulationView.Outcome> outcomes = view.outcomes();
        List<String> names = view.names();
        json.writeStartObject();
        json.writeStringField("noun", view.noun());
        SimulationJson.strings(
                "outcomes", outcomes.stream().map(SimulationView.Outcome::label).toList(), json);
        json.writeNumberField(
                "firstProblem",
                outcomes.stream().filter(outcome -> !outcome.isProblem()).count());
        SimulationJson.strings("instances", names, json);
        SimulationJson.strings("notes", view.notes(), json);
        Optional<StateSummaryView> state = view.priorState();
        if (state.isPresent()) {
            json.writeObjectFieldStart("priorState");
            SimulationJson.strings("sentences", state.get().sentences(), json);
            SimulationJson.waysOut(state.get().waysOut(), json);
            json.writeEndObject();
        }
        json.writeArrayFieldStart("blocks");
        for (GraphNode node : view.nodes()) {
            json.writeStartObject();
            json.writeStringField("path", node.path());
            numbers("instances", node.instances(), json);
            numbers("next", node.next(), json);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("scenarios");

        for (ScenarioView scenario : view.scenarios()) {
            writeScenario(scenario, names.size(), json);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void writeScenario(ScenarioView scenario, int size, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("step", scenario.step() + scenario.phaseLabel());
        json.writeStringField("command", scenario.command());
        json.writeNumberField("instance", scenario.faultIndex());
        json.writeStringField("verdict", scenario.verdict());
        json.writeStringField("reach", scenario.reach());
        json.writeStringField("headline", scenario.headline());
        json.writeStringField("meaning", scenario.meaning());
        SimulationJson.waysOut(scenario.waysOut(), json);
        json.writeArrayFieldStart("runs");
        for (ScenarioView.RunView run : scenario.runs()) {
            json.writeStartObject();
            json.writeStringField("command", run.title());
            json.writeBooleanField("fails", run.fails());
            // One digit of base 36 for each instance keeps a survey of thousands of steps small.
            json.writeStringField(
                    "outcomes",
                    IntStream.range(0, size)
                            .map(run.outcomes())
                            .mapToObj(outcome -> Integer.toString(outcome, Character.MAX_RADIX))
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
                        .map(line -> Terminal.printable(line.substring(0, Math.min(line.length(), LONGEST_LINE))))
                        .toList(),
                json);
        json.writeEndObject();
    }

    private static void numbers(String key, List<Integer> values, JsonGenerator json) throws IOException {
        json.writeFieldName(key);
        json.writeArray(values.stream().mapToInt(Integer::intValue).toArray(), 0, values.size());
    }

    /** Escapes {@code <} too, so that no text can close the element that holds the data. */
    private static final class ScriptEscapes extends CharacterEscapes {
        private static final long serialVersionUID = 1L;

        @Override
        public int[] getEscapeCodesForAscii() {
            int[] codes = standardAsciiEscapesForJSON();
            codes['<'] = ESCAPE_STANDARD;
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            return null;
        }
    }
}
