package dev.failpath.simulate;

import dev.failpath.flow.Injection;
import dev.failpath.flow.Rehearsal;
import dev.failpath.flow.Trace;
import dev.failpath.terraform.Provisioner;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The provisioners of every instance, made ready when a run first needs them. */
final class Scripts {
    private final Topology topology;
    private final @Nullable Rehearsal[] rehearsals;
    private final BitSet hasSteps = new BitSet();
    private final BitSet isProtected = new BitSet();

    Scripts(Topology topology) {
        this.topology = topology;
        this.rehearsals = new Rehearsal[2 * topology.size()];
        for (int i = 0; i < topology.size(); i++) {
            hasSteps.set(slot(i, false), !topology.instance(i).phase(false).isEmpty());
            hasSteps.set(slot(i, true), !topology.instance(i).phase(true).isEmpty());
            isProtected.set(i, topology.instance(i).lifecycle().preventsDestroy());
        }
    }

    boolean isProtected(int instance) {
        return isProtected.get(instance);
    }

    Rehearsal of(int instance, boolean atDestroy) {
        Rehearsal rehearsal = rehearsals[slot(instance, atDestroy)];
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
    Rehearsal.@Nullable Performance play(
            int instance, boolean atDestroy, Rehearsal.@Nullable Remains left, @Nullable ProvisionerFault fault) {
        if (!hasSteps.get(slot(instance, atDestroy))) {
            return null;
        }
        Injection injection = fault != null
                        && fault.instance() == instance
                        && fault.provisioner().atDestroy() == atDestroy
                ? fault.in(topology.instance(instance))
                : null;
        return of(instance, atDestroy).play(left == null ? Rehearsal.Remains.NONE : left, injection);
    }

    private static int slot(int instance, boolean atDestroy) {
        return 2 * instance + (atDestroy ? 1 : 0);
    }
}
