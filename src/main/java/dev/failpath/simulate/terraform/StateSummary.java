package dev.failpath.simulate.terraform;

import dev.failpath.consequence.RerunProblem;
import dev.failpath.consequence.RerunSearch;
import dev.failpath.simulate.Operation;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.config.StepPhase;
import dev.failpath.terraform.deploy.Instance;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a state holds that an apply has left unfinished, and what the next run makes of it. Instances are known by index.
 *
 * @param deposed the number of deposed objects of each instance that has any
 * @param next the next run without a fault, and without what a failed script has left behind, which no state shows
 * @param unrepeatable the commands of the tainted objects that go wrong if the failed run has got past them
 */
public record StateSummary(
        List<Integer> tainted,
        SortedMap<Integer, Integer> deposed,
        TerraformRun next,
        List<SkippedCleanup> skipped,
        List<TerraformRun.Repeat> unrepeatable) {
    /** An object that the next run drops without running its cleanups. */
    public record SkippedCleanup(int instance, Reason reason) {}

    /** Why Terraform runs no cleanup. */
    public enum Reason {
        TAINTED,
        DEPOSED,
        CREATE_BEFORE_DESTROY,
        FORGOTTEN,
        /** The block is deleted, or is a {@code removed} block in a child module. */
        REMOVED
    }

    static StateSummary of(ModuleSimulator simulator, TerraformRun next) {
        Topology topology = simulator.topology();
        List<Integer> tainted = new ArrayList<>();
        SortedMap<Integer, Integer> deposed = new TreeMap<>();
        List<TerraformRun.Repeat> unrepeatable = new ArrayList<>();
        for (int i = 0; i < topology.size(); i++) {
            Instance instance = topology.instance(i);
            if (instance.prior().deposed() > 0) {
                deposed.put(i, instance.prior().deposed());
            }
            if (instance.prior().isTainted()) {
                tainted.add(i);
                if (next.operation() == Operation.APPLY) {
                    unrepeatable.addAll(conflictsOf(i, simulator));
                }
            }
        }
        List<SkippedCleanup> skipped = next.uncleaned().stream()
                .flatMap(i -> reasonsFor(i, topology.instance(i), next).map(reason -> new SkippedCleanup(i, reason)))
                .toList();
        return new StateSummary(tainted, deposed, next, skipped, unrepeatable);
    }

    /** Returns the ways out for a tainted object, best first. */
    public static List<Recovery> recoveriesOf(Instance tainted) {
        Stream<Recovery.Action> actions = tainted.lifecycle().preventsDestroy()
                ? Stream.of(Recovery.Action.UNTAINT, Recovery.Action.FORGET)
                : Stream.of(
                        Recovery.Action.APPLY_AGAIN,
                        Recovery.Action.UNTAINT,
                        Recovery.Action.DESTROY_TAINTED,
                        Recovery.Action.FORGET);
        return actions.map(action -> new Recovery(action, RunProblems.NONE)).toList();
    }

    private static List<TerraformRun.Repeat> conflictsOf(int index, ModuleSimulator simulator) {
        Instance instance = simulator.topology().instance(index);
        if (instance.removal() != Removal.NONE) {
            return List.of();
        }
        return RerunSearch.run(simulator.runners().of(index, StepPhase.CREATE)).problems().stream()
                .map(RerunProblem::conflict)
                .flatMap(Recovery::withOtherOperands)
                .map(conflict -> new TerraformRun.Repeat(
                        index, instance.phase(StepPhase.CREATE).get(conflict.step()), conflict))
                .toList();
    }

    /** An instance may lose both its current object and some deposed ones. */
    private static Stream<Reason> reasonsFor(int index, Instance instance, TerraformRun next) {
        Stream<Reason> ofDeposed = instance.prior().deposed() > 0 ? Stream.of(Reason.DEPOSED) : Stream.empty();
        boolean keepsObject = Set.of(InstanceOutcome.UNTOUCHED, InstanceOutcome.UPDATED, InstanceOutcome.SKIPPED)
                .contains(next.outcomeOf(index));
        return !instance.prior().exists() || keepsObject || next.runsSteps(index, StepPhase.DESTROY)
                ? ofDeposed
                : Stream.concat(Stream.of(reasonFor(index, instance, next)), ofDeposed);
    }

    private static Reason reasonFor(int index, Instance instance, TerraformRun next) {
        if (next.forgets(index)) {
            return Reason.FORGOTTEN;
        }
        if (instance.prior().isTainted()) {
            return Reason.TAINTED;
        }
        return next.removalOf(index) == Removal.DESTROYS_WITHOUT_CLEANUP
                ? Reason.REMOVED
                : Reason.CREATE_BEFORE_DESTROY;
    }
}
