package dev.failpath.flow;

import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.PassMode;
import java.util.HashMap;
import java.util.Map;

/** What earlier runs of a phase left on its machines. Snapshots are compared by identity, which keeps caching cheap. */
public final class MachineSnapshot {
    public static final MachineSnapshot NONE = new MachineSnapshot(Map.of(), 0);

    private final Map<ScriptedStep.Machine, MachineState> machines;
    private final int runs;

    private MachineSnapshot(Map<ScriptedStep.Machine, MachineState> machines, int runs) {
        this.machines = machines;
        this.runs = runs;
    }

    /** Returns the machines that runs have touched, in a map that the run may change. */
    Map<ScriptedStep.Machine, MachineState> atStart() {
        return new HashMap<>(machines);
    }

    PassMode modeOfNextRun() {
        return runs == 0 ? new PassMode.NoFailures() : new PassMode.Rerun(runs + 1);
    }

    /** Returns the snapshot after one more run, which ended with the machines in these states. */
    MachineSnapshot after(Map<ScriptedStep.Machine, MachineState> ends) {
        Map<ScriptedStep.Machine, MachineState> left = new HashMap<>(ends);
        left.keySet().removeIf(ScriptedStep.Machine::isNew);
        left.replaceAll((machine, state) -> state.asLeftBehind());
        return new MachineSnapshot(left, runs + 1);
    }
}
