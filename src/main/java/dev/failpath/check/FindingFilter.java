package dev.failpath.check;

import dev.failpath.check.baseline.Baseline;
import dev.failpath.check.baseline.EarlierFindings;
import dev.failpath.check.baseline.FindingIdentity;
import dev.failpath.check.ignore.IgnoreFilter;
import dev.failpath.check.lint.LintResult;
import dev.failpath.check.lint.ModuleLintResult;
import dev.failpath.check.lint.ModuleLinter;
import dev.failpath.check.lint.RuleLevels;
import dev.failpath.harness.Pipeline;
import dev.failpath.rule.Finding;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.rule.meta.MetaRule;
import dev.failpath.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Decides which findings the user sees: it applies the levels, the ignore comments, the baseline, {@code --new-only} and
 * {@code --select}.
 *
 * @param pipelineSteps the address of the pipeline step at each place, which is part of a finding's identity
 * @param isWanted the other findings are not shown or fixed, but their rules run, so that no fix adds to them
 */
record FindingFilter(
        Path root,
        RuleLevels levels,
        Baseline baseline,
        Map<Span, String> pipelineSteps,
        EarlierFindings earlier,
        Predicate<Finding> isWanted) {
    static FindingFilter of(Path root, RuleLevels levels, Baseline baseline, List<Pipeline> pipelines) {
        Map<Span, String> steps = new HashMap<>();
        pipelines.forEach(pipeline ->
                pipeline.steps().forEach(step -> steps.putIfAbsent(step.span(), Pipeline.addressOf(step, true))));
        return new FindingFilter(root, levels, baseline, steps, EarlierFindings.NONE, finding -> true);
    }

    FindingFilter narrowedTo(Predicate<Finding> narrower) {
        return new FindingFilter(root, levels, baseline, pipelineSteps, earlier, isWanted.and(narrower));
    }

    FindingFilter without(EarlierFindings old) {
        return new FindingFilter(root, levels, baseline, pipelineSteps, old, isWanted);
    }

    /** The findings in these modules whose rules are on, at their configured levels. */
    List<Finding> enabledIn(Collection<ModuleLintResult> results) {
        return levels.apply(ModuleLintResult.findingsOf(results));
    }

    /** The enabled findings in these modules that no comment ignores. */
    List<Finding> unignoredIn(Collection<ModuleLintResult> results) {
        return IgnoreFilter.of(results).apply(enabledIn(results));
    }

    /** All the enabled findings of a run that no comment ignores, and one for each comment that ignores nothing. */
    List<Finding> unignored(LintResult lint, RunCoverage coverage) {
        IgnoreFilter comments = IgnoreFilter.of(lint.modules().results());
        List<Finding> findings = new ArrayList<>(comments.apply(levels.apply(lint.findings())));
        Set<Path> files = new TreeSet<>();
        lint.modules().results().forEach(result -> files.addAll(result.files()));
        lint.pipelines().forEach(pipeline -> files.add(pipeline.document().file()));
        ModuleLinter linter = lint.modules().linter();
        files.removeIf(file -> linter.project().installed().callOwning(file).isPresent());
        List<MetaRule> rules = Rules.ofKind(MetaRule.class, linter.rules());
        List<Finding> unused = new ArrayList<>();
        for (Path path : files) {
            linter.project()
                    .tree()
                    .find(path)
                    .ifPresent(file -> comments.reportUnused(file, coverage::hasRun, rules, unused::add));
        }
        findings.addAll(comments.apply(levels.apply(unused)));
        return findings;
    }

    Baseline.Filtered againstBaseline(List<Finding> findings) {
        return baseline.filter(findings, this::identityOf);
    }

    /** The unignored findings that are shown. */
    List<Finding> shown(List<Finding> unignored) {
        return wantedAndNew(againstBaseline(unignored).fresh(), unignored);
    }

    /** The revision is matched with all the findings, or else it and the baseline could each hide one of two copies. */
    List<Finding> wantedAndNew(List<Finding> notInBaseline, List<Finding> unignored) {
        Set<Finding> old = earlier.among(unignored, this::identityOf);
        return notInBaseline.stream()
                .filter(finding -> isWanted.test(finding) && !old.contains(finding))
                .toList();
    }

    FindingIdentity identityOf(Finding finding) {
        return FindingIdentity.of(finding, root, pipelineSteps);
    }
}
