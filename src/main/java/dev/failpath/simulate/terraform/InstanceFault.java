package dev.failpath.simulate.terraform;

import dev.failpath.flow.FaultPoint;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.terraform.config.ResourceStep;
import dev.failpath.terraform.deploy.Instance;
import org.jspecify.annotations.Nullable;

/**
 * The fault that is injected into one step of one instance.
 *
 * @param instance the index of the instance in the deployment
 * @param times how many attempts fail in one run
 * @param lasts whether the fault is still there in the next run
 */
public record InstanceFault(int instance, ResourceStep step, FaultPoint point, int times, boolean lasts) {
    /** Returns the command that goes wrong, or null if the fault lies in none. */
    public @Nullable Invocation command() {
        return point.command();
    }

    StepFault in(Instance owner) {
        return new StepFault(owner.phase(step.phase()).indexOf(step), point, times);
    }
}
