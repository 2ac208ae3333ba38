package dev.failpath.flow;

import dev.failpath.flow.trace.Invocation;
import org.jspecify.annotations.Nullable;

/** Where in a step a fault strikes. */
public sealed interface FaultPoint {
    /** The step fails before it has done anything. */
    record Start() implements FaultPoint {}

    record Command(Invocation command) implements FaultPoint {}

    /** The command gets an error page for an answer, and exits 0. */
    record HttpError(Invocation command) implements FaultPoint {}

    /** The step does all its work, and the run is killed before that is recorded. */
    record End() implements FaultPoint {}

    /** Returns the command that goes wrong, or null if the fault lies in none. */
    default @Nullable Invocation command() {
        return null;
    }
}
