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
        ObjectUse use = conflict.use();
        return switch (use.verb()) {
            case APPENDS -> Conventions.isProfile(use.name().chars());
            // A link that names the same folder on every run is right already, and only gets a stray twin.
            case NESTS -> use.source().name().isKnown() && !isCopy();
            default -> false;
        };
    }

    private boolean isCopy() {
        return conflict.command().behaviour().objectUses().stream()
                .anyMatch(use -> use.verb() == ObjectUse.Verb.COPIES);
    }
}
