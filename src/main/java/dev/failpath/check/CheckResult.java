package dev.failpath.check;

import dev.failpath.check.lint.FindingMerger;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Crash;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that one run found, in order of place.
 *
 * @param rules the rules that were on
 * @param crashes the internal errors
 */
public record CheckResult(List<Entry> entries, List<Rule> rules, Counts counts, List<Crash> crashes) {
    /**
     * A finding in its project.
     *
     * @param fingerprint stays the same when lines move or are indented differently
     * @param secrets all that a report quotes of the files must pass through this
     */
    public record Entry(Finding finding, Path root, String fingerprint, Secrets secrets) {}

    /**
     * The figures of the summary line.
     *
     * @param files the configuration files that were parsed
     * @param scripts the hosts that are no provisioners of Terraform
     * @param baselined the baseline entries that hide a finding
     * @param staleEntries the baseline entries that hide nothing any more, and can be removed
     * @param inRevision the findings that {@code --new-only} hides
     * @param unreadModules the calls of modules that are not installed, missing, empty or outside the project
     */
    public record Counts(
            long files,
            HostCount provisioners,
            HostCount scripts,
            long pipelines,
            long baselined,
            long staleEntries,
            long inRevision,
            long unreadModules) {
        Counts plus(Counts other) {
            return new Counts(
                    files + other.files,
                    provisioners.plus(other.provisioners),
                    scripts.plus(other.scripts),
                    pipelines + other.pipelines,
                    baselined + other.baselined,
                    staleEntries + other.staleEntries,
                    inRevision + other.inRevision,
                    unreadModules + other.unreadModules);
        }
    }

    /** A number of hosts, and how many of them have a script that could not be read in full. */
    public record HostCount(long all, long unread) {
        HostCount plus(HostCount other) {
            return new HostCount(all + other.all, unread + other.unread);
        }
    }

    /** Joins the results of two projects. */
    public CheckResult plus(CheckResult other) {
        return new CheckResult(
                Stream.concat(entries.stream(), other.entries.stream())
                        .sorted(Comparator.comparing(Entry::finding, FindingMerger.BY_PLACE))
                        .toList(),
                Rules.ALL.stream()
                        .filter(rule -> rules.contains(rule) || other.rules.contains(rule))
                        .toList(),
                counts.plus(other.counts),
                Stream.concat(crashes.stream(), other.crashes.stream()).toList());
    }

    public List<Entry> worstFirst() {
        return entries.stream()
                .sorted(Comparator.comparing(entry -> entry.finding().severity(), Severity.LEAST_FIRST.reversed()))
                .toList();
    }

    public long count(Severity severity) {
        return entries.stream()
                .filter(entry -> entry.finding().severity() == severity)
                .count();
    }

    public boolean reaches(Severity level) {
        return entries.stream().anyMatch(entry -> entry.finding().severity().isAtLeast(level));
    }
}
