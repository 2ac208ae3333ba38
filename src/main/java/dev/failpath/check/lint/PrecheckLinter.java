package dev.failpath.check.lint;

import dev.failpath.harness.Pipeline;
import dev.failpath.project.Project;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.rule.harness.PipelineRule;
import dev.failpath.rule.meta.MetaRule;
import dev.failpath.rule.terraform.TerraformRule;
import dev.failpath.terraform.config.ModuleConfig;
import java.util.ArrayList;
import java.util.List;

/** Runs some rules on configuration as it is written, without interpreting any script. The simulator starts with this. */
public record PrecheckLinter(Project project, List<Rule> rules) {
    /** Returns what the rules find in the modules, and in their files that do not parse. */
    public List<Finding> inModules(List<ModuleConfig> modules) {
        List<Finding> findings = new ArrayList<>();
        for (Rule rule : rules) {
            if (rule instanceof TerraformRule terraformRule) {
                modules.forEach(module -> terraformRule.visitModule(module, findings::add));
            } else if (rule instanceof MetaRule metaRule) {
                project.problems(modules.stream().map(ModuleConfig::folder).toList())
                        .forEach(problem -> metaRule.visitProblem(problem, findings::add));
            }
        }
        return FindingMerger.byCause(findings).stream()
                .map(finding -> finding.withoutSecrets(project.secrets()))
                .toList();
    }

    public List<Finding> inPipeline(Pipeline pipeline) {
        List<Finding> findings = new ArrayList<>();
        Rules.ofKind(PipelineRule.class, rules).forEach(rule -> rule.visitPipeline(pipeline, List.of(), findings::add));
        return findings.stream()
                .map(finding -> finding.withoutSecrets(project.secrets()))
                .toList();
    }
}
