package dev.failpath.simulate.terraform;

import dev.failpath.command.ObjectUse;
import dev.failpath.consequence.Consequence;
import dev.failpath.flow.MachineSnapshot;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.terraform.deploy.ActionStep;
import dev.failpath.terraform.deploy.Instance;
import java.util.List;
import java.util.stream.Stream;

/**
 * A way out of a failed step.
 *
 * @param problems what makes this way fail here, if it was simulated and fails; otherwise empty
 */
public record Recovery(Action action, RunProblems problems) {
    /** What the user can run. */
    public enum Action {
        /** {@code apply}, once the user has removed what the failed run left in the way. */
        APPLY_AGAIN,
        /** The run that failed, or {@code destroy -target} if that was a destroy. It starts the cleanups over. */
        DESTROY_AGAIN,
        /** {@code apply -replace}, for an object whose failure Terraform did not notice. */
        REPLACE,
        /** {@code apply -invoke}, for an action that no apply runs again. */
        INVOKE,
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
        if (step.declaration() instanceof ActionStep action) {
            boolean runsAgain = step.outcome().kind().fails() && action.terms().isTriedAgain();
            return List.of(runsAgain ? Action.APPLY_AGAIN : Action.INVOKE);
        }
        // If a later step fails for what this one has hidden, the verdict is that of a failed run.
        boolean isUnnoticed = (step.isIgnored() || !step.outcome().kind().fails())
                && result.verdict().is(step.declaration().atDestroy() ? Consequence.LEAKS : Consequence.SILENT);
        if (step.declaration().atDestroy()) {
            return isUnnoticed ? List.of() : List.of(Action.DESTROY_AGAIN, Action.FORGET);
        }
        if (isUnnoticed) {
            return List.of(Action.REPLACE);
        }
        if (topology.instance(step.instance()).lifecycle().preventsDestroy()) {
            return List.of(Action.UNTAINT, Action.FORGET);
        }
        return result.verdict().is(Consequence.STUCK)
                        || !result.nextRunProblems().repeats().isEmpty()
                ? List.of(Action.APPLY_AGAIN, Action.UNTAINT, Action.DESTROY_TAINTED, Action.FORGET)
                : List.of(Action.UNTAINT, Action.DESTROY_TAINTED, Action.FORGET);
    }

    /**
     * Returns all that the failing run has left in the way of the steps that start over. The next run shows only the first
     * of these, since it stops there.
     */
    public static List<TerraformRun.Repeat> obstaclesAfter(
            TerraformRun failing, ScenarioResult result, Topology topology) {
        Stream<TerraformRun.ExecutedStep> conflicting = result.nextRunProblems().stepsWithFailures().stream()
                .filter(step -> step.outcome().conflict() != null);
        return Stream.concat(Stream.ofNullable(result.faultyStep()), conflicting)
                .map(step ->
                        new InstancePhase(step.instance(), step.declaration().phase()))
                .distinct()
                .flatMap(steps -> conflictsOf(steps, failing.state(), topology.instance(steps.instance())))
                .toList();
    }

    private static Stream<TerraformRun.Repeat> conflictsOf(InstancePhase steps, TerraformState state, Instance owner) {
        MachineSnapshot left = state.leftBy(steps);
        return left == null || left == MachineSnapshot.NONE
                ? Stream.empty()
                : owner.runnerOf(steps.phase()).rerun(left).conflicts().stream()
                        .flatMap(Recovery::withOtherOperands)
                        .map(conflict -> new TerraformRun.Repeat(
                                steps.instance(), owner.phase(steps.phase()).get(conflict.step()), conflict));
    }

    /** A command has one conflict, but {@code mkdir a b} fails until both are gone. */
    static Stream<RerunConflict> withOtherOperands(RerunConflict conflict) {
        ObjectUse first = conflict.use();
        Stream<RerunConflict> others = conflict.command().behaviour().objectUses().stream()
                .filter(use -> first.verb().isUnrepeatable()
                        && use.verb() == first.verb()
                        && use.kind().equals(first.kind())
                        && !use.name().equals(first.name()))
                .map(use -> new RerunConflict(conflict.step(), conflict.command(), use, conflict.isObserved()));
        return Stream.concat(Stream.of(conflict), others);
    }
}
