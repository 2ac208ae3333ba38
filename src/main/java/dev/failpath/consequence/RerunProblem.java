package dev.failpath.consequence;

import dev.failpath.command.Conventions;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.trace.RerunConflict;
import org.jspecify.annotations.Nullable;

/**
 * A command that goes wrong when its phase runs again.
 *
 * @param halfway the fault that leaves the conflict behind, if a run that gets to its end leaves none; else null
 */
public record RerunProblem(RerunConflict conflict, @Nullable StepFault halfway) {
    public Consequence consequence() {
        return Consequence.of(conflict);
    }

    /** Whether only housekeeping is at stake, as with an alias that is added to {@code .bashrc} twice. */
    public boolean isMinor() {
        return conflict.use().verb() == ObjectUse.Verb.APPENDS
                && Conventions.isProfile(conflict.use().name().chars());
    }
}
