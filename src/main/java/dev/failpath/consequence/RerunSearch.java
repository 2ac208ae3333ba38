package dev.failpath.consequence;

import dev.failpath.flow.FaultPoint;
import dev.failpath.flow.MachineSnapshot;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.ScriptedStep;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.flow.trace.Trace;
import dev.failpath.source.Limit;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what goes wrong when a phase runs again, from wherever its first run can fail. A rerun after a whole run shows
 * most conflicts. The others need a run that stops halfway: in {@code mkdir work; psql; rm -r work}, or behind a marker
 * file that only the last line writes. Each such fault costs two passes, so only the faults that can matter are tried.
 */
public final class RerunSearch {
    private static final int MOST_FAULTS = 30;

    public static final Limit TOO_MANY = new Limit(
            "reruns were tried from only the first " + MOST_FAULTS + " places at which it can stop halfway",
            "Make its commands safe to run twice, or split it into smaller scripts.",
            Limit.Kind.VALUE);

    private final PhaseRunner runner;
    private final Map<StepFault, List<RerunConflict>> tried = new HashMap<>();
    private final Map<Span, RerunProblem> problems = new LinkedHashMap<>();
    private final Map<Integer, FatalFailures> fatal = new HashMap<>();
    private boolean isCutShort;

    private RerunSearch(PhaseRunner runner) {
        this.runner = runner;
    }

    public static RerunSearch run(PhaseRunner runner) {
        RerunSearch search = new RerunSearch(runner);
        if (runner.canConflict()) {
            search.findProblems();
        }
        return search;
    }

    /** Returns one problem for each command that has any. */
    public List<RerunProblem> problems() {
        return List.copyOf(problems.values());
    }

    /** Whether {@link #TOO_MANY} left a command undecided. */
    public boolean isCutShort() {
        return isCutShort;
    }

    /** Returns the faults that may lead to a problem, the likeliest first. The last is sure to. */
    public List<StepFault> faultsBefore(RerunProblem problem) {
        if (problem.halfway() != null) {
            return List.of(problem.halfway());
        }
        List<StepFault> faults = new ArrayList<>(
                faultsAfter(problem.conflict().step(), problem.conflict().command()));
        faults.add(new StepFault(runner.steps().size() - 1, new FaultPoint.End(), 1));
        return faults;
    }

    /** Returns the harm that the next run meets or does after a fault has stopped this one. */
    public Consequence harmAfter(StepFault fault) {
        Invocation failing = fault.point().command();
        List<RerunConflict> earlier = problems.values().stream()
                .map(RerunProblem::conflict)
                .filter(conflict -> conflict.step() < fault.step()
                        || (conflict.step() == fault.step()
                                && failing != null
                                && fatalIn(fault.step()).isBefore(conflict.command(), failing)))
                .toList();
        // Past the limit, every conflict that comes before the fault is taken to follow from it.
        return (earlier.isEmpty() || !mayTry(fault) ? earlier : conflictsAfter(fault))
                .stream().map(Consequence::of).reduce(Consequence.RECOVERS, Consequence::or);
    }

    private void findProblems() {
        PhaseRunner.Rerun afterWholeRun =
                runner.rerun(runner.run(MachineSnapshot.NONE, null).snapshot());
        add(afterWholeRun.conflicts(), null);
        for (int step = 0; step < runner.steps().size(); step++) {
            Trace trace = runner.traces().get(step);
            for (Invocation command : runner.steps().get(step).machine() == ScriptedStep.Machine.NEW
                    ? List.<Invocation>of()
                    : trace.commands()) {
                if (trace.statusUses().unprepared().contains(command.span())
                        && !afterWholeRun.decided().contains(command.span())) {
                    tryFaultsAfter(step, command);
                }
            }
        }
    }

    private void tryFaultsAfter(int step, Invocation command) {
        for (StepFault fault : faultsAfter(step, command)) {
            if (problems.containsKey(command.span())) {
                return;
            }
            if (mayTry(fault)) {
                add(conflictsAfter(fault), fault);
            } else {
                isCutShort = true;
            }
        }
    }

    /** Returns the nearest faults after a command: one in its own step, and one before the next step. */
    private List<StepFault> faultsAfter(int step, Invocation command) {

        return Stream.of(
                        fatalIn(step).nextAfter(command).map(failure -> StepFault.of(step, failure)),
                        Optional.of(new StepFault(step, new FaultPoint.End(), 1))
                                .filter(unused -> step + 1 < runner.steps().size()))
                .flatMap(Optional::stream)
                .toList();
    }

    private FatalFailures fatalIn(int step) {
        return fatal.computeIfAbsent(
                step,
                unused -> FatalFailures.of(
                        runner.traces().get(step), runner.steps().get(step).continuesOnFailure()));
    }

    private boolean mayTry(StepFault fault) {
        return tried.size() < MOST_FAULTS || tried.containsKey(fault);
    }

    private List<RerunConflict> conflictsAfter(StepFault fault) {
        return tried.computeIfAbsent(
                fault,
                unused -> counted(
                        runner.rerun(runner.run(MachineSnapshot.NONE, fault).snapshot())
                                .conflicts()));
    }

    private void add(List<RerunConflict> conflicts, @Nullable StepFault halfway) {
        counted(conflicts)
                .forEach(conflict ->
                        problems.putIfAbsent(conflict.command().span(), new RerunProblem(conflict, halfway)));
    }

    /** A command that fails on a rerun costs nothing if its step's errors are ignored, since its work is done already. */
    private List<RerunConflict> counted(List<RerunConflict> conflicts) {
        return conflicts.stream()
                .filter(conflict -> !conflict.fails()
                        || !runner.steps().get(conflict.step()).continuesOnFailure())
                .toList();
    }
}
