package dev.failpath.simulate.terraform;

import dev.failpath.flow.MachineSnapshot;
import dev.failpath.terraform.config.StepPhase;
import dev.failpath.terraform.prior.PriorObject;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Terraform's state, together with what scripts have left on their machines. Every set and array is by instance index.
 */
public final class TerraformState {
    final BitSet present = new BitSet();
    final BitSet tainted = new BitSet();
    final int[] deposed;

    /** The objects that differ from their configuration, so that they are replaced or updated until that succeeds. */
    final BitSet needsReplacement = new BitSet();

    final BitSet needsUpdate = new BitSet();

    /** The objects that still have the dependencies that the starting point gave them. */
    final BitSet keepsDependencies = new BitSet();

    /** The objects of the starting point whose create-time steps have run to their end, and whose work is still there. */
    final BitSet provisioned = new BitSet();

    /** The instances for which an apply imports an object, if the state has none. */
    final BitSet importable = new BitSet();

    /** The objects that the plan of the coming run has imported. No later state inherits this. */
    final BitSet justImported = new BitSet();

    /** The number of the run that created each object, and of the run that last wrote its arguments. */
    final int[] createdInRun;

    final int[] writtenInRun;

    /** What the create-time steps, and the cleanups of an unfinished destroy, have left on their machines. */
    final @Nullable MachineSnapshot[] leftByCreate;

    final @Nullable MachineSnapshot[] leftByDestroy;
    /** What the actions have left, for the few instances that have any. */
    final Map<InstancePhase, MachineSnapshot> leftByActions = new HashMap<>();

    int runs;

    private TerraformState(int size) {
        deposed = new int[size];
        createdInRun = new int[size];
        writtenInRun = new int[size];
        leftByCreate = new MachineSnapshot[size];
        leftByDestroy = new MachineSnapshot[size];
    }

    /** Returns the state before the first run: the objects of the starting point, and those that its plan imports. */
    static TerraformState initial(Topology topology) {
        TerraformState state = new TerraformState(topology.size());
        for (int i = 0; i < topology.size(); i++) {
            PriorObject prior = topology.instance(i).prior();
            boolean awaitsImport =
                    prior.isImported() && topology.deployment().start().plan() == null;
            state.present.set(i, prior.exists() && !awaitsImport);
            state.importable.set(i, awaitsImport || prior.ifImported() != null);
            state.justImported.set(i, prior.isImported() && !awaitsImport);
            state.tainted.set(i, prior.isTainted());
            state.deposed[i] = prior.deposed();
            state.setDrift(i, prior.drift());
            state.keepsDependencies.set(i, !prior.dependencies().isEmpty());
            state.provisioned.set(i, prior.exists() && !prior.isTainted() && !prior.isImported());
        }
        return state;
    }

    /** Returns the state that an apply plans from. A destroy ignores {@code import} blocks. */
    TerraformState withImports(Topology topology) {
        BitSet missing = (BitSet) importable.clone();
        missing.andNot(present);
        if (missing.isEmpty()) {
            return this;
        }
        TerraformState state = copy();
        state.present.or(missing);
        state.justImported.or(missing);
        missing.stream()
                .forEach(i -> state.setDrift(i, topology.instance(i).prior().ifImported()));
        return state;
    }

    private void setDrift(int instance, PriorObject.@Nullable Drift drift) {
        needsReplacement.set(instance, drift == PriorObject.Drift.NEEDS_REPLACEMENT);
        needsUpdate.set(instance, drift == PriorObject.Drift.NEEDS_UPDATE);
    }

    /** Returns a copy for the next run to change. */
    TerraformState next() {
        TerraformState next = copy();
        next.runs++;
        return next;
    }

    private TerraformState copy() {
        TerraformState copy = new TerraformState(createdInRun.length);
        copy.present.or(present);
        copy.tainted.or(tainted);
        copy.needsReplacement.or(needsReplacement);
        copy.needsUpdate.or(needsUpdate);
        copy.keepsDependencies.or(keepsDependencies);
        copy.provisioned.or(provisioned);
        copy.importable.or(importable);
        System.arraycopy(deposed, 0, copy.deposed, 0, createdInRun.length);
        System.arraycopy(createdInRun, 0, copy.createdInRun, 0, createdInRun.length);
        System.arraycopy(writtenInRun, 0, copy.writtenInRun, 0, createdInRun.length);
        System.arraycopy(leftByCreate, 0, copy.leftByCreate, 0, createdInRun.length);
        System.arraycopy(leftByDestroy, 0, copy.leftByDestroy, 0, createdInRun.length);
        copy.leftByActions.putAll(leftByActions);
        copy.runs = runs;
        return copy;
    }

    @Nullable
    MachineSnapshot leftBy(InstancePhase steps) {
        return steps.phase().isEvent()
                ? leftByActions.get(steps)
                : (steps.phase() == StepPhase.DESTROY ? leftByDestroy : leftByCreate)[steps.instance()];
    }

    public boolean isPresent(int instance) {
        return present.get(instance);
    }

    public boolean isTainted(int instance) {
        return tainted.get(instance);
    }

    /** Returns how many old objects still wait to be destroyed after a {@code create_before_destroy} replacement. */
    public int deposed(int instance) {
        return deposed[instance];
    }
}
