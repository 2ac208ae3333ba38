package dev.failpath.report.simulation;

import dev.failpath.report.Terminal;
import dev.failpath.source.Phrases;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** For people: one scenario run by run, or a survey as a ranked table. */
public record SimulationText(boolean coloured) implements SimulationReport {
    private static final int MOST_NAMED = 8;
    private static final int MOST_MILD_ROWS = 20;
    private static final int WIDEST_COLUMN = 48;
    private static final String UNDER_STEP = " ".repeat(20);

    @Override
    public void write(SimulationView account, Writer out) throws IOException {
        List<String> lines = new ArrayList<>();
        if (account.stories().isEmpty()) {
            lines.add("There is no step that could fail.");
        } else if (account.isSurvey()) {
            survey(account, lines);
        } else {
            scenario(account.stories().get(0), account, lines);
        }
        if (!account.notes().isEmpty()) {
            lines.add("");
            account.notes().forEach(note -> lines.add(bold("note:") + " " + Terminal.plain(note)));
        }
        out.write(String.join("\n", lines) + "\n");
    }

    private void scenario(ScenarioView story, SimulationView account, List<String> lines) {
        lines.add(bold(Terminal.plain(story.headline())));
        List<ScenarioView.Chapter> runs = story.runs();
        for (int i = 0; i < runs.size(); i++) {
            ScenarioView.Chapter run = runs.get(i);
            Map<SimulationView.Mark, String> marks = byMark(run, account);
            lines.add("");
            lines.add(bold((i + 1) + ". " + Terminal.plain(run.title())) + " "
                    + (run.fails() ? paint("1;31", "fails") : "succeeds"));
            run.events().forEach(event -> lines.add("   " + Terminal.plain(event)));
            marks.forEach((mark, names) -> lines.add("   " + bold(mark.label() + ":") + " " + Terminal.plain(names)));
            if (marks.isEmpty() && !run.fails()) {
                lines.add("   Nothing changes.");
            }
        }
        lines.add("");
        lines.add(verdict(story, story.verdict()) + ": " + story.meaning() + ".");
        addWaysOut("Ways out:", story.waysOut(), lines);
    }

    /** The names that the run touched, worst first. */
    static Map<SimulationView.Mark, String> byMark(ScenarioView.Chapter run, SimulationView account) {
        List<String> names = account.names();
        Map<Integer, List<String>> byPlace = new TreeMap<>(Comparator.reverseOrder());
        for (int i = 0; i < names.size(); i++) {
            byPlace.computeIfAbsent(run.marks().applyAsInt(i), unused -> new ArrayList<>())
                    .add(names.get(i));
        }
        byPlace.remove(0);
        Map<SimulationView.Mark, String> marks = new LinkedHashMap<>();
        byPlace.forEach((mark, all) -> marks.put(account.marks().get(mark), Phrases.some(all, MOST_NAMED)));
        return marks;
    }

    private void survey(SimulationView account, List<String> lines) {
        Map<Object, List<ScenarioView>> rows = new LinkedHashMap<>();
        Map<String, Integer> counts = new LinkedHashMap<>();
        Map<List<ScenarioView.WayOut>, Set<String>> ways = new LinkedHashMap<>();
        for (ScenarioView story : account.stories()) {
            rows.computeIfAbsent(story.row(), unused -> new ArrayList<>()).add(story);
            counts.merge(story.verdict(), 1, Integer::sum);
            ways.computeIfAbsent(story.generalWaysOut(), unused -> new LinkedHashSet<>())
                    .add(story.verdict());
        }
        table(List.copyOf(rows.values()), lines);
        int tried = account.stories().size();
        lines.add("");
        lines.add("Tried " + tried + (tried == 1 ? " failure: " : " failures: ")
                + counts.entrySet().stream()
                        .map(count -> count.getValue() + " " + count.getKey())
                        .collect(Collectors.joining(", "))
                + ". To follow one, pass its step or a FILE:LINE to --fail.");
        ways.forEach(
                (list, verdicts) -> addWaysOut("Ways out of " + String.join(" and ", verdicts) + ":", list, lines));
    }

    private void table(List<List<ScenarioView>> rows, List<String> lines) {
        long grave = rows.stream()
                .filter(row -> row.get(0).gravity() != ScenarioView.Gravity.MILD)
                .count();
        List<List<ScenarioView>> shown =
                rows.stream().limit(grave + MOST_MILD_ROWS).toList();
        int widest = Math.max(
                "STEP".length(),
                shown.stream().mapToInt(row -> stepOf(row).length()).max().orElse(0));
        // Long addresses would push the failure off the screen, so then it gets a line of its own.
        boolean fits = widest <= WIDEST_COLUMN;
        String columns = fits ? " %6s  %-" + widest + "s  %s" : " %6s  %s\n" + UNDER_STEP + "%s";
        lines.add(bold(
                "VERDICT  " + (fits ? columns.formatted("BLOCKS", "STEP", "FAILURE") : " BLOCKS  STEP AND FAILURE")));
        for (List<ScenarioView> row : shown) {
            ScenarioView story = row.get(0);
            List<String> summary = story.summary().stream().map(Terminal::plain).toList();
            lines.add(verdict(story, "%-9s".formatted(story.verdict()))
                    + columns.formatted(story.blocks(), stepOf(row), summary.get(0)));
            summary.stream().skip(1).forEach(event -> lines.add(UNDER_STEP + event));
        }
        if (shown.size() < rows.size()) {
            lines.add("... and " + (rows.size() - shown.size()) + " more that do no lasting harm");
        }
    }

    private static String stepOf(List<ScenarioView> row) {
        return Terminal.plain(row.get(0).step()) + (row.size() > 1 ? " and " + (row.size() - 1) + " alike" : "");
    }

    private void addWaysOut(String heading, List<ScenarioView.WayOut> ways, List<String> lines) {
        if (!ways.isEmpty()) {
            lines.addAll(List.of("", bold(heading)));
            ways.forEach(way -> lines.addAll(
                    List.of("   " + Terminal.plain(way.command()), "      " + Terminal.plain(way.cost()))));
        }
    }

    private String verdict(ScenarioView story, String text) {
        return paint(
                switch (story.gravity()) {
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
