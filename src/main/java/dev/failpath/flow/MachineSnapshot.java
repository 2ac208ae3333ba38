package dev.failpath.flow;

import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.PassMode;
import java.util.EnumMap;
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

    /** Returns each machine as the next run finds it, in a map that the run may change. */
    Map<ScriptedStep.Machine, MachineState> atStart() {
        Map<ScriptedStep.Machine, MachineState> start = new EnumMap<>(ScriptedStep.Machine.class);
        for (ScriptedStep.Machine machine : ScriptedStep.Machine.values()) {
            start.put(machine, machines.getOrDefault(machine, MachineState.UNTOUCHED));
        }
        return start;
    }

    PassMode modeOfNextRun() {
        return runs == 0 ? new PassMode.NoFailures() : new PassMode.Rerun(runs + 1);
    }

    /** Returns the snapshot after one more run, which ended with the machines in these states. */
    MachineSnapshot after(Map<ScriptedStep.Machine, MachineState> ends) {
        Map<ScriptedStep.Machine, MachineState> left = new EnumMap<>(ends);
        left.remove(ScriptedStep.Machine.NEW);
        left.replaceAll((machine, state) -> state.asLeftBehind());
        return new MachineSnapshot(left, runs + 1);
    }
}
