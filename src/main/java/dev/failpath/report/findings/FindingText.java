package dev.failpath.report.findings;

import dev.failpath.check.CheckResult;
import dev.failpath.consequence.Consequence;
import dev.failpath.project.options.Environment;
import dev.failpath.report.FileNames;
import dev.failpath.report.Terminal;
import dev.failpath.rule.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes a finding as plain text. */
public final class FindingText {
    private static final int MOST_ENVIRONMENTS = 8;

    private FindingText() {}

    /**
     * Returns the message, the failure path and the help on lines of their own, for a format that has one field for
     * them all.
     */
    public static String of(CheckResult.Entry entry) {
        List<String> path = new ArrayList<>();
        entry.finding()
                .path()
                .forEach(note -> path.add(
                        (path.size() + 1) + ". " + note.message() + " (" + FileNames.relative(entry.root(), note.span())
                                + ":" + note.span().line() + ")"));
        return of(entry.finding(), path);
    }

    /** The same for a format that has its own field for the failure path. */
    public static String withoutPath(Finding finding) {
        return of(finding, List.of());
    }

    private static String of(Finding finding, List<String> path) {
        List<String> lines = new ArrayList<>(List.of(finding.message() + "."));
        lines.addAll(path);
        if (finding.consequence() != null) {
            lines.add("Consequence: " + consequenceOf(finding.consequence()) + ".");
        }
        if (!finding.environments().isEmpty()) {
            lines.add("Environments: " + environmentsOf(finding) + ".");
        }
        lines.add(finding.help());
        return lines.stream().map(Terminal::printable).collect(Collectors.joining("\n"));
    }

    static String consequenceOf(Consequence consequence) {
        return consequence.label() + " (" + consequence.meaning() + ")";
    }

    /** Returns the message, the environments and the help on one line. */
    static String inOneLine(Finding finding) {
        return finding.message() + ". "
                + (finding.environments().isEmpty() ? "" : "Environments: " + environmentsOf(finding) + ". ")
                + finding.help();
    }

    /** Lists the environments by root, as in {@code prod, staging of infra; prod of dns}. The project root is not named. */
    static String environmentsOf(Finding finding) {
        List<Environment> all = finding.environments();
        Map<String, List<String>> byRoot = new LinkedHashMap<>();
        all.stream()
                .limit(MOST_ENVIRONMENTS)
                .forEach(each -> byRoot.computeIfAbsent(each.root(), unused -> new ArrayList<>())
                        .add(each.name()));
        return byRoot.entrySet().stream()
                        .map(root -> String.join(", ", root.getValue())
                                + (root.getKey().equals(".") ? "" : " of " + root.getKey()))
                        .collect(Collectors.joining("; "))
                + (all.size() > MOST_ENVIRONMENTS ? " and " + (all.size() - MOST_ENVIRONMENTS) + " more" : "");
    }
}
