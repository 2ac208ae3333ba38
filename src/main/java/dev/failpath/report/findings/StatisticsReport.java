package dev.failpath.report.findings;

import dev.failpath.check.CheckResult;
import dev.failpath.rule.Severity;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Writes the counts of {@code --statistics} as two tables, and then a summary. */
public record StatisticsReport(boolean coloured) implements Report {
    private static final String LINE = "%8s  %6s  %8s  %5s  %7s  %s\n";

    @Override
    public void write(CheckResult result, Writer out) throws IOException {
        Statistics statistics = Statistics.of(result);
        if (!result.entries().isEmpty()) {
            table("rule", statistics.rules(), out);
            table("consequence", statistics.consequences(), out);
        }
        out.write(Summary.of(result, coloured) + fixesIn(statistics.rules()) + "\n");
    }

    private static void table(String title, List<Statistics.Row> rows, Writer out) throws IOException {
        out.write(LINE.formatted("findings", "errors", "warnings", "notes", "fixable", title));
        for (Statistics.Row row : rows) {
            out.write(LINE.formatted(
                    row.findings().size(),
                    row.count(Severity.ERROR),
                    row.count(Severity.WARNING),
                    row.count(Severity.NOTE),
                    row.fixes(true) + row.fixes(false),
                    row.name()));
        }
        out.write("\n");
    }

    private static String fixesIn(List<Statistics.Row> rows) {
        long safe = rows.stream().mapToLong(row -> row.fixes(true)).sum();
        long unsafe = rows.stream().mapToLong(row -> row.fixes(false)).sum();
        return safe + unsafe == 0
                ? ""
                : "\n" + (safe + unsafe) + (safe + unsafe == 1 ? " has" : " have") + " a fix: " + safe
                        + " safe (--fix), " + unsafe + " unsafe (--fix --unsafe-fixes).";
    }
}
