package dev.failpath.flow;

import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.flow.trace.Trace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finished pass.
 *
 * @param after the machine as the success paths leave it
 * @param afterFault the machine as the paths of a pass's one fault leave it; null without a fault, or if no such path ends
 */
record PassResult(
        ScriptPass pass, MachineState after, @Nullable MachineState afterFault) {

    Trace trace() {
        return pass.recorder().trace();
    }

    List<RerunConflict> conflicts(int step) {
        return pass.recorder().conflicts(step);
    }
}
