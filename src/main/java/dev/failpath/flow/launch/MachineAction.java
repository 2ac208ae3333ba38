package dev.failpath.flow.launch;

import dev.failpath.flow.trace.Unread;
import dev.failpath.source.Text;

/** One action of a step on a machine. A {@code remote-exec} with three {@code scripts} has three. */
public sealed interface MachineAction {
    record Run(Launch launch) implements MachineAction {}

    /** Puts a file or a folder in place, afresh on every run. */
    record Upload(Text path) implements MachineAction {}

    /** Does something that failpath cannot read, and so may change anything. */
    record Opaque(Unread reason) implements MachineAction {}
}
