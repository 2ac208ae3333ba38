package dev.failpath.terraform.provision;

import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.LostCleanup;
import dev.failpath.consequence.RerunProblem;
import dev.failpath.flow.FaultPoint;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.terraform.config.Resource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Adds to a resource's hosts what their failures owe to its other provisioners. The provisioners of each machine are
 * interpreted apart, but a failure on one machine starts those of the other again too.
 */
final class EarlierSteps {
    private EarlierSteps() {}

    /** Returns the hosts, which must be all the provisioners of the resource in order. */
    static List<ProvisionerHost> addedTo(List<ProvisionerHost> hosts, Resource resource) {
        LostCleanup lost = new ProvisionerSteps(resource)
                .lostCleanup(each -> hosts.get(each.index() - 1).trace())
                .orElse(null);
        Map<Boolean, Consequence> harmByPhase = new HashMap<>();
        List<ProvisionerHost> completed = new ArrayList<>();
        int step = 0;
        for (ProvisionerHost host : hosts) {
            boolean atDestroy = host.provisioner().atDestroy();
            ScriptAnalysis.Reruns reruns = host.analysis().reruns();
            Consequence atStart = harmByPhase.getOrDefault(atDestroy, Consequence.RECOVERS);
            if (lost != null && !atDestroy) {
                for (Invocation command : host.trace().commands()) {
                    if (command.behaviour().mayFailByChance()
                            && lost.precedes(step, new FaultPoint.Command(command), host.trace())) {
                        reruns.harm().merge(command.span(), Consequence.LEAKS, Consequence::or);
                    }
                }
                step++;
            }
            completed.add(new ProvisionerHost(
                    resource,
                    host.provisioner(),
                    host.analysis().withReruns(new ScriptAnalysis.Reruns(reruns.problems(), reruns.harm(), atStart)),
                    lost != null && atDestroy && host.trace().commands().contains(lost.undo()) ? lost : null,
                    host.consequences()));
            harmByPhase.put(
                    atDestroy,
                    reruns.problems().stream()
                            .filter(problem -> problem.halfway() == null)
                            .map(RerunProblem::consequence)
                            .reduce(atStart, Consequence::or));
        }
        return completed;
    }
}
