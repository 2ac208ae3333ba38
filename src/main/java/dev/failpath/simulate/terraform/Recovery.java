package dev.failpath.simulate.terraform;

import dev.failpath.consequence.Consequence;
import java.util.List;

/**
 * A way out of a failed provisioner.
 *
 * @param problems what makes this way fail here, if it was simulated and fails; otherwise empty
 */
public record Recovery(Action action, RunProblems problems) {
    /** What the user can run. */
    public enum Action {
        /** {@code apply}, once the user has removed what the failed run left in the way. */
        APPLY_AGAIN,
        /** {@code destroy -target}, which starts the cleanups over. */
        DESTROY_AGAIN,
        /** {@code apply -replace}, for an object whose failure Terraform did not notice. */
        REPLACE,
        UNTAINT,
        /** {@code destroy -target} of a tainted object, which runs no cleanup. */
        DESTROY_TAINTED,
        /** {@code state rm}. */
        FORGET
    }

    /** Returns the actions that get the user out of a scenario, best first; none if it recovers by itself. */
    static List<Action> actionsFor(ScenarioResult result, Topology topology) {
        TerraformRun.ExecutedStep step = result.faultyStep();
        if (step == null || result.verdict().is(Consequence.RECOVERS)) {
            return List.of();
        }
        boolean isUnnoticed = step.isIgnored() || !step.outcome().kind().fails();
        if (step.provisioner().atDestroy()) {
            return isUnnoticed ? List.of() : List.of(Action.DESTROY_AGAIN, Action.FORGET);
        }
        if (isUnnoticed) {
            return List.of(Action.REPLACE);
        }
        if (topology.instance(step.instance()).lifecycle().preventsDestroy()) {
            return List.of(Action.UNTAINT, Action.FORGET);
        }
        return result.verdict().is(Consequence.STUCK)
                ? List.of(Action.APPLY_AGAIN, Action.UNTAINT, Action.DESTROY_TAINTED, Action.FORGET)
                : List.of(Action.UNTAINT, Action.DESTROY_TAINTED, Action.FORGET);
    }
}
