package dev.failpath.simulate.terraform;

import dev.failpath.consequence.LostCleanup;
import dev.failpath.flow.MachineSnapshot;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.trace.Trace;
import dev.failpath.terraform.config.ResourceStep;
import dev.failpath.terraform.config.StepPhase;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs any phase of any instance. Each {@link PhaseRunner} is built on first use. */
final class PhaseRunners {
    private final Topology topology;
    private final Map<StepPhase, @Nullable PhaseRunner[]> runners = new EnumMap<>(StepPhase.class);
    private final Map<Integer, Optional<LostCleanup>> lostCleanups = new HashMap<>();
    private final Map<StepPhase, BitSet> hasSteps = new EnumMap<>(StepPhase.class);
    private final BitSet hasActions = new BitSet();
    private final BitSet preventsDestroy = new BitSet();

    PhaseRunners(Topology topology) {
        this.topology = topology;
        for (int i = 0; i < topology.size(); i++) {
            for (ResourceStep step : topology.instance(i).allSteps()) {
                hasSteps.computeIfAbsent(step.phase(), unused -> new BitSet()).set(i);
                hasActions.set(i, hasActions.get(i) || step.phase().isEvent());
            }
            preventsDestroy.set(i, topology.instance(i).lifecycle().preventsDestroy());
        }
    }

    boolean preventsDestroy(int instance) {
        return preventsDestroy.get(instance);
    }

    boolean hasActions(int instance) {
        return hasActions.get(instance);
    }

    PhaseRunner of(int instance, StepPhase phase) {
        @Nullable PhaseRunner[] all = runners.computeIfAbsent(phase, unused -> new PhaseRunner[topology.size()]);
        PhaseRunner runner = all[instance];
        if (runner == null) {
            runner = topology.instance(instance).runnerOf(phase);
            all[instance] = runner;
        }
        return runner;
    }

    Trace traceOf(int instance, ResourceStep step) {
        return of(instance, step.phase())
                .traces()
                .get(topology.instance(instance).phase(step.phase()).indexOf(step));
    }

    /** Returns the work of an instance that loses its cleanup if the creation fails after it. */
    Optional<LostCleanup> lostCleanupOf(int instance) {
        return lostCleanups.computeIfAbsent(
                instance,
                unused -> Objects.requireNonNull(topology.instance(instance).steps())
                        .lostCleanup(provisioner -> traceOf(instance, provisioner)));
    }

    /**
     * Runs one phase of an instance, and returns null if that has no step.
     *
     * @param left what earlier runs have left on the machines, if anything
     */
    PhaseRunner.@Nullable PhaseResult run(
            int instance, StepPhase phase, @Nullable MachineSnapshot left, @Nullable InstanceFault fault) {
        BitSet owners = hasSteps.get(phase);
        if (owners == null || !owners.get(instance)) {
            return null;
        }
        StepFault injection =
                fault != null && fault.instance() == instance && fault.step().phase() == phase
                        ? fault.in(topology.instance(instance))
                        : null;
        return of(instance, phase).run(left == null ? MachineSnapshot.NONE : left, injection);
    }
}
