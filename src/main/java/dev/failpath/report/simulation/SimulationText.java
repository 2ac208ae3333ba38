package dev.failpath.report.simulation;

import dev.failpath.report.Terminal;
import dev.failpath.simulate.VerdictSeverity;
import dev.failpath.source.Phrases;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Writes a simulation for a terminal: one scenario run by run, or a survey as a ranked table. */
public record SimulationText(boolean coloured) implements SimulationReport {

    private static final int MOST_MILD_ROWS = 20;
    private static final int WIDEST_COLUMN = 48;
    private static final String UNDER_STEP = " ".repeat(20);

    @Override
    public void write(SimulationView view, Writer out) throws IOException {
        List<String> lines = new ArrayList<>();
        view.priorState().ifPresent(state -> priorState(state, view, lines));
        if (view.isChange()) {
            plannedRun(view.plannedRun(), lines);
        }
        if (view.scenarios().isEmpty()) {
            lines.add("There is no step that could fail.");
        } else if (view.isSurvey()) {
            survey(view, lines);
        } else {
            scenario(view.scenarios().get(0), view, lines);
        }
        if (!view.notes().isEmpty()) {
            lines.add("");
            view.notes().forEach(note -> lines.add(bold("note:") + " " + Terminal.printable(note)));
        }
        out.write(String.join("\n", lines) + "\n");
    }

    private void priorState(StateSummaryView state, SimulationView view, List<String> lines) {
        lines.add(bold("The state:"));
        state.sentences().forEach(sentence -> lines.add("   " + Terminal.printable(sentence)));
        addWaysOut("Ways out:", state.waysOut(), lines);
        lines.add("");
        if (view.isSurvey() && !view.scenarios().isEmpty()) {
            lines.add(bold("If a step of the next run fails:"));
        }
    }

    private void plannedRun(SimulationView.PlannedRun run, List<String> lines) {
        lines.add(bold("What will run:") + " " + Terminal.printable(run.title()));
        run.changes().forEach((outcome, names) -> lines.add("   " + bold(outcome.label() + ":") + " " + listed(names)));
        List<String> steps = run.steps().stream()
                .map(step -> step.name() + (step.isCleanup() ? SimulationView.CLEANUP_LABEL : ""))
                .toList();
        if (!steps.isEmpty()) {
            lines.add("   " + bold("steps:") + " " + listed(steps));
        } else if (run.changes().isEmpty() && run.events().isEmpty()) {
            lines.add("   Nothing changes.");
        }
        run.events().stream()
                .limit(SimulationView.MOST_NAMED)
                .forEach(event -> lines.add("   " + Terminal.printable(event)));
        if (run.events().size() > SimulationView.MOST_NAMED) {
            lines.add("   ... and " + (run.events().size() - SimulationView.MOST_NAMED) + " more");
        }
        lines.add("");
    }

    private static String listed(List<String> names) {
        return Terminal.printable(Phrases.abbreviated(names, SimulationView.MOST_NAMED));
    }

    private void scenario(ScenarioView scenario, SimulationView view, List<String> lines) {
        lines.add(bold(Terminal.printable(scenario.headline())));
        List<ScenarioView.RunView> runs = scenario.runs();
        for (int i = 0; i < runs.size(); i++) {
            ScenarioView.RunView run = runs.get(i);
            Map<SimulationView.Outcome, String> outcomes = view.namesByOutcome(run);
            lines.add("");
            lines.add(bold((i + 1) + ". " + Terminal.printable(run.title())) + " "
                    + (run.fails() ? paint("1;31", "fails") : "succeeds"));
            run.events().forEach(event -> lines.add("   " + Terminal.printable(event)));
            outcomes.forEach((outcome, names) ->
                    lines.add("   " + bold(outcome.label() + ":") + " " + Terminal.printable(names)));
            if (outcomes.isEmpty() && !run.fails()) {
                lines.add("   Nothing changes.");
            }
        }
        lines.add("");
        lines.add(verdict(scenario, scenario.verdict()) + ": " + scenario.meaning() + ".");
        addWaysOut("Ways out:", scenario.waysOut(), lines);
    }

    private void survey(SimulationView view, List<String> lines) {

        Map<List<ScenarioView.WayOut>, Set<String>> ways = new LinkedHashMap<>();
        for (ScenarioView scenario : view.scenarios()) {

            ways.computeIfAbsent(scenario.generalWaysOut(), unused -> new LinkedHashSet<>())
                    .add(scenario.verdict() + scenario.phaseLabel());
        }
        table(view.rows(), lines);
        int tried = view.scenarios().size() + view.omitted();
        lines.add("");
        lines.add("Tried " + tried + (tried == 1 ? " failure: " : " failures: ")
                + SimulationView.phrase(view.verdictCounts())
                + ". To follow one, pass its step or a FILE:LINE to --fail.");
        // General ways out would bury the specific ones, which the state has.
        if (view.priorState().filter(state -> !state.waysOut().isEmpty()).isPresent()) {
            return;
        }
        ways.forEach(
                (list, verdicts) -> addWaysOut("Ways out of " + String.join(" and ", verdicts) + ":", list, lines));
        List<String> meanings = Stream.of("ADDRESS is the instance that failed.", "ACTION is the action that failed.")
                .filter(meaning -> ways.keySet().stream()
                        .flatMap(List::stream)
                        .anyMatch(way -> way.command().contains(meaning.substring(0, meaning.indexOf(' ')))))
                .toList();
        if (!meanings.isEmpty()) {
            lines.addAll(List.of(
                    "", String.join(" ", meanings) + " With --fail, the ways out name it, and what is in the way."));
        }
    }

    private void table(List<List<ScenarioView>> rows, List<String> lines) {
        long serious = rows.stream()
                .filter(row -> row.get(0).severity() != VerdictSeverity.MILD)
                .count();
        List<List<ScenarioView>> shown =
                rows.stream().limit(serious + MOST_MILD_ROWS).toList();
        int widest = Math.max(
                "STEP".length(),
                shown.stream().mapToInt(row -> stepOf(row).length()).max().orElse(0));
        // Long addresses would push the failure off the screen, so the failure then gets a line of its own.
        boolean fits = widest <= WIDEST_COLUMN;
        String columns = fits ? "%7s  %-" + widest + "s  %s" : "%7s  %s\n" + UNDER_STEP + "%s";
        lines.add(bold(
                "VERDICT  " + (fits ? columns.formatted("AFFECTS", "STEP", "FAILURE") : "AFFECTS  STEP AND FAILURE")));
        for (List<ScenarioView> row : shown) {
            ScenarioView scenario = row.get(0);
            List<String> summary =
                    scenario.summary().stream().map(Terminal::printable).toList();
            lines.add(verdict(scenario, "%-9s".formatted(scenario.verdict()))
                    + columns.formatted(scenario.blocks() + scenario.builtOn(), stepOf(row), summary.get(0)));
            summary.stream().skip(1).forEach(event -> lines.add(UNDER_STEP + event));
        }
        if (shown.size() < rows.size()) {
            lines.add("... and " + (rows.size() - shown.size()) + " more that do no lasting harm");
        }
    }

    private static String stepOf(List<ScenarioView> row) {
        return Terminal.printable(
                        row.get(0).command().isEmpty()
                                ? row.get(0).fault()
                                : row.get(0).step())
                + row.get(0).phaseLabel()
                + (row.size() > 1 ? " and " + (row.size() - 1) + " alike" : "");
    }

    private void addWaysOut(String heading, List<ScenarioView.WayOut> ways, List<String> lines) {
        if (!ways.isEmpty()) {
            lines.addAll(List.of("", bold(heading)));
            ways.forEach(way -> lines.addAll(
                    List.of("   " + Terminal.printable(way.command()), "      " + Terminal.printable(way.cost()))));
        }
    }

    private String verdict(ScenarioView scenario, String text) {
        return paint(
                switch (scenario.severity()) {
                    case SEVERE -> "1;31";
                    case HARMFUL -> "1;33";
                    case MILD -> "1";
                },
                text);
    }

    private String bold(String text) {
        return paint("1", text);
    }

    private String paint(String style, String text) {
        return Terminal.paint(coloured, style, text);
    }
}
