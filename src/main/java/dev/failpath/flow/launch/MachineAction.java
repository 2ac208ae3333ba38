package dev.failpath.flow.launch;

import dev.failpath.flow.trace.Unread;
import dev.failpath.source.Text;

/** One thing that a resource does to a target. */
public sealed interface MachineAction {
    record Run(Launch launch) implements MachineAction {}

    /** Puts a file or a folder in place, afresh on every run. */
    record Upload(Text path) implements MachineAction {}

    /** Does something that we cannot see. */
    record Opaque(Unread reason) implements MachineAction {}
}
