package dev.failpath.report.findings;

import dev.failpath.check.CheckResult;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The findings of a run, counted by rule and by consequence. The largest count comes first. */
record Statistics(List<Row> rules, List<Row> consequences) {
    private static final String NO_CONSEQUENCE = "none";

    /** The findings that share a rule or a consequence. */
    record Row(String name, List<Finding> findings) {
        long count(Severity level) {
            return findings.stream()
                    .filter(finding -> finding.severity() == level)
                    .count();
        }

        long fixes(boolean areSafe) {
            return findings.stream()
                    .filter(finding -> finding.fix() != null && finding.fix().isSafe() == areSafe)
                    .count();
        }
    }

    static Statistics of(CheckResult result) {
        return new Statistics(
                rowsOf(result, Finding::rule),
                rowsOf(
                        result,
                        finding -> finding.consequence() == null
                                ? NO_CONSEQUENCE
                                : finding.consequence().label()));
    }

    private static List<Row> rowsOf(CheckResult result, Function<Finding, String> name) {
        return result.entries().stream()
                .map(CheckResult.Entry::finding)
                .collect(Collectors.groupingBy(name))
                .entrySet()
                .stream()
                .map(group -> new Row(group.getKey(), group.getValue()))
                .sorted(Comparator.comparingInt((Row row) -> -row.findings().size())
                        .thenComparing(Row::name))
                .toList();
    }
}
