package dev.failpath.report.findings;

import dev.failpath.check.CheckResult;
import dev.failpath.consequence.Consequence;
import dev.failpath.report.FileNames;
import dev.failpath.report.Terminal;
import dev.failpath.rule.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a finding as plain text. */
final class FindingText {
    private FindingText() {}

    /**
     * Returns the message, the failure path and the help on lines of their own, for a format that has one field for
     * them all.
     */
    static String of(CheckResult.Entry entry) {
        Finding finding = entry.finding();
        List<String> lines = new ArrayList<>(List.of(finding.message() + "."));
        finding.path()
                .forEach(note -> lines.add(
                        lines.size() + ". " + note.message() + " (" + FileNames.relative(entry.root(), note.span())
                                + ":" + note.span().line() + ")"));
        if (finding.consequence() != null) {
            lines.add("Consequence: " + consequenceOf(finding.consequence()) + ".");
        }
        lines.add(finding.help());
        return lines.stream().map(Terminal::printable).collect(Collectors.joining("\n"));
    }

    static String consequenceOf(Consequence consequence) {
        return consequence.label() + " (" + consequence.meaning() + ")";
    }
}
