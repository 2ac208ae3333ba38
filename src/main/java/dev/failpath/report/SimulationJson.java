package dev.failpath.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.failpath.simulate.Run;
import dev.failpath.simulate.Simulation;
import dev.failpath.simulate.Trial;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** For programs. Keys may be added, and never change. */
public record SimulationJson(Path workingFolder) implements SimulationReport {
    private static final int FORMAT_VERSION = 1;

    @Override
    public void write(Simulation simulation, Writer out) throws IOException {
        Account account = new Account(simulation, workingFolder);
        JsonGenerator json = new JsonFactory().createGenerator(out);
        // A survey holds the whole state twice for every step, so it is not indented.
        if (simulation.asked() != null) {
            json.useDefaultPrettyPrinter();
        }
        json.writeStartObject();
        json.writeNumberField("version", FORMAT_VERSION);
        json.writeArrayFieldStart("scenarios");
        for (Trial trial : simulation.trials()) {
            scenario(trial, account, json);
        }
        json.writeEndArray();
        strings("notes", simulation.notes(), json);
        json.writeEndObject();
        json.flush();
        out.write('\n');
    }

    static void strings(String key, List<String> values, JsonGenerator json) throws IOException {
        json.writeFieldName(key);
        json.writeArray(values.toArray(String[]::new), 0, values.size());
    }

    static void waysOut(List<WayOut> ways, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("waysOut");
        for (WayOut way : ways) {
            json.writeStartObject();
            json.writeStringField("command", way.command());
            json.writeStringField("cost", way.cost());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void scenario(Trial trial, Account account, JsonGenerator json) throws IOException {
        json.writeStartObject();
        strings("fail", List.of(account.faultOf(trial)), json);
        json.writeStringField("verdict", trial.verdict().label());
        json.writeNumberField("blocks", trial.blocks());
        json.writeArrayFieldStart("runs");
        for (Run run : account.simulation().simulator().runs(trial.scenario())) {
            run(run, account, json);
        }
        json.writeEndArray();
        waysOut(WayOut.of(trial, account), json);
        json.writeEndObject();
    }

    private static void run(Run run, Account account, JsonGenerator json) throws IOException {
        int size = account.simulation().topology().size();
        json.writeStartObject();
        json.writeStringField("operation", run.operation().label());
        json.writeNumberField("exit", run.fails() ? 1 : 0);
        json.writeArrayFieldStart("provisioners");
        for (Run.Step step : run.steps()) {
            json.writeStartObject();
            json.writeStringField("address", account.addressOf(step.instance()));
            json.writeNumberField("index", step.provisioner().index());
            json.writeStringField(
                    "result",
                    step.isIgnored() ? "ignored" : step.scene().outcome().fails() ? "failed" : "ok");
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeObjectFieldStart("state");
        for (int i = 0; i < size; i++) {
            if (run.state().isPresent(i)) {
                json.writeStringField(account.addressOf(i), run.state().isTainted(i) ? "tainted" : "present");
            }
        }
        json.writeEndObject();
        json.writeObjectFieldStart("deposed");
        for (int i = 0; i < size; i++) {
            if (run.state().deposed(i) > 0) {
                json.writeNumberField(account.addressOf(i), run.state().deposed(i));
            }
        }
        json.writeEndObject();
        strings("events", account.eventsOf(run), json);
        json.writeEndObject();
    }
}
