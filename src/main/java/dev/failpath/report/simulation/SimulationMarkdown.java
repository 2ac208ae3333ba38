package dev.failpath.report.simulation;

import dev.failpath.simulate.VerdictSeverity;
import dev.failpath.source.Phrases;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Writes a simulation as a pull request comment that fits on a screen, however large the deployment is. Every list is cut
 * short, and the user's text goes through {@link Markdown}. There is no table, since a {@code |} ends a cell even in code.
 *
 * @param isLimited the user has chosen how many failures of a survey to show
 */
public record SimulationMarkdown(boolean isLimited) implements SimulationReport {
    private static final int USUAL_ROWS = 5;

    /** GitHub refuses a comment of more than 65,536 characters. */
    private static final int MOST_ROWS = 20;

    private static final int MOST_NAMED = 3;
    private static final int MOST_STEPS = 5;
    private static final int MOST_CLAUSES = 2;
    private static final int MOST_SENTENCES = 3;
    private static final int MOST_NOTES = 10;

    @Override
    public void write(SimulationView view, Writer out) throws IOException {
        List<String> blocks = new ArrayList<>();
        Map<String, Integer> counts = view.verdictCounts();
        blocks.add("### failpath: " + (counts.isEmpty() ? "no step could fail" : SimulationView.phrase(counts)));
        view.priorState().ifPresentOrElse(state -> priorState(state, blocks), () -> blocks.add(plannedRun(view)));
        if (!counts.isEmpty()) {
            List<FailureDiagram.Failure> shown = view.isSurvey() ? survey(view, blocks) : scenario(view, blocks);
            FailureDiagram.of(shown, view).map(String::strip).ifPresent(blocks::add);
        }
        if (!view.notes().isEmpty()) {
            blocks.add("<details><summary>Notes</summary>");
            blocks.add(String.join("\n", items(view.notes(), MOST_NOTES, "")));
            blocks.add("</details>");
        }
        out.write(String.join("\n\n", blocks) + "\n");
    }

    private static void priorState(StateSummaryView state, List<String> blocks) {
        blocks.add("**The state**");
        blocks.add(String.join("\n", items(state.sentences(), MOST_NOTES, "")));
        addWaysOut(state.waysOut(), blocks);
    }

    private static void addWaysOut(List<ScenarioView.WayOut> ways, List<String> blocks) {
        if (!ways.isEmpty()) {
            blocks.addAll(List.of("<details><summary>Ways out</summary>", listOf(ways), "</details>"));
        }
    }

    private static String listOf(List<ScenarioView.WayOut> ways) {
        return ways.stream()
                .map(way -> "- " + Markdown.code(way.command()) + ": " + Markdown.sentence(way.cost()))
                .collect(Collectors.joining("\n"));
    }

    private static String plannedRun(SimulationView view) {
        SimulationView.PlannedRun run = view.plannedRun();
        List<String> steps = run.steps().stream()
                .map(step -> Markdown.name(step.name()) + (step.isCleanup() ? SimulationView.CLEANUP_LABEL : ""))
                .toList();
        List<String> lines = new ArrayList<>(List.of("**What will run:** " + Markdown.sentence(run.title()), ""));
        run.changes()
                .forEach((outcome, names) ->
                        lines.add("- " + names.size() + " " + outcome.label() + ": " + listed(names)));
        lines.add(
                steps.isEmpty()
                        ? "- no step"
                        : "- " + steps.size() + (steps.size() == 1 ? " step: " : " steps: ")
                                + Phrases.abbreviated(steps, MOST_STEPS));
        lines.addAll(items(run.events(), MOST_SENTENCES, ""));
        return String.join("\n", lines);
    }

    /** Adds the worst rows. Harmless rows are shown only if there are no others, or if the user asked for a number. */
    private List<FailureDiagram.Failure> survey(SimulationView view, List<String> blocks) {
        List<List<ScenarioView>> all = view.rows();
        boolean showsMild = isLimited || all.get(0).get(0).severity() == VerdictSeverity.MILD;
        List<List<ScenarioView>> shown = all.stream()
                .filter(row -> showsMild || row.get(0).severity() != VerdictSeverity.MILD)
                .limit(isLimited ? MOST_ROWS : USUAL_ROWS)
                .toList();
        List<FailureDiagram.Failure> failures = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        for (List<ScenarioView> row : shown) {
            ScenarioView scenario = row.get(0);
            ScenarioView.RunView run = scenario.runs().get(0);
            failures.add(new FailureDiagram.Failure(scenario, run));

            lines.add(failures.size() + ". **" + scenario.verdict() + "** " + Markdown.name(scenario.step())
                    + scenario.phaseLabel()
                    + (row.size() > 1 ? " and " + (row.size() - 1) + " alike" : "") + ": "
                    + Markdown.sentence(
                            scenario.summary().stream().limit(MOST_CLAUSES).collect(Collectors.joining("; ", "", ".")))
                    + problemsOf(run, view).stream().map(" "::concat).collect(Collectors.joining()));
        }
        blocks.add("**The worst failures" + (view.priorState().isPresent() ? " of the next run" : "") + "**");
        blocks.add(String.join("\n", lines));
        int rest = view.scenarios().size()
                + view.omitted()
                - shown.stream().mapToInt(List::size).sum();
        if (rest > 0) {
            blocks.add(rest + (rest == 1 ? " more failure is" : " more failures are") + " left out.");
        }
        return failures;
    }

    private static List<FailureDiagram.Failure> scenario(SimulationView view, List<String> blocks) {
        ScenarioView scenario = view.scenarios().get(0);
        List<ScenarioView.RunView> runs = scenario.runs();
        blocks.add("**The failure:** " + Markdown.sentence(scenario.headline()));
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < runs.size(); i++) {
            ScenarioView.RunView run = runs.get(i);
            lines.add((i + 1) + ". " + Markdown.sentence(run.title()) + (run.fails() ? " **fails**" : " succeeds"));
            lines.addAll(items(run.events(), MOST_SENTENCES, "   "));
            problemsOf(run, view).forEach(outcome -> lines.add("   - " + outcome));
        }
        blocks.add(String.join("\n", lines));
        blocks.add("**" + scenario.verdict() + ":** " + Markdown.sentence(scenario.meaning() + "."));
        addWaysOut(scenario.waysOut(), blocks);
        return List.of(new FailureDiagram.Failure(scenario, runs.get(0)));
    }

    private static List<String> problemsOf(ScenarioView.RunView run, SimulationView view) {
        return view.byOutcome(run.outcomes()).entrySet().stream()
                .filter(names -> names.getKey().isProblem())
                .map(names -> capitalised(names.getKey().label()) + ": " + listed(names.getValue()) + ".")
                .toList();
    }

    private static String capitalised(String label) {
        return Character.toUpperCase(label.charAt(0)) + label.substring(1);
    }

    private static String listed(List<String> names) {
        return Phrases.abbreviated(names.stream().map(Markdown::name).toList(), MOST_NAMED);
    }

    private static List<String> items(List<String> sentences, int most, String indent) {
        List<String> lines = new ArrayList<>();
        sentences.stream().limit(most).forEach(sentence -> lines.add(indent + "- " + Markdown.sentence(sentence)));
        if (sentences.size() > most) {
            lines.add(indent + "- and " + (sentences.size() - most) + " more");
        }
        return lines;
    }
}
