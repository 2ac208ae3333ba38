package dev.failpath.flow;

import dev.failpath.flow.pass.PassMode;
import dev.failpath.flow.trace.Failure;

/**
 * A fault in one step of a phase.
 *
 * @param step the step's position in its phase
 * @param times how many attempts fail
 */
public record StepFault(int step, FaultPoint point, int times) {
    public static final int ALWAYS = PassMode.OneFault.ALWAYS;

    /** Returns the fault that makes a command fail for good: once, or on every attempt if the script tries it again. */
    public static StepFault of(int step, Failure failure) {
        return new StepFault(step, new FaultPoint.Command(failure.command()), failure.retried() ? ALWAYS : 1);
    }
}
