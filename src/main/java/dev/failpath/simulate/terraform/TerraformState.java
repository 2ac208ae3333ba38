package dev.failpath.simulate.terraform;

import dev.failpath.flow.PhaseRunner;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Terraform's state, by the place of each instance in the deployment, and what scripts have left beside it. */
public final class TerraformState {
    final BitSet present = new BitSet();
    final BitSet tainted = new BitSet();
    final int[] deposed;

    /** The numbers of the runs that made each object, and that last wrote its arguments. */
    final int[] born;

    final int[] written;

    /** What the create steps, and an unfinished destroy, have left on their targets. */
    final PhaseRunner.@Nullable MachineSnapshot[] leftByCreate;

    final PhaseRunner.@Nullable MachineSnapshot[] leftByDestroy;
    int runs;

    TerraformState(int size) {
        deposed = new int[size];
        born = new int[size];
        written = new int[size];
        leftByCreate = new PhaseRunner.MachineSnapshot[size];
        leftByDestroy = new PhaseRunner.MachineSnapshot[size];
    }

    /** A copy, for the next run to change. */
    TerraformState next() {
        TerraformState copy = new TerraformState(born.length);
        copy.present.or(present);
        copy.tainted.or(tainted);
        System.arraycopy(deposed, 0, copy.deposed, 0, born.length);
        System.arraycopy(born, 0, copy.born, 0, born.length);
        System.arraycopy(written, 0, copy.written, 0, born.length);
        System.arraycopy(leftByCreate, 0, copy.leftByCreate, 0, born.length);
        System.arraycopy(leftByDestroy, 0, copy.leftByDestroy, 0, born.length);
        copy.runs = runs + 1;
        return copy;
    }

    public boolean isPresent(int instance) {
        return present.get(instance);
    }

    public boolean isTainted(int instance) {
        return tainted.get(instance);
    }

    /** How many old objects wait to be destroyed, after a replacement that made the new one first. */
    public int deposed(int instance) {
        return deposed[instance];
    }
}
