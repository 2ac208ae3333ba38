package dev.failpath.terraform;

import dev.failpath.command.Behaviour.Trait;
import dev.failpath.eval.Assumption;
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
    private final List<AnalysedStep> outcomes;

    /** One instance of the module, under one assumption. */
    private record ScopedSite(Site site, ModuleScope scope) {}

    /** {@code modules} loads the module in a folder of the project. */
    public ModuleAnalysis(ModuleConfig module, List<Placement> placements, Function<Path, ModuleConfig> modules) {
        List<Site> sites = placements.stream()
                .map(placement -> Site.of(placement, modules))
                .toList();
        List<ScopedSite> instances = new ArrayList<>();
        for (Site site : sites) {
            for (Assumption assumption : List.of(Assumption.CONDITIONS_HOLD, Assumption.CONDITIONS_FAIL)) {
                ModuleScope.of(site.placement(), assumption, filesRead::add)
                        .forEach(scope -> instances.add(new ScopedSite(site, scope)));
            }
        }
        List<AnalysedStep> all = new ArrayList<>();
        Flow flow = new Flow(module.commands());
        for (Resource resource : module.resources()) {
            all.addAll(Crash.naming(
                    resource.block().header().file().path(), () -> analyse(resource, flow, sites, instances)));
        }
        FirstContacts contacts = new FirstContacts(all, sites, dependencies);
        boolean hostsHaveBash = runsRemotely(all, Trait.SH_IS_BASH) && !runsRemotely(all, Trait.SH_IS_PLAIN);
        outcomes = all.stream()
                .map(step -> step.inModule(contacts.in(step), hostsHaveBash))
                .toList();
    }

    private static boolean runsRemotely(List<AnalysedStep> steps, Trait trait) {
        return steps.stream()
                .filter(step -> step.provisioner().type().equals(Provisioner.REMOTE_EXEC))
                .flatMap(step -> step.trace().commands().stream())
                .anyMatch(command ->
                        command.behaviour().has(trait) && !command.setting().elsewhere());
    }

    private List<AnalysedStep> analyse(Resource resource, Flow flow, List<Site> sites, List<ScopedSite> instances) {
        ResourceAnalysis analysis = new ResourceAnalysis(resource, flow);
        instances.forEach(instance -> analysis.add(
                instance.scope(),
                new Lazy<>(() -> Phase.uploadsBefore(
                        new Dependencies.Node(instance.site(), resource.address()), instance.scope(), dependencies))));
        return analysis.outcomes(new Lazy<>(() -> Consequences.of(resource, sites, dependencies)));
    }

    public List<AnalysedStep> outcomes() {
        return outcomes;
    }

    /** The scripts and templates that the provisioners use. */
    public Set<Path> filesRead() {
        return filesRead;
    }
}
