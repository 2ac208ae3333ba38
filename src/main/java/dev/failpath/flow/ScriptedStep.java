package dev.failpath.flow;

import dev.failpath.flow.launch.MachineAction;
import java.util.List;

/** One step of a phase, such as a provisioner. With {@code continuesOnFailure}, the later steps run even if it fails. */
public record ScriptedStep(List<MachineAction> actions, Machine machine, boolean continuesOnFailure) {
    /**
     * Where a step runs. Steps on equal machines find what the earlier ones did.
     *
     * @param isNew the machine is made anew for every run, so that no run finds what another left
     */
    public record Machine(String name, boolean isNew) {
        public static final Machine LOCAL = new Machine("", false);
    }
}
