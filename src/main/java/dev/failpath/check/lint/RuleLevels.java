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
import java.util.Optional;
import java.util.Set;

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

    /** Returns the rule's level in the file, or empty if the rule is off there. */
    public Optional<Severity> levelOf(Rule rule, Path file) {
        if (disabled.contains(rule) || configuration.excluded().match(file)) {
            return Optional.empty();
        }
        Level level = configuration.levels().get(rule.id());
        for (Configuration.LevelOverride override : configuration.overrides()) {
            if (override.levels().containsKey(rule.id()) && override.paths().match(file)) {
                level = override.levels().get(rule.id());
            }
        }
        Optional<Severity> ifEnabled = enabled.contains(rule) ? Optional.of(rule.defaultSeverity()) : Optional.empty();
        if (level == null) {
            return rule.isOnByDefault() ? Optional.of(rule.defaultSeverity()) : ifEnabled;
        }
        return switch (level) {
            case ERROR -> Optional.of(Severity.ERROR);
            case WARNING -> Optional.of(Severity.WARNING);
            case NOTE -> Optional.of(Severity.NOTE);
            case OFF -> ifEnabled;
        };
    }

    /**
     * Drops the findings of rules that are off, and sets the levels. If a rule reported a finding below its default
     * level, as a note for housekeeping, a configured level may lower it but not raise it.
     */
    public List<Finding> apply(List<Finding> findings) {
        List<Finding> kept = new ArrayList<>();
        for (Finding finding : findings) {
            Rule rule = Rules.named(finding.rule());
            levelOf(rule, finding.span().file().path())
                    .ifPresent(level -> kept.add(
                            finding.severity() == rule.defaultSeverity() || !level.isAtLeast(finding.severity())
                                    ? finding.withSeverity(level)
                                    : finding));
        }
        return kept;
    }
}
