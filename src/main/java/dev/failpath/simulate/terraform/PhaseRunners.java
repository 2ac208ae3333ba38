package dev.failpath.simulate.terraform;

import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.StepFailure;
import dev.failpath.flow.trace.Trace;
import dev.failpath.terraform.config.Provisioner;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The provisioners of every instance, made ready when a run first needs them. */
final class PhaseRunners {
    private final Topology topology;
    private final @Nullable PhaseRunner[] rehearsals;
    private final BitSet hasSteps = new BitSet();
    private final BitSet isProtected = new BitSet();

    PhaseRunners(Topology topology) {
        this.topology = topology;
        this.rehearsals = new PhaseRunner[2 * topology.size()];
        for (int i = 0; i < topology.size(); i++) {
            hasSteps.set(slot(i, false), !topology.instance(i).phase(false).isEmpty());
            hasSteps.set(slot(i, true), !topology.instance(i).phase(true).isEmpty());
            isProtected.set(i, topology.instance(i).lifecycle().preventsDestroy());
        }
    }

    boolean isProtected(int instance) {
        return isProtected.get(instance);
    }

    PhaseRunner of(int instance, boolean atDestroy) {
        PhaseRunner rehearsal = rehearsals[slot(instance, atDestroy)];
        if (rehearsal == null) {
            rehearsal = topology.instance(instance).scripts().of(atDestroy);
            rehearsals[slot(instance, atDestroy)] = rehearsal;
        }
        return rehearsal;
    }

    Trace traceOf(int instance, Provisioner provisioner) {
        return of(instance, provisioner.atDestroy())
                .trace(topology.instance(instance)
                        .phase(provisioner.atDestroy())
                        .indexOf(provisioner));
    }

    /** Null if the instance has no steps for that time. */
    PhaseRunner.@Nullable PhaseResult play(
            int instance,
            boolean atDestroy,
            PhaseRunner.@Nullable MachineSnapshot left,
            @Nullable ProvisionerFault fault) {
        if (!hasSteps.get(slot(instance, atDestroy))) {
            return null;
        }
        StepFailure injection = fault != null
                        && fault.instance() == instance
                        && fault.provisioner().atDestroy() == atDestroy
                ? fault.in(topology.instance(instance))
                : null;
        return of(instance, atDestroy).run(left == null ? PhaseRunner.MachineSnapshot.NONE : left, injection);
    }

    private static int slot(int instance, boolean atDestroy) {
        return 2 * instance + (atDestroy ? 1 : 0);
    }
}
