package dev.failpath.terraform;

import dev.failpath.command.Behaviour.Trait;
import dev.failpath.eval.Choices;
import dev.failpath.flow.Flow;
import dev.failpath.source.Crash;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Puts every provisioner of one module to the script interpreter. */
public final class ModuleAnalysis {

    private final Dependencies dependencies = new Dependencies();
    private final Set<Path> filesRead = new HashSet<>();
    private final Choices choices = new Choices();
    private final ChosenScopes scopes = new ChosenScopes(choices, filesRead::add);
    private final List<AnalysedStep> outcomes;

    /** {@code modules} loads the module in a folder of the project. */
    public ModuleAnalysis(ModuleConfig module, List<Placement> placements, Function<Path, ModuleConfig> modules) {
        List<Site> sites = Site.allOf(placements, modules);
        List<AnalysedStep> all = new ArrayList<>();
        Flow flow = new Flow(module.commands());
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
                        command.behaviour().has(trait) && !command.setting().elsewhere());
    }

    private List<AnalysedStep> analyse(Resource resource, Flow flow, List<Site> sites) {
        if (resource.provisioners().isEmpty()) {
            return List.of();
        }
        ResourceAnalysis analysis = new ResourceAnalysis(resource, flow, choices);
        for (Site site : sites) {
            ModuleScope scope = scopes.of(site.placement());
            analysis.add(
                    scope,
                    new Lazy<>(() ->
                            UpstreamUploads.of(new Dependencies.Node(site, resource.address()), scope, dependencies)));
        }
        if (!resource.hasDestroyProvisioner()) {
            return analysis.outcomes(new Lazy<>(() -> Consequences.of(resource, sites, dependencies)));
        }
        // For a cleanup this searches the graph, and a search that stops early must be known before the rules run.
        Consequences consequences = Consequences.of(resource, sites, dependencies);
        return analysis.outcomes(() -> consequences);
    }

    /** Notes a search of the graph that stopped early. */
    private AnalysedStep withGraphLimit(AnalysedStep step, List<Site> sites) {
        return sites.stream()
                        .anyMatch(site -> dependencies.wasCutShort(
                                new Dependencies.Node(site, step.resource().address())))
                ? step.past(Dependencies.TOO_MANY)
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
