package dev.failpath.report.simulation;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.failpath.report.Terminal;
import dev.failpath.simulate.GraphNode;
import dev.failpath.simulate.RunMarks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the JSON that {@code page/model.js} reads. A survey has a scenario for every step, so a scenario holds only what
 * sets it apart. Its outcomes are a difference, its sets are ranges, and its texts and excerpts are indexes into tables
 * that follow the scenarios.
 */
final class PageData {
    private final SimulationView view;
    private final PageExcerpts source;
    private final JsonGenerator json;
    private final List<String> names;
    private final SimulationView.PlannedRun planned;
    private final int[] plannedOutcomes;
    private final Map<String, Integer> texts = new LinkedHashMap<>();
    private final Map<ScenarioView.FailingCode, Integer> excerpts = new LinkedHashMap<>();

    PageData(SimulationView view, PageExcerpts source, JsonGenerator json) {
        this.view = view;
        this.source = source;
        this.json = json;
        this.names = view.names();
        this.planned = view.plannedRun();
        this.plannedOutcomes = outcomesOf(planned.outcomes());
    }

    void write() throws IOException {
        json.writeStartObject();
        text("stack", view.stackName());
        text("noun", view.noun());
        json.writeBooleanField("isSurvey", view.isSurvey());
        texts("names", names);
        texts("notes", view.notes());
        objects("outcomes", view.outcomes(), outcome -> {
            text("label", outcome.label());
            json.writeBooleanField("isProblem", outcome.isProblem());
        });
        objects("nodes", view.nodes(), this::writeNode);
        writePlannedRun();
        Optional<StateSummaryView> state = view.priorState();
        if (state.isPresent()) {
            json.writeObjectFieldStart("priorState");
            texts("sentences", state.get().sentences());
            writeWaysOut(state.get().waysOut());
            json.writeEndObject();
        }
        objects("scenarios", view.scenarios(), this::writeScenario);
        objects("excerpts", excerpts.keySet(), this::writeExcerpt);
        SimulationJson.strings("texts", texts.keySet().stream().toList(), json);
        json.writeEndObject();
    }

    private void writeNode(GraphNode node) throws IOException {
        SimulationView.NodeLabel label = view.labelOf(node);
        text("path", node.path());
        texts("groups", label.groups());
        text("type", label.type());
        text("name", label.name());
        ranges("instances", node.instances());
        numbers("next", node.next());
    }

    private void writePlannedRun() throws IOException {
        json.writeObjectFieldStart("planned");
        text("title", planned.title());
        json.writeBooleanField("fails", planned.fails());
        writeDifference(plannedOutcomes, new int[names.size()]);
        writeMarks(planned.marks());
        texts("events", planned.events());
        texts(
                "steps",
                planned.steps().stream()
                        .map(step -> step.name() + (step.isCleanup() ? SimulationView.CLEANUP_LABEL : ""))
                        .toList());
        json.writeEndObject();
    }

    private void writeScenario(ScenarioView scenario) throws IOException {
        text("fault", scenario.fault());
        text("step", scenario.step());
        json.writeBooleanField("isCleanup", scenario.isCleanup());
        json.writeNumberField("instance", scenario.faultIndex());
        text("verdict", scenario.verdict());
        text("severity", scenario.severity().name().toLowerCase(Locale.ROOT));
        text("reach", scenario.blocks() + scenario.builtOn() > 0 ? scenario.reach() : "");
        text("summary", scenario.summary().stream().findFirst().orElseGet(scenario::meaning));
        text("headline", scenario.headline());
        text("meaning", scenario.meaning());
        writeWaysOut(scenario.waysOut());
        objects("runs", scenario.runs(), this::writeRun);
    }

    /** Writes each way out as two texts: its command, and its cost. */
    private void writeWaysOut(List<ScenarioView.WayOut> ways) throws IOException {
        texts(
                "waysOut",
                ways.stream()
                        .flatMap(way -> Stream.of(way.command(), way.cost()))
                        .toList());
    }

    private void writeRun(ScenarioView.RunView run) throws IOException {
        text("title", run.title());
        json.writeBooleanField("fails", run.fails());
        // A failing run is mostly like the planned one, and the run after it leaves most objects alone.
        int[] outcomes = outcomesOf(run.outcomes());
        int[] untouched = new int[outcomes.length];
        boolean isFromPlanned = changes(outcomes, plannedOutcomes).count()
                < changes(outcomes, untouched).count();
        json.writeBooleanField("isFromPlanned", isFromPlanned);
        writeDifference(outcomes, isFromPlanned ? plannedOutcomes : untouched);
        writeMarks(run.marks().get());
        texts("events", run.events());
        if (run.failing() != null) {
            json.writeNumberField("excerpt", indexIn(excerpts, run.failing()));
        }
    }

    private int[] outcomesOf(IntUnaryOperator outcomeOfName) {
        return IntStream.range(0, names.size()).map(outcomeOfName).toArray();
    }

    private static IntStream changes(int[] outcomes, int[] base) {
        return IntStream.range(0, outcomes.length).filter(name -> outcomes[name] != base[name]);
    }

    private void writeDifference(int[] outcomes, int[] base) throws IOException {
        Map<Integer, List<Integer>> byOutcome = changes(outcomes, base)
                .boxed()
                .collect(Collectors.groupingBy(name -> outcomes[name], TreeMap::new, Collectors.toList()));
        json.writeObjectFieldStart("changes");
        for (Map.Entry<Integer, List<Integer>> changed : byOutcome.entrySet()) {
            ranges(changed.getKey().toString(), changed.getValue());
        }
        json.writeEndObject();
    }

    private void writeMarks(RunMarks marks) throws IOException {
        json.writeObjectFieldStart("marks");
        for (Map.Entry<RunMarks.Mark, List<Integer>> marked : marks.marks().entrySet()) {
            ranges(marked.getKey().name(), marked.getValue());
        }
        json.writeEndObject();
        if (!marks.failurePath().isEmpty()) {
            numbers("failurePath", marks.failurePath());
        }
    }

    private void writeExcerpt(ScenarioView.FailingCode failing) throws IOException {
        PageExcerpts.Excerpt excerpt = source.of(failing.span());
        json.writeBooleanField("isCommand", failing.isCommand());
        text("file", excerpt.file());
        json.writeNumberField("line", excerpt.line());
        texts("above", excerpt.above());
        text("before", excerpt.before());
        texts("code", excerpt.code());
        text("after", excerpt.after());
        texts("below", excerpt.below());
    }

    private interface Fields<T> {
        void write(T value) throws IOException;
    }

    private <T> void objects(String key, Collection<? extends T> values, Fields<T> fields) throws IOException {
        json.writeArrayFieldStart(key);
        for (T value : values) {
            json.writeStartObject();
            fields.write(value);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void text(String key, String text) throws IOException {
        json.writeNumberField(key, indexOfText(text));
    }

    private void texts(String key, List<String> values) throws IOException {
        numbers(key, values.stream().map(this::indexOfText).toList());
    }

    private int indexOfText(String text) {
        return indexIn(texts, Terminal.printable(text));
    }

    private static <T> int indexIn(Map<T, Integer> table, T value) {
        return table.computeIfAbsent(value, unused -> table.size());
    }

    /** Writes ascending numbers as pairs of a first number and a count: 3, 4, 5, 9 becomes 3, 3, 9, 1. */
    private void ranges(String key, List<Integer> ascending) throws IOException {
        List<Integer> pairs = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= ascending.size(); end++) {
            if (end == ascending.size() || ascending.get(end) != ascending.get(end - 1) + 1) {
                pairs.addAll(List.of(ascending.get(start), end - start));
                start = end;
            }
        }
        numbers(key, pairs);
    }

    private void numbers(String key, List<Integer> values) throws IOException {
        json.writeFieldName(key);
        json.writeArray(values.stream().mapToInt(Integer::intValue).toArray(), 0, values.size());
    }
}
