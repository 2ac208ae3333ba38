package dev.failpath.flow;

import dev.failpath.command.ObjectUse;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.PassMode;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the failures that their own step hides, but that a later step on the same machine must notice. If one step ends
 * in {@code apt-get install postgresql; echo done} and the next runs {@code psql}, the run does not succeed in silence.
 */
final class LaterSteps {
    /** The limit for one phase. A failure past it counts as hidden. */
    private static final int MOST_PASSES = 30;

    private final PassRunner runner;
    private final List<ScriptedStep> steps;
    private final List<Trace> traces;
    private final Map<Integer, Set<String>> namesByStep = new HashMap<>();
    private final Map<Hidden, Integer> noticing = new HashMap<>();
    private int passes;

    private record Hidden(int step, Span command) {}

    LaterSteps(PassRunner runner, List<ScriptedStep> steps, List<Trace> traces) {
        this.runner = runner;
        this.steps = steps;
        this.traces = traces;
    }

    /** Returns the traces, in which a failure that a later step notices ends in a failing status. */
    List<Trace> revisedTraces() {
        List<Trace> revised = new ArrayList<>(traces);
        for (int i = 0; i + 1 < steps.size(); i++) {
            int step = i;
            revised.set(
                    step,
                    traces.get(step)
                            .withFailures(traces.get(step).failures().stream()
                                    .map(failure -> revise(step, failure))
                                    .toList()));
        }
        return revised;
    }

    /** Returns the position of the step that fails after this command has, or null. It needs {@link #revisedTraces}. */
    @Nullable
    Integer stepThatNotices(int step, Span command) {
        return noticing.get(new Hidden(step, command));
    }

    private Failure revise(int step, Failure failure) {
        if (failure.masked().or(failure::silenced).isEmpty() || steps.get(step).continuesOnFailure()) {
            return failure;
        }
        // Only what is missing on every path that ends well is sure to be missing.
        List<Failure.Ending> successes =
                failure.endings().stream().filter(Failure.Ending::succeeds).toList();
        Set<MachineObject> missing = new HashSet<>(successes.get(0).missing());
        successes.forEach(ending -> missing.retainAll(ending.missing()));
        for (int later = step + 1; later < steps.size(); later++) {
            if (steps.get(later).machine().equals(steps.get(step).machine()) && mentions(later, missing)) {
                if (steps.get(later).continuesOnFailure() || !failsWithout(missing, later, failure.command())) {
                    // That step may have made the objects itself.
                    return failure;
                }
                noticing.put(new Hidden(step, failure.command().span()), later);
                return new Failure(
                        failure.command(),
                        failure.retried(),
                        failure.page(),
                        failure.endings().stream().map(Failure.Ending::failing).toList(),
                        failure.runAfter());
            }
        }
        return failure;
    }

    private boolean mentions(int step, Set<MachineObject> missing) {
        Set<String> names = namesByStep.computeIfAbsent(
                step,
                unused -> traces.get(step).commands().stream()
                        .flatMap(command -> Stream.concat(
                                command.words().stream(),
                                command.behaviour().prerequisites().requires().stream()
                                        .map(ObjectUse::name)))
                        .flatMap(word -> Stream.of(word.show().split("[/=:]", -1)))
                        .collect(Collectors.toSet()));
        return missing.stream().anyMatch(object -> names.contains(PosixPaths.baseName(object.name())));
    }

    private boolean failsWithout(Set<MachineObject> missing, int step, Invocation failed) {
        return steps.get(step).actions().stream()
                .limit(1)
                .anyMatch(action -> action instanceof MachineAction.Run script
                        && passes++ < MOST_PASSES
                        && runner
                                .run(
                                        new PassMode.AfterFailure(failed, missing),
                                        script.launch(),
                                        MachineState.UNTOUCHED)
                                .trace()
                                .failures()
                                .stream()
                                .anyMatch(failure -> !failure.hangs() && failure.alwaysFailsScript()));
    }
}
