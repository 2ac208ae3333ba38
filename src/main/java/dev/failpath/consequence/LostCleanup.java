package dev.failpath.consequence;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.FaultPoint;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Work of a create-time step that a cleanup is there to undo, as {@code consul services deregister} undoes {@code consul
 * services register}. If the creation fails after that work, the resource is replaced without its cleanup.
 *
 * @param step the position of the work's step among the create-time steps
 * @param fault the nearest fault after the work
 */
public record LostCleanup(int step, Invocation work, Invocation undo, StepFault fault) {
    /** One step's commands, with what a failure of it does. */
    public record Step(Trace trace, FailureTerms terms) {}

    /** Returns the first such work, if a later failure can stop the creation. */
    public static Optional<LostCleanup> find(List<Step> creation, List<Trace> cleanups) {
        Map<String, Invocation> undoing = new HashMap<>();
        cleanups.stream()
                .flatMap(trace -> trace.work().stream())
                .filter(command -> removes(command.behaviour()))
                .forEach(command -> undoing.putIfAbsent(command.behaviour().program(), command));
        for (int step = 0; step < creation.size() && !undoing.isEmpty(); step++) {
            for (Invocation work : creation.get(step).trace().work()) {
                Behaviour behaviour = work.behaviour();
                Invocation undo = undoing.get(behaviour.program());
                if (undo != null
                        && behaviour.effect() == Behaviour.Effect.CHANGE
                        && !removes(behaviour)
                        && !behaviour.has(Behaviour.Trait.PREPARATORY)
                        && creation.get(step).terms().rerun() == FailureTerms.Rerun.REPLACES) {
                    int own = step;
                    return faultAfter(creation, step, work).map(fault -> new LostCleanup(own, work, undo, fault));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean removes(Behaviour behaviour) {
        return behaviour.stakes() == Behaviour.Stakes.LEAK && behaviour.effect() == Behaviour.Effect.CHANGE;
    }

    private static Optional<StepFault> faultAfter(List<Step> creation, int step, Invocation work) {
        return FatalFailures.of(
                        creation.get(step).trace(), creation.get(step).terms().ignoresErrors())
                .nextAfter(work)
                .map(failure -> StepFault.of(step, failure))
                .or(() -> IntStream.range(step + 1, creation.size())
                        .filter(later -> !creation.get(later).terms().ignoresErrors())
                        .mapToObj(later -> new StepFault(later, new FaultPoint.Start(), 1))
                        .findFirst());
    }

    /** Whether the work is done by the time that a fault strikes. {@code trace} is that of the fault's step. */
    public boolean precedes(int faultyStep, FaultPoint point, Trace trace) {
        if (faultyStep != step) {
            return faultyStep > step;
        }
        Invocation failing = point.command();
        return failing == null
                ? point instanceof FaultPoint.End
                : FatalFailures.of(trace, true).isBefore(work, failing);
    }
}
