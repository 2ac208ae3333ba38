package dev.failpath.terraform.order;

import dev.failpath.eval.variant.Choices;
import dev.failpath.eval.variant.Exploration;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.provision.ProvisionerHost;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the races for files in which a module takes part. Accesses are compared only within one variant, so the two
 * sides of an unknown condition never meet.
 */
public final class FileRaces {

    private FileRaces() {}

    public static List<FileRace> in(ModuleAnalysis analysis) {
        boolean stepsWrite = analysis.hosts().stream().anyMatch(FileRaces::mayWrite);
        List<FileRace> races = new ArrayList<>();
        for (Neighbourhood modules : Neighbourhood.allOf(analysis.context().nodes())) {
            if (!stepsWrite && modules.all().map(ModuleNode::module).noneMatch(AccessSearch::hasWritingBlock)) {
                continue;
            }
            Choices choices = new Choices();
            Exploration variants = new Exploration(choices);
            variants.next();
            addRaces(modules, new SampledInstances(choices, false), analysis, races);
            // The second variant takes the other side of the first one's conditions, and a third switches on all it
            // can.
            if (variants.next()) {
                addRaces(modules, new SampledInstances(choices, false), analysis, races);
                addRaces(modules, new SampledInstances(new Choices(), true), analysis, races);
            }
        }
        return races;
    }

    private static void addRaces(
            Neighbourhood modules, SampledInstances instances, ModuleAnalysis analysis, List<FileRace> races) {
        AccessSearch search = new AccessSearch(modules, instances, analysis.context());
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
