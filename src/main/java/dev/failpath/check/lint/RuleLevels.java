package dev.failpath.check.lint;

import dev.failpath.project.options.Configuration;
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
    private static final String OFF = "off";

    /** Returns the rules that are on for at least one file. */
    public List<Rule> rules() {
        return Rules.ALL.stream()
                .filter(rule -> !disabled.contains(rule)
                        && (enabled.contains(rule)
                                || configuration.levels().stream()
                                        .anyMatch(levels -> !levels.byRule()
                                                .getOrDefault(rule.id(), OFF)
                                                .equals(OFF))
                                || (rule.isOnByDefault()
                                        && !configuration
                                                .levels()
                                                .get(0)
                                                .byRule()
                                                .containsKey(rule.id()))))
                .toList();
    }

    /** Returns the rule's level in the file, or empty if the rule is off there. */
    public Optional<Severity> levelOf(Rule rule, Path file) {
        String level = rule.isOnByDefault() ? rule.defaultSeverity().label() : OFF;
        for (Configuration.Levels levels : configuration.levels()) {
            if (levels.byRule().containsKey(rule.id())
                    && (levels.paths() == null || levels.paths().match(file))) {
                level = levels.byRule().getOrDefault(rule.id(), level);
            }
        }
        if (disabled.contains(rule)
                || configuration.excluded().match(file)
                || (level.equals(OFF) && !enabled.contains(rule))) {
            return Optional.empty();
        }
        return Optional.of(level.equals(OFF) ? rule.defaultSeverity() : Severity.labelled(level));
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
