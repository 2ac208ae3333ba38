package dev.failpath.report.simulation;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** For programs. Keys may be added, and never change. */
public record SimulationJson() implements SimulationReport {
    private static final int FORMAT_VERSION = 1;

    @Override
    public void write(SimulationView account, Writer out) throws IOException {
        JsonGenerator json = new JsonFactory().createGenerator(out);
        // A survey holds the whole state twice for every step, so it is not indented.
        if (!account.isSurvey()) {
            json.useDefaultPrettyPrinter();
        }
        json.writeStartObject();
        json.writeNumberField("version", FORMAT_VERSION);
        json.writeArrayFieldStart("scenarios");
        for (ScenarioView story : account.stories()) {
            scenario(story, json);
        }
        json.writeEndArray();
        strings("notes", account.notes(), json);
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

    private static void scenario(ScenarioView story, JsonGenerator json) throws IOException {
        json.writeStartObject();
        strings("fail", List.of(story.fault()), json);
        json.writeStringField("verdict", story.verdict());
        json.writeNumberField("blocks", story.blocks());
        json.writeArrayFieldStart("runs");
        for (ScenarioView.Chapter run : story.runs()) {
            run(run, json);
        }
        json.writeEndArray();
        waysOut(story.waysOut(), json);
        json.writeEndObject();
    }

    static void run(ScenarioView.Chapter run, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeNumberField("exit", run.fails() ? 1 : 0);
        run.details().write(json);
        strings("events", run.events(), json);
        json.writeEndObject();
    }
}
