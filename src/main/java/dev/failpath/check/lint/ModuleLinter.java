package dev.failpath.check.lint;

import dev.failpath.host.ScriptHost;
import dev.failpath.project.ChainGroup;
import dev.failpath.project.Project;
import dev.failpath.project.installed.InstalledCall;
import dev.failpath.project.options.Environment;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.catalogue.Rules;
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
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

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
        List<Optional<ModuleLintResult>> results = new ArrayList<>();
        if (project.scope().isOwn(folder)) {
            results.add(visit(module, () -> project.chainGroups(folder), isWanted, this::outsideInstalled, Set.of()));
        }
        for (InstalledCall call : project.scope().callsOf(folder)) {
            results.add(visit(
                    module,
                    () -> project.chainGroups(folder, call),
                    isWanted,
                    finding -> finding.onCall(call),
                    Set.of(call.header().file().path())));
        }
        return results.stream().flatMap(Optional::stream).reduce(ModuleLintResult::plus);
    }

    /** Moves a finding in an installed file, such as a script that the user's own provisioner runs, to the call that installed it. */
    Finding outsideInstalled(Finding finding) {
        return project.installed()
                .callOwning(finding.span().file().path())
                .map(finding::onCall)
                .orElse(finding);
    }

    private Optional<ModuleLintResult> visit(
            ModuleConfig module,
            Supplier<List<ChainGroup>> uses,
            Predicate<Set<Path>> isWanted,
            UnaryOperator<Finding> placed,
            Set<Path> callerFiles) {
        boolean hasHosts = module.resources().stream()
                .anyMatch(resource -> !resource.provisioners().isEmpty());
        List<ChainGroup> groups = hasHosts ? uses.get() : List.of();
        ModuleAnalysis analysis = ModuleAnalysis.of(module, ChainGroup.chainsOf(groups), project::module);
        if (!isWanted.test(analysis.filesRead())) {
            return Optional.empty();
        }
        List<Finding> findings = new ArrayList<>();
        List<Environment> all =
                groups.stream().flatMap(group -> group.environments().stream()).toList();
        Rules.ofKind(TerraformRule.class, rules)
                .forEach(rule -> visitModule(
                        rule, module, analysis.hosts(), finding -> findings.add(finding.inEnvironments(all))));
        findings.addAll(EnvironmentFindings.of(
                analysis, groups, chains -> analysis.under(chains, project::module), this::findingsIn));
        Set<Path> files = new HashSet<>(module.files());
        files.addAll(analysis.filesRead());
        files.addAll(callerFiles);
        return Optional.of(ModuleLintResult.of(
                module.folder(), analysis.hosts(), findings.stream().map(placed).toList(), files));
    }

    /** Runs the parts of the rules that depend on the values of variables. */
    private List<Finding> findingsIn(ModuleAnalysis analysis) {
        List<Finding> findings = new ArrayList<>();
        for (Rule rule : rules) {
            if (rule instanceof ScriptRule scriptRule) {
                forEach(analysis.hosts(), host -> scriptRule.visitHost(host, findings::add));
            } else if (rule instanceof TerraformRule terraformRule
                    && !analysis.hosts().isEmpty()) {
                forEach(analysis.hosts(), host -> terraformRule.visitProvisioner(host, findings::add));
                terraformRule.visitAnalysis(analysis, findings::add);
            }
        }
        return findings;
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
