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
 * @param rules those that were on
 * @param crashes where failpath itself failed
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
     * What the summary says.
     *
     * @param files the configuration files that were parsed
     * @param unread the provisioners with work that could not be followed
     * @param baselined the entries of the baseline that hide something
     * @param staleEntries those that no longer do, and can go
     * @param unreadModules the calls of modules that are remote, missing, empty or outside the project
     */
    public record Counts(
            long files,
            long provisioners,
            long unread,
            long pipelines,
            long baselined,
            long staleEntries,
            long unreadModules) {
        Counts plus(Counts other) {
            return new Counts(
                    files + other.files,
                    provisioners + other.provisioners,
                    unread + other.unread,
                    pipelines + other.pipelines,
                    baselined + other.baselined,
                    staleEntries + other.staleEntries,
                    unreadModules + other.unreadModules);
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
                .sorted(Comparator.comparing((Entry entry) -> entry.finding().severity())
                        .reversed())
                .toList();
    }

    public long count(Severity severity) {
        return entries.stream()
                .filter(entry -> entry.finding().severity() == severity)
                .count();
    }

    public boolean reaches(Severity level) {
        return entries.stream().anyMatch(entry -> entry.finding().severity().compareTo(level) >= 0);
    }
}
