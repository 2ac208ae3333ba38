package dev.failpath.check;

import dev.failpath.check.fix.FixSearch;
import dev.failpath.check.fix.FixVetoes;
import dev.failpath.check.fix.Fixer;
import dev.failpath.check.fix.PendingFixes;
import dev.failpath.check.lint.FindingKey;
import dev.failpath.check.lint.LintedModules;
import dev.failpath.project.HostFiles;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses the fixes that a run offers or applies. A finding that is ignored or in the baseline is not fixed. */
record FixSelection(LintedModules modules, FindingFilter filter) {
    /** Returns the findings with those fixes that are right for every user of their text. */
    List<Finding> offered(List<Finding> findings) {
        return FixVetoes.withhold(findings, filter.enabledIn(modules.results()), modules);
    }

    /** Returns the findings with those fixes that remove them when tried. Fixes whose edits clash are tried in turn. */
    List<Finding> verified(List<Finding> findings) {
        Map<FindingKey, Fix> fixes = new HashMap<>();
        for (List<Finding> waiting = findings; !waiting.isEmpty(); ) {
            FixSearch.Outcome outcome = FixSearch.run(waiting, modules, filter::unignoredIn);
            outcome.fixed()
                    .forEach(finding -> fixes.put(FindingKey.of(finding), Objects.requireNonNull(finding.fix())));
            waiting = outcome.deferred();
        }
        return findings.stream()
                .map(finding -> finding.withFix(Optional.ofNullable(fixes.get(FindingKey.of(finding)))))
                .toList();
    }

    /** Tries the fixes of only some findings. */
    List<Finding> verifiedAmong(Predicate<Finding> isChosen) {
        Set<Path> covered = modules.byFolder().keySet();
        FixSelection widened = new FixSelection(
                withUsersOfScripts(fixable(covered, true).stream().filter(isChosen)), filter);
        return widened.verified(
                widened.fixable(covered, true).stream().filter(isChosen).toList());
    }

    PendingFixes apply(boolean alsoUnsafe) {
        Set<Path> covered = modules.byFolder().keySet();
        return Fixer.fix(
                withUsersOfScripts(fixable(covered, alsoUnsafe).stream()),
                current -> new FixSelection(current, filter).fixable(covered, alsoUnsafe),
                filter::unignoredIn);
    }

    /** A module that the run does not cover may ignore a finding in a shared script, or rely on its failure. */
    private LintedModules withUsersOfScripts(Stream<Finding> fixed) {
        return modules.withUsersOf(fixed.flatMap(finding -> Objects.requireNonNull(finding.fix()).edits().stream())
                .map(edit -> edit.span().file().path())
                .filter(file -> !HostFiles.declaresHosts(file))
                .collect(Collectors.toSet()));
    }

    private List<Finding> fixable(Set<Path> covered, boolean alsoUnsafe) {
        Set<FindingKey> own = modules.results().stream()
                .filter(result -> covered.contains(result.folder()))
                .flatMap(result -> result.findings().stream())
                .map(FindingKey::of)
                .collect(Collectors.toSet());
        return offered(filter.shown(filter.unignoredIn(modules.results()))).stream()
                .filter(finding -> finding.fix() != null
                        && (alsoUnsafe || finding.fix().isSafe())
                        && own.contains(FindingKey.of(finding)))
                .toList();
    }
}
