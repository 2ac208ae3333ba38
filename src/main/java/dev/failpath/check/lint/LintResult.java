package dev.failpath.check.lint;

import dev.failpath.harness.Pipeline;
import dev.failpath.rule.Finding;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.rule.meta.MetaRule;
import dev.failpath.source.Crash;
import dev.failpath.source.FileProblem;
import java.util.ArrayList;
import java.util.List;

/**
 * All that the rules found in one project, before levels, ignore comments and the baseline apply.
 *
 * @param otherFindings the findings in pipelines, and in the comparison with an earlier revision
 * @param problems the files that could not be read or parsed
 * @param crashes the internal errors, by file
 */
public record LintResult(
        LintedModules modules,
        List<Finding> otherFindings,
        List<Pipeline> pipelines,
        List<FileProblem> problems,
        List<Crash> crashes) {

    /** Returns one finding for each place. Findings with one cause are not merged yet. */
    public List<Finding> findings() {
        List<Finding> findings = new ArrayList<>(ModuleLintResult.findingsOf(modules.results()));
        findings.addAll(otherFindings);
        List<MetaRule> rules = Rules.ofKind(MetaRule.class, modules.linter().rules());
        for (FileProblem problem : problems) {
            rules.forEach(rule -> rule.visitProblem(
                    problem, finding -> findings.add(modules.linter().outsideInstalled(finding))));
        }
        return findings;
    }
}
