package dev.failpath.report.simulation;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;

/** Writes a simulation as JSON. Programs read it, so keys may be added but never changed. */
public record SimulationJson() implements SimulationReport {
    private static final int FORMAT_VERSION = 1;

    @Override
    public void write(SimulationView view, Writer out) throws IOException {
        JsonGenerator json = new JsonFactory().createGenerator(out);
        // A survey holds the whole state twice for every step, so it is not indented. Each scenario is written as soon
        // as its runs are worked out, and they are not kept.
        if (!view.isSurvey()) {
            json.useDefaultPrettyPrinter();
        }
        json.writeStartObject();
        json.writeNumberField("version", FORMAT_VERSION);
        Optional<StateSummaryView> state = view.priorState();
        if (state.isPresent()) {
            state.get().write(json);
        }
        json.writeArrayFieldStart("scenarios");
        for (ScenarioView scenario : view.scenarios()) {
            scenario(scenario, json);
        }
        json.writeEndArray();
        json.writeNumberField("omitted", view.omitted());
        strings("notes", view.notes(), json);
        json.writeEndObject();
        json.flush();
        out.write('\n');
    }

    static void strings(String key, List<String> values, JsonGenerator json) throws IOException {
        json.writeFieldName(key);
        json.writeArray(values.toArray(String[]::new), 0, values.size());
    }

    static void waysOut(List<ScenarioView.WayOut> ways, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("waysOut");
        for (ScenarioView.WayOut way : ways) {
            json.writeStartObject();
            json.writeStringField("command", way.command());
            json.writeStringField("cost", way.cost());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void scenario(ScenarioView scenario, JsonGenerator json) throws IOException {
        json.writeStartObject();
        strings("fail", List.of(scenario.fault()), json);
        json.writeStringField("verdict", scenario.verdict());
        json.writeBooleanField("cleanup", scenario.isCleanup());
        json.writeNumberField("blocks", scenario.blocks());
        json.writeNumberField("builtOn", scenario.builtOn());
        json.writeArrayFieldStart("runs");
        for (ScenarioView.RunView run : scenario.runs()) {
            run(run, json);
        }
        json.writeEndArray();
        waysOut(scenario.waysOut(), json);
        json.writeEndObject();
    }

    static void run(ScenarioView.RunView run, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeNumberField("exit", run.fails() ? 1 : 0);
        run.details().write(json);
        strings("events", run.events(), json);
        json.writeEndObject();
    }
}
