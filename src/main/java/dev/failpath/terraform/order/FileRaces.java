package dev.failpath.terraform.order;

import java.util.ArrayList;
import dev.failpath.eval.variant.Choices;
import dev.failpath.eval.variant.Exploration;
import java.util.List;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.provision.ProvisionerHost;
/** Finds the races for files in which a module takes part. */
public final class FileRaces {
    /** The second variant takes the other side of the first one's unknown conditions. */
    private static final int MOST_VARIANTS = 2;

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
            for (int i = 0; i < MOST_VARIANTS && variants.next(); i++) {
                AccessSearch search = new AccessSearch(modules, new SampledInstances(choices), analysis.context());
                RaceSearch.among(search.all(), analysis.context().graph()).stream()
                        .filter(race -> search.isOwn(race.access()) || search.isOwn(race.write()))
                        .forEach(races::add);
            }
        }
        return races;
    }

    private static boolean mayWrite(ProvisionerHost host) {
        return !host.provisioner().atDestroy()
                && (host.hasOtherWork()
                        || host.resource().connectionArgument(host.provisioner(), "script_path") != null
                        || host.trace().commands().stream().anyMatch(CommandAccesses::writesFile));
    }
}
