package dev.failpath.check;

import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import java.nio.file.Path;
import java.util.List;

/**
 * All that one run found, in order of place.
 *
 * @param rules those that were on
 * @param files how many configuration files were parsed
 * @param unread how many of the provisioners have work that could not be followed
 * @param pipelines how many Harness pipelines and templates were checked
 * @param crashes the modules on which failpath itself failed
 */
public record Result(
        List<Entry> entries,
        List<Rule> rules,
        int files,
        int provisioners,
        int unread,
        int pipelines,
        List<Crash> crashes) {
    /**
     * A finding in its project.
     *
     * @param fingerprint stays the same when lines move or are indented differently
     */
    public record Entry(Finding finding, Path root, String fingerprint) {}

    public record Crash(Path module, Throwable cause) {}

    public long count(Severity severity) {
        return entries.stream()
                .filter(entry -> entry.finding().severity() == severity)
                .count();
    }

    public boolean reaches(Severity level) {
        return entries.stream().anyMatch(entry -> entry.finding().severity().compareTo(level) >= 0);
    }
}
