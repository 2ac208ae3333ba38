package dev.failpath.report;

import dev.failpath.simulate.Fate;
import dev.failpath.simulate.Fault;
import dev.failpath.simulate.Run;
import dev.failpath.simulate.Simulation;
import dev.failpath.simulate.Trial;
import dev.failpath.simulate.Verdict;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** For people: one scenario run by run, or a survey as a ranked table. */
public record SimulationText(Path workingFolder, boolean coloured) implements SimulationReport {
    private static final int MOST_NAMED = 8;
    private static final int MOST_RECOVERING_ROWS = 20;
    private static final int WIDEST_COLUMN = 48;
    private static final String UNDER_STEP = " ".repeat(20);

    @Override
    public void write(Simulation simulation, Writer out) throws IOException {
        Account account = new Account(simulation, workingFolder);
        List<String> lines = simulation.asked() == null
                ? survey(account)
                : scenario(simulation.trials().get(0), account);
        if (!simulation.notes().isEmpty()) {
            lines.add("");
            simulation.notes().forEach(note -> lines.add(bold("note:") + " " + Terminal.plain(note)));
        }
        out.write(String.join("\n", lines) + "\n");
    }

    private List<String> scenario(Trial trial, Account account) {
        List<String> lines = new ArrayList<>(List.of(bold(Terminal.plain(account.headline(trial)))));
        List<Run> runs = account.simulation().simulator().runs(trial.scenario());
        for (int i = 0; i < runs.size(); i++) {
            Run run = runs.get(i);
            lines.add("");
            lines.add(bold((i + 1) + ". " + Terminal.plain(account.commandLine(trial.scenario(), i))) + " "
                    + (run.fails() ? paint("1;31", "fails") : "succeeds"));
            account.eventsOf(run).forEach(event -> lines.add("   " + Terminal.plain(event)));
            List<String> fates = fates(run, account);
            lines.addAll(fates.isEmpty() && !run.fails() ? List.of("   Nothing changes.") : fates);
        }
        lines.add("");
        lines.add(verdict(trial.verdict(), trial.verdict().label()) + ": " + account.meaningOf(trial) + ".");
        addWaysOut("Ways out:", WayOut.of(trial, account), lines);
        return lines;
    }

    private List<String> fates(Run run, Account account) {
        Map<Fate, List<String>> byFate = new TreeMap<>(Comparator.reverseOrder());
        for (int i = 0; i < account.simulation().topology().size(); i++) {
            byFate.computeIfAbsent(run.fateOf(i), unused -> new ArrayList<>()).add(account.addressOf(i));
        }
        byFate.remove(Fate.UNTOUCHED);
        List<String> lines = new ArrayList<>();
        byFate.forEach((fate, all) -> lines.add("   " + bold(fate.label() + ":") + " "
                + Terminal.plain(String.join(", ", all.subList(0, Math.min(all.size(), MOST_NAMED))))
                + (all.size() > MOST_NAMED ? " and " + (all.size() - MOST_NAMED) + " more" : "")));
        return lines;
    }

    private List<String> survey(Account account) {
        List<Trial> trials = account.simulation().trials();
        if (trials.isEmpty()) {
            return new ArrayList<>(List.of("No provisioner runs in this deployment."));
        }
        // The instances of one block that fare alike share a row, and so do its steps if they all recover.
        Map<List<Object>, List<Trial>> rows = new LinkedHashMap<>();
        for (Trial trial : trials) {
            Fault fault = Objects.requireNonNull(trial.scenario().fault());
            int vertex =
                    account.simulation().topology().instance(fault.instance()).vertex();
            rows.computeIfAbsent(
                            List.of(
                                    trial.verdict(),
                                    vertex,
                                    trial.verdict() == Verdict.RECOVERS
                                            ? whatOf(trial, account) + trial.blocks()
                                            : fault.provisioner().index(),
                                    fault.command() == null),
                            unused -> new ArrayList<>())
                    .add(trial);
        }
        List<String> lines = table(List.copyOf(rows.values()), account);
        Map<Verdict, Long> counts =
                trials.stream().collect(Collectors.groupingBy(Trial::verdict, TreeMap::new, Collectors.counting()));
        lines.add("");
        lines.add("Tried " + trials.size() + (trials.size() == 1 ? " failure: " : " failures: ")
                + counts.entrySet().stream()
                        .map(count -> count.getValue() + " " + count.getKey().label())
                        .collect(Collectors.joining(", "))
                + ". To follow one, pass its step or its FILE:LINE to --fail.");
        Map<List<WayOut>, Set<String>> ways = new LinkedHashMap<>();
        rows.values()
                .forEach(row -> ways.computeIfAbsent(
                                WayOut.inGeneral(row.get(0), account), unused -> new LinkedHashSet<>())
                        .add(row.get(0).verdict().label()
                                + (Objects.requireNonNull(row.get(0).scenario().fault())
                                                .provisioner()
                                                .atDestroy()
                                        ? " at destroy"
                                        : "")));
        ways.forEach(
                (list, verdicts) -> addWaysOut("Ways out of " + String.join(" and ", verdicts) + ":", list, lines));
        return lines;
    }

    private List<String> table(List<List<Trial>> rows, Account account) {
        List<List<Trial>> shown = new ArrayList<>(rows.stream()
                .filter(row -> row.get(0).verdict().compareTo(Verdict.RECOVERS) < 0)
                .toList());
        shown.addAll(rows.subList(shown.size(), Math.min(rows.size(), shown.size() + MOST_RECOVERING_ROWS)));
        int widest = shown.stream()
                .mapToInt(row -> stepOf(row, account).length())
                .max()
                .orElse(0);
        // Long addresses would push the failure off the screen, so then it gets a line of its own.
        String columns = widest <= WIDEST_COLUMN ? " %6s  %-" + widest + "s  %s" : " %6s  %s\n" + UNDER_STEP + "%s";
        List<String> lines = new ArrayList<>(List.of(bold("VERDICT  "
                + (widest <= WIDEST_COLUMN
                        ? columns.formatted("BLOCKS", "STEP", "FAILURE")
                        : " BLOCKS  STEP AND FAILURE"))));
        for (List<Trial> row : shown) {
            Trial trial = row.get(0);
            lines.add(verdict(trial.verdict(), "%-9s".formatted(trial.verdict().label()))
                    + columns.formatted(trial.blocks(), stepOf(row, account), Terminal.plain(whatOf(trial, account))));
            if (trial.faulty() != null && (trial.verdict() == Verdict.STUCK || trial.verdict() == Verdict.LEAKS)) {
                account.firstEventOf(
                                account.simulation()
                                        .simulator()
                                        .runs(trial.scenario())
                                        .get(1),
                                trial.faulty())
                        .ifPresent(event -> lines.add(UNDER_STEP + "then " + Terminal.plain(event)));
            }
        }
        if (shown.size() < rows.size()) {
            lines.add("... and " + (rows.size() - shown.size()) + " more steps that recover or are not reached");
        }
        return lines;
    }

    private static String whatOf(Trial trial, Account account) {
        return trial.faulty() == null ? account.meaningOf(trial) : account.whatHappens(trial.faulty());
    }

    private static String stepOf(List<Trial> row, Account account) {
        Fault fault = Objects.requireNonNull(row.get(0).scenario().fault());
        return Terminal.plain(account.stepName(fault.instance(), fault.provisioner()))
                + (row.size() > 1 ? " and " + (row.size() - 1) + " alike" : "");
    }

    private void addWaysOut(String heading, List<WayOut> ways, List<String> lines) {
        if (!ways.isEmpty()) {
            lines.addAll(List.of("", bold(heading)));
            ways.forEach(way -> lines.addAll(List.of("   " + Terminal.plain(way.command()), "      " + way.cost())));
        }
    }

    private String verdict(Verdict verdict, String text) {
        return paint(verdict.compareTo(Verdict.LEAKS) < 0 ? "1;31" : verdict == Verdict.LEAKS ? "1;33" : "1", text);
    }

    private String bold(String text) {
        return paint("1", text);
    }

    private String paint(String style, String text) {
        return Terminal.paint(coloured, style, text);
    }
}
