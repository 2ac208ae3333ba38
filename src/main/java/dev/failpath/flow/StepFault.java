package dev.failpath.flow;

import dev.failpath.flow.pass.PassMode;
import dev.failpath.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * A fault that {@code simulate} injects into one step of a phase.
 *
 * @param step the step's position in its phase
 * @param command the command that fails; null if the step fails as a whole, before it has done anything
 * @param times how many attempts fail
 */
public record StepFault(int step, @Nullable Span command, int times) {
    public static final int ALWAYS = PassMode.OneFault.ALWAYS;
}
