package dev.failpath.terraform.provision;

import dev.failpath.command.Behaviour.Trait;
import dev.failpath.eval.variant.Choices;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.source.Crash;
import dev.failpath.source.Lazy;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.graph.GraphConsequences;
import dev.failpath.terraform.scope.ModuleScope;
import dev.failpath.terraform.scope.VariantScopes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Puts every provisioner of one module to the script interpreter. */
public final class ModuleAnalysis {

    private final DependencyGraph dependencies = new DependencyGraph();
    private final Set<Path> filesRead = new HashSet<>();
    private final Choices choices = new Choices();
    private final VariantScopes scopes = new VariantScopes(choices, filesRead::add);
    private final List<AnalysedStep> outcomes;

    /** {@code modules} loads the module in a folder of the project. */
    public ModuleAnalysis(ModuleConfig module, List<CallChain> placements, Function<Path, ModuleConfig> modules) {
        List<ModuleNode> sites = ModuleNode.allOf(placements, modules);
        List<AnalysedStep> all = new ArrayList<>();
        ScriptAnalyser flow = new ScriptAnalyser(module.commands());
        for (Resource resource : module.resources()) {
            all.addAll(Crash.naming(resource.block().header().file().path(), () -> analyse(resource, flow, sites)));
        }
        FirstContacts contacts = new FirstContacts(all, sites, dependencies);
        boolean hostsHaveBash = runsRemotely(all, Trait.SH_IS_BASH) && !runsRemotely(all, Trait.SH_IS_PLAIN);
        outcomes = all.stream()
                .map(step -> step.inModule(contacts.in(step), hostsHaveBash))
                .map(step -> withGraphLimit(step, sites))
                .toList();
    }

    private static boolean runsRemotely(List<AnalysedStep> steps, Trait trait) {
        return steps.stream()
                .filter(step -> step.provisioner().type().equals(Provisioner.REMOTE_EXEC))
                .flatMap(step -> step.trace().commands().stream())
                .anyMatch(command ->
                        command.behaviour().has(trait) && !command.setting().remote());
    }

    private List<AnalysedStep> analyse(Resource resource, ScriptAnalyser flow, List<ModuleNode> sites) {
        if (resource.provisioners().isEmpty()) {
            return List.of();
        }
        ResourceAnalysis analysis = new ResourceAnalysis(resource, flow, choices);
        for (ModuleNode site : sites) {
            ModuleScope scope = scopes.of(site.chain());
            analysis.add(
                    scope,
                    new Lazy<>(() -> UpstreamUploads.of(
                            new DependencyGraph.Node(site, resource.address()), scope, dependencies)));
        }
        if (!resource.hasDestroyProvisioner()) {
            return analysis.outcomes(new Lazy<>(() -> GraphConsequences.of(resource, sites, dependencies)));
        }
        // For a cleanup this searches the graph, and a search that stops early must be known before the rules run.
        GraphConsequences consequences = GraphConsequences.of(resource, sites, dependencies);
        return analysis.outcomes(() -> consequences);
    }

    /** Notes a search of the graph that stopped early. */
    private AnalysedStep withGraphLimit(AnalysedStep step, List<ModuleNode> sites) {
        return sites.stream()
                        .anyMatch(site -> dependencies.wasCutShort(
                                new DependencyGraph.Node(site, step.resource().address())))
                ? step.past(DependencyGraph.TOO_MANY)
                : step;
    }

    public List<AnalysedStep> outcomes() {
        return outcomes;
    }

    /** The scripts and templates that the provisioners use. */
    public Set<Path> filesRead() {
        return filesRead;
    }
}
