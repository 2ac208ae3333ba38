package dev.failpath.simulate.terraform;

import dev.failpath.flow.PhaseRunner;
import dev.failpath.terraform.config.StepPhase;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The actions of one run. Those before a change can keep it from starting, and those after it only fail the run. */
final class ActionRuns {
    private final Map<InstancePhase, PhaseRunner.PhaseResult> results = new HashMap<>();
    private final BitSet owners = new BitSet();
    private final BitSet heldBack = new BitSet();

    /** Runs the actions around a planned create or update. {@code isWritten} is false if a provisioner fails that change. */
    void run(
            int instance,
            Plan plan,
            boolean isWritten,
            PhaseRunners runners,
            TerraformState state,
            @Nullable InstanceFault fault) {
        boolean creates = plan.creates().get(instance);
        owners.set(instance);
        for (StepPhase event : creates
                ? List.of(StepPhase.BEFORE_CREATE, StepPhase.AFTER_CREATE)
                : List.of(StepPhase.BEFORE_UPDATE, StepPhase.AFTER_UPDATE)) {
            InstancePhase steps = new InstancePhase(instance, event);
            PhaseRunner.PhaseResult result = event.isAfterChange() && (!isWritten || heldBack.get(instance))
                    ? null
                    : runners.run(instance, event, state.leftBy(steps), fault);
            if (result != null) {
                results.put(steps, result);
                heldBack.set(instance, heldBack.get(instance) || (event.isBeforeChange() && result.fails()));
            }
        }
    }

    /** Whether an action has failed ahead of the instance's change. */
    boolean holdsBack(int instance) {
        return heldBack.get(instance);
    }

    /** Forgets the actions of a change that is blocked. With {@code hasBegun}, a replacement got as far as its destroy. */
    void drop(int instance, boolean hasBegun) {
        StepPhase.OF_WRITES.stream()
                .filter(event -> !hasBegun || event.isAfterChange())
                .forEach(event -> results.remove(new InstancePhase(instance, event)));
        heldBack.set(instance, hasBegun && heldBack.get(instance));
    }

    /** Records what the actions have left, and returns whether any has failed. */
    boolean finish(TerraformState state) {
        results.forEach((steps, result) -> state.leftByActions.put(steps, result.snapshot()));
        return results.values().stream().anyMatch(PhaseRunner.PhaseResult::fails);
    }

    boolean hasAny(int instance) {
        return owners.get(instance);
    }

    PhaseRunner.@Nullable PhaseResult resultOf(int instance, StepPhase event) {
        return results.get(new InstancePhase(instance, event));
    }
}
