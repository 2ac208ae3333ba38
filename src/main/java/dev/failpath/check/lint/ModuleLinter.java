package dev.failpath.check.lint;

import dev.failpath.host.FoundHosts;
import dev.failpath.host.HostFormat;
import dev.failpath.project.ChainGroup;
import dev.failpath.project.Project;
import dev.failpath.project.installed.InstalledCall;
import dev.failpath.project.options.Environment;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.rule.terraform.TerraformRule;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.Workers;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.provision.ProvisionerHost;
import dev.failpath.terraform.script.ModuleHosts;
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

/** Finds the script hosts of one folder, and shows them and its module to the rules. */
public record ModuleLinter(Project project, List<Rule> rules) {
    public ModuleLinter withUnsaved(Collection<SourceFile> files) {
        return new ModuleLinter(project.withUnsaved(files), rules);
    }

    /** Lints the modules of earlier results again, with the files as this linter's project has them. */
    public List<ModuleLintResult> revisit(List<ModuleLintResult> earlier) {
        List<ModuleLintResult> steps =
                earlier.stream().filter(ModuleLintResult::isOfSteps).toList();
        List<ModuleLintResult> results = new ArrayList<>(Workers.map(
                earlier.stream().filter(result -> !result.isOfSteps()).toList(),
                result -> visit(result.folder(), read -> true).orElseThrow()));
        if (!steps.isEmpty()) {
            results.addAll(new StepLinter(project, rules).revisit(steps));
        }
        return results;
    }

    /** Returns empty, without running a rule, unless {@code isWanted} accepts the files that the module's scripts read. */
    Optional<ModuleLintResult> visit(Path folder, Predicate<Set<Path>> isWanted) {
        List<Optional<ModuleLintResult>> results = new ArrayList<>();
        List<HostFormat> formats =
                project.scope().isOwn(folder) ? project.scope().formatsIn(folder) : List.of();
        for (HostFormat format : formats) {
            FoundHosts found =
                    format.read(folder, project.tree(), project.configuration().commands());
            Set<Path> files = new HashSet<>(found.read());
            files.addAll(found.parsed());
            if (isWanted.test(files)) {
                results.add(Optional.of(new HostLinter(rules).visit(folder, found)));
            }
        }
        if (formats.isEmpty() || project.scope().hasModuleToCheck(folder)) {
            results.addAll(visitModule(project.module(folder), isWanted));
        }
        return results.stream().flatMap(Optional::stream).reduce(ModuleLintResult::plus);
    }

    private List<Optional<ModuleLintResult>> visitModule(ModuleConfig module, Predicate<Set<Path>> isWanted) {
        Path folder = module.folder();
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
        return results;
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
        List<ChainGroup> groups = module.hasHosts() ? uses.get() : List.of();
        ModuleAnalysis analysis = ModuleAnalysis.of(module, ChainGroup.chainsOf(groups), project::module);
        ModuleHosts hosts = ModuleHosts.of(analysis);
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
                hosts, groups, chains -> ModuleHosts.of(analysis.under(chains, project::module)), this::findingsIn));
        Set<Path> files = new HashSet<>(module.files());
        files.addAll(analysis.filesRead());
        files.addAll(callerFiles);
        return Optional.of(ModuleLintResult.of(
                module.folder(),
                new FoundHosts(hosts.all(), Set.of(), files, List.of()),
                findings.stream().map(placed).toList()));
    }

    /** Runs the parts of the rules that depend on the values of variables. */
    private List<Finding> findingsIn(ModuleHosts hosts) {
        ModuleAnalysis analysis = hosts.analysis();
        List<Finding> findings = new HostLinter(rules).findingsIn(hosts.all());
        for (Rule rule : rules) {
            if (rule instanceof TerraformRule terraformRule && !analysis.hosts().isEmpty()) {
                HostLinter.forEach(analysis.hosts(), host -> terraformRule.visitProvisioner(host, findings::add));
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
}
