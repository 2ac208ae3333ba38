package dev.failpath.terraform.order;

import dev.failpath.eval.variant.Choices;
import dev.failpath.eval.variant.Exploration;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.provision.ProvisionerHost;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Finds the races for files in which a module takes part. Accesses are compared only within one variant, so the two
 * sides of an unknown condition never meet.
 */
public final class FileRaces {

    private final ModuleAnalysis analysis;
    private final List<FileRace> races = new ArrayList<>();

    /** Which blocks name a file is the same in every variant, and under every root. */
    private final IdentityHashMap<ModuleConfig, List<ArgumentAccesses>> arguments = new IdentityHashMap<>();

    private FileRaces(ModuleAnalysis analysis) {
        this.analysis = analysis;
    }

    public static List<FileRace> in(ModuleAnalysis analysis) {
        boolean stepsWrite = analysis.hosts().stream().anyMatch(FileRaces::mayWrite);
        FileRaces search = new FileRaces(analysis);
        for (Neighbourhood modules : Neighbourhood.allOf(analysis.context().nodes())) {
            if (stepsWrite || modules.all().map(ModuleNode::module).anyMatch(AccessSearch::hasWritingBlock)) {
                search.addVariants(modules);
            }
        }
        return search.races;
    }

    /** The second variant takes the other side of the first one's conditions, and a third switches on all it can. */
    private void addVariants(Neighbourhood modules) {
        Choices choices = new Choices();
        Exploration variants = new Exploration(choices);
        variants.next();
        addRaces(modules, new SampledInstances(choices, false));
        if (variants.next()) {
            addRaces(modules, new SampledInstances(choices, false));
            addRaces(modules, new SampledInstances(new Choices(), true));
        }
    }

    private void addRaces(Neighbourhood modules, SampledInstances instances) {
        AccessSearch search = new AccessSearch(
                modules,
                instances,
                analysis.context(),
                module -> arguments.computeIfAbsent(module, ArgumentAccesses::allIn));
        RaceSearch.among(search.all(), analysis.context().graph()).stream()
                .filter(race -> search.isOwn(race.access()) || search.isOwn(race.write()))
                .forEach(races::add);
    }

    private static boolean mayWrite(ProvisionerHost host) {
        return !host.provisioner().atDestroy()
                && (host.hasOtherWork()
                        || host.resource().connectionArgument(host.provisioner(), "script_path") != null
                        || host.trace().commands().stream().anyMatch(CommandAccesses::writesFile));
    }
}
