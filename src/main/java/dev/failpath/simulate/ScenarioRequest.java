package dev.failpath.simulate;

import dev.failpath.flow.StepFault;
import dev.failpath.project.options.PlanSource;
import dev.failpath.source.Span;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The scenario that the user asks to simulate.
 *
 * @param fail the fault, as {@code ADDRESS:N}, {@code FILE:LINE} or {@code STAGE.STEP}; null for a survey of all faults
 * @param times how many attempts fail, or {@link StepFault#ALWAYS}
 * @param replace the address that the failing run passes to {@code apply -replace}, if any
 * @param destroys whether the failing run is a destroy
 * @param then the operation of the next run; null to repeat the operation of the failing run
 * @param plan the plan that the failing run applies, if any
 * @param state the state that the failing run starts from or, with a plan, the state that the plan was made for
 * @param workingFolder the folder that file names in the fault and in messages are relative to
 */
public record ScenarioRequest(
        @Nullable String fail,
        int times,
        @Nullable String replace,
        boolean destroys,
        @Nullable Operation then,
        @Nullable PlanSource plan,
        @Nullable PlanSource state,
        Path workingFolder) {
    /** Whether the fault has the form {@code ADDRESS:N} or {@code FILE:LINE}, perhaps with {@code :end} or {@code :http} after it, and so lies in a provisioner. */
    public boolean namesProvisioner() {
        return fail != null && fail.matches("(?s).+:\\d{1,9}(:end|:http)?");
    }

    /** Whether the fault is still there in the next run. */
    public boolean lasts() {
        return times == StepFault.ALWAYS;
    }

    /** Returns {@code FILE:LINE} for a message. */
    public String locationOf(Span span) {
        return workingFolder.relativize(span.file().path()) + ":" + span.line();
    }
}
