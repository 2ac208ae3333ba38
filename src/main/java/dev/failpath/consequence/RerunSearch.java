package dev.failpath.consequence;

import dev.failpath.flow.FaultPoint;
import dev.failpath.flow.MachineSnapshot;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.flow.trace.Trace;
import dev.failpath.source.Limit;
import dev.failpath.source.Span;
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
        return Stream.concat(
                        faultAfter(problem.conflict().step(), problem.conflict().command()).stream(),
                        Stream.of(new StepFault(runner.steps().size() - 1, new FaultPoint.End(), 1)))
                .toList();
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
        List<RerunConflict> met = earlier.isEmpty() || !mayTry(fault) ? earlier : conflictsAfter(fault);
        return met.stream().anyMatch(RerunConflict::fails)
                ? Consequence.STUCK
                : met.stream().map(Consequence::of).reduce(Consequence.RECOVERS, Consequence::or);
    }

    private void findProblems() {
        PhaseRunner.Rerun afterWholeRun =
                runner.rerun(runner.run(MachineSnapshot.NONE, null).snapshot());
        add(afterWholeRun.conflicts(), null);
        for (int step = 0; step < runner.steps().size(); step++) {
            Trace trace = runner.traces().get(step);
            for (Invocation command :
                    runner.steps().get(step).machine().isNew() ? List.<Invocation>of() : trace.commands()) {
                if (trace.statusUses().unprepared().contains(command.span())
                        && !afterWholeRun.decided().contains(command.span())
                        && !problems.containsKey(command.span())) {
                    faultAfter(step, command).ifPresent(this::tryFault);
                }
            }
        }
        List<Span> unrepeatable = runner.traces().stream()
                .flatMap(trace -> trace.commands().stream())
                .filter(command -> command.behaviour().objectUses().stream()
                        .anyMatch(use -> use.verb().isUnrepeatable()))
                .map(Invocation::span)
                .toList();
        for (int step = 0;
                step + 1 < runner.steps().size() && !problems.keySet().containsAll(unrepeatable);
                step++) {
            if (!runner.traces().get(step).commands().isEmpty()) {
                tryFault(new StepFault(step, new FaultPoint.End(), 1));
            }
        }
    }

    private void tryFault(StepFault fault) {
        if (mayTry(fault)) {
            add(conflictsAfter(fault), fault);
        } else {
            isCutShort = true;
        }
    }

    /** Returns the nearest fault that stops a step after one of its commands. */
    private Optional<StepFault> faultAfter(int step, Invocation command) {
        return fatalIn(step).nextAfter(command).map(failure -> StepFault.of(step, failure));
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
                unused -> runner.rerun(runner.run(MachineSnapshot.NONE, fault).snapshot())
                        .conflicts());
    }

    /** Old files that stay in use go unnoticed only if the rerun succeeds. */
    private void add(List<RerunConflict> conflicts, @Nullable StepFault halfway) {
        boolean fails = conflicts.stream().anyMatch(RerunConflict::fails);
        conflicts.stream()
                .filter(conflict -> !fails || Consequence.of(conflict) != Consequence.SILENT)
                .forEach(conflict ->
                        problems.putIfAbsent(conflict.command().span(), new RerunProblem(conflict, halfway)));
    }
}
