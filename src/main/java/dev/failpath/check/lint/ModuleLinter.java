package dev.failpath.check.lint;

import dev.failpath.host.ScriptHost;
import dev.failpath.project.Project;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.script.ScriptRule;
import dev.failpath.rule.terraform.TerraformRule;
import dev.failpath.source.Crash;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.Workers;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.provision.ProvisionerHost;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Finds the script hosts of one module, and shows them and the module to the rules. */
public record ModuleLinter(Project project, List<Rule> rules) {
    public ModuleLinter withUnsaved(Collection<SourceFile> files) {
        return new ModuleLinter(project.withUnsaved(files), rules);
    }

    /** Lints the modules of earlier results again, with the files as this linter's project has them. */
    public List<ModuleLintResult> revisit(List<ModuleLintResult> earlier) {
        return Workers.map(
                earlier, result -> visit(result.folder(), read -> true).orElseThrow());
    }

    /** Returns empty, without running a rule, unless {@code isWanted} accepts the files that the module's scripts read. */
    Optional<ModuleLintResult> visit(Path folder, Predicate<Set<Path>> isWanted) {
        ModuleConfig module = project.module(folder);
        boolean hasHosts = module.resources().stream()
                .anyMatch(resource -> !resource.provisioners().isEmpty());
        ModuleAnalysis analysis =
                ModuleAnalysis.of(module, hasHosts ? project.callChains(folder) : List.of(), project::module);
        if (!isWanted.test(analysis.filesRead())) {
            return Optional.empty();
        }
        List<Finding> findings = new ArrayList<>();
        for (Rule rule : rules) {
            if (rule instanceof ScriptRule scriptRule) {
                forEach(analysis.hosts(), host -> scriptRule.visitHost(host, findings::add));
            } else if (rule instanceof TerraformRule terraformRule) {
                visitModule(terraformRule, module, analysis.hosts(), findings::add);
                forEach(analysis.hosts(), host -> terraformRule.visitProvisioner(host, findings::add));
                if (hasHosts) {
                    terraformRule.visitAnalysis(analysis, findings::add);
                }
            }
        }
        Set<Path> files = new HashSet<>(module.files());
        files.addAll(analysis.filesRead());
        return Optional.of(ModuleLintResult.of(folder, analysis.hosts(), findings, files));
    }

    private static void visitModule(
            TerraformRule rule, ModuleConfig module, List<ProvisionerHost> hosts, Consumer<Finding> report) {
        Map<Span, ProvisionerHost> byHeader = new HashMap<>();
        hosts.forEach(host -> byHeader.put(host.declaration().header(), host));
        rule.visitModule(
                module,
                finding -> report.accept(finding.withFix(finding.hosts().stream()
                        .findFirst()
                        .map(declaration -> byHeader.get(declaration.header()))
                        .flatMap(host -> rule.fixFor(finding, host))
                        .or(() -> Optional.ofNullable(finding.fix())))));
    }

    /** An internal error names the file of the host that was being visited. */
    private static <H extends ScriptHost> void forEach(List<H> hosts, Consumer<H> visit) {
        for (H host : hosts) {
            Crash.attributedTo(host.declaration().header().file().path(), () -> {
                visit.accept(host);
                return host;
            });
        }
    }
}
