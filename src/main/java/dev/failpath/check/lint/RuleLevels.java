package dev.failpath.check.lint;

import dev.failpath.project.options.Configuration;
import dev.failpath.project.options.Configuration.Level;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.rule.catalogue.Rules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which rules are on, and at which level, for each file of a project. The command line wins over the configuration. */
public record RuleLevels(Configuration configuration, Set<Rule> enabled, Set<Rule> disabled) {

    /** Returns the rules that are on for at least one file. */
    public List<Rule> rules() {
        return Rules.ALL.stream().filter(this::isOnSomewhere).toList();
    }

    private boolean isOnSomewhere(Rule rule) {
        Level everywhere = configuration.levels().get(rule.id());
        return !disabled.contains(rule)
                && (enabled.contains(rule)
                        || (everywhere == null ? rule.isOnByDefault() : everywhere != Level.OFF)
                        || configuration.overrides().stream()
                                .anyMatch(
                                        override -> override.levels().getOrDefault(rule.id(), Level.OFF) != Level.OFF));
    }

    /** Whether the rule is on in the file. */
    public boolean isOn(Rule rule, Path file) {
        Level level = configuredLevel(rule, file);
        return !disabled.contains(rule)
                && !configuration.excluded().match(file)
                && (enabled.contains(rule) || (level == null ? rule.isOnByDefault() : level != Level.OFF));
    }

    /**
     * Drops the findings of rules that are off. A configured level holds for every finding, whatever its consequence,
     * except that one in an installed module stays a note.
     */
    public List<Finding> apply(List<Finding> findings) {
        List<Finding> kept = new ArrayList<>();
        for (Finding finding : findings) {
            Rule rule = Rules.named(finding.rule());
            Path file = finding.span().file().path();
            Level level = configuredLevel(rule, file);
            if (isOn(rule, file)) {
                kept.add(
                        level == null || finding.original() != null
                                ? finding
                                : switch (level) {
                                    case ERROR -> finding.withSeverity(Severity.ERROR);
                                    case WARNING -> finding.withSeverity(Severity.WARNING);
                                    case NOTE -> finding.withSeverity(Severity.NOTE);
                                    case OFF -> finding;
                                });
            }
        }
        return kept;
    }

    private @Nullable Level configuredLevel(Rule rule, Path file) {
        Level level = configuration.levels().get(rule.id());
        for (Configuration.LevelOverride override : configuration.overrides()) {
            if (override.levels().containsKey(rule.id()) && override.paths().match(file)) {
                level = override.levels().get(rule.id());
            }
        }
        return level != null
                ? level
                : rule.takesPlaceOf()
                        .map(other -> configuredLevel(Rules.named(other), file))
                        .orElse(null);
    }
}
