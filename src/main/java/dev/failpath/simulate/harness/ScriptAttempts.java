package dev.failpath.simulate.harness;

import dev.failpath.consequence.Consequence;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.StepOutcome;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.harness.PipelineStep;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a fault comes to in the script of a step.
 *
 * @param step the step whose script it is
 * @param fault the fault in a command; null if the script succeeds, and its group is retried after a later step has failed
 * @param first how the first attempt goes
 * @param retry how the script goes on what that attempt has left; null if Harness does not retry it
 */
public record ScriptAttempts(
        PipelineStep step, @Nullable StepFault fault, StepOutcome first, PhaseRunner.@Nullable PhaseResult retry) {
    /** Returns the command with the fault, if there is one. */
    public Optional<Invocation> command() {
        return Optional.ofNullable(fault).map(known -> known.point().command());
    }

    /** Returns the command that fails in every retry, on what the first attempt has left. */
    public Optional<RerunConflict> obstacle() {
        return Optional.ofNullable(retry).map(result -> result.outcomes().get(0).conflict());
    }

    /** Returns the commands that do their work a second time in the retry. */
    public List<RerunConflict> repeats() {
        return retry == null ? List.of() : retry.repeats();
    }

    /** Returns the harm that the retry meets or does. */
    public Consequence harm() {
        return obstacle().isPresent()
                ? Consequence.STUCK
                : repeats().stream().map(Consequence::of).reduce(Consequence.RECOVERS, Consequence::or);
    }
}
