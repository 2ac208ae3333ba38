package dev.failpath.simulate.terraform;

import dev.failpath.consequence.LostCleanup;
import dev.failpath.flow.MachineSnapshot;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.trace.Trace;
import dev.failpath.terraform.config.Provisioner;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the create-time steps or the cleanups of any instance. Each {@link PhaseRunner} is built on first use. */
final class PhaseRunners {
    private final Topology topology;
    private final @Nullable PhaseRunner[] runners;
    private final Map<Integer, Optional<LostCleanup>> lostCleanups = new HashMap<>();
    private final BitSet hasSteps = new BitSet();
    private final BitSet preventsDestroy = new BitSet();

    PhaseRunners(Topology topology) {
        this.topology = topology;
        this.runners = new PhaseRunner[2 * topology.size()];
        for (int i = 0; i < topology.size(); i++) {
            hasSteps.set(slot(i, false), !topology.instance(i).phase(false).isEmpty());
            hasSteps.set(slot(i, true), !topology.instance(i).phase(true).isEmpty());
            preventsDestroy.set(i, topology.instance(i).lifecycle().preventsDestroy());
        }
    }

    boolean preventsDestroy(int instance) {
        return preventsDestroy.get(instance);
    }

    PhaseRunner of(int instance, boolean atDestroy) {
        PhaseRunner runner = runners[slot(instance, atDestroy)];
        if (runner == null) {
            runner = topology.instance(instance).scripts().of(atDestroy);
            runners[slot(instance, atDestroy)] = runner;
        }
        return runner;
    }

    Trace traceOf(int instance, Provisioner provisioner) {
        return of(instance, provisioner.atDestroy())
                .traces()
                .get(topology.instance(instance).phase(provisioner.atDestroy()).indexOf(provisioner));
    }

    /** Returns the work of an instance that loses its cleanup if the creation fails after it. */
    Optional<LostCleanup> lostCleanupOf(int instance) {
        return lostCleanups.computeIfAbsent(
                instance,
                unused -> Objects.requireNonNull(topology.instance(instance).steps())
                        .lostCleanup(provisioner -> traceOf(instance, provisioner)));
    }

    /**
     * Runs an instance's create-time steps or its cleanups, and returns null if it has none.
     *
     * @param left what earlier runs have left on the machines, if anything
     */
    PhaseRunner.@Nullable PhaseResult run(
            int instance, boolean atDestroy, @Nullable MachineSnapshot left, @Nullable ProvisionerFault fault) {
        if (!hasSteps.get(slot(instance, atDestroy))) {
            return null;
        }
        StepFault injection = fault != null
                        && fault.instance() == instance
                        && fault.provisioner().atDestroy() == atDestroy
                ? fault.in(topology.instance(instance))
                : null;
        return of(instance, atDestroy).run(left == null ? MachineSnapshot.NONE : left, injection);
    }

    private static int slot(int instance, boolean atDestroy) {
        return 2 * instance + (atDestroy ? 1 : 0);
    }
}
