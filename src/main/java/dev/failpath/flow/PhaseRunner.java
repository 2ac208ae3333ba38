package dev.failpath.flow;

import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.PassMode;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.flow.trace.Trace;
import dev.failpath.source.Lazy;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs one phase of a resource instance: its create-time steps, or its cleanups. The steps run in order, on what earlier
 * runs left, with or without a fault. {@code check} and {@code simulate} both run scripts through this class.
 */
public final class PhaseRunner {
    private final ScriptAnalyser analyser;
    private final List<ScriptedStep> steps;
    private final IdentityHashMap<MachineSnapshot, PhaseResult> faultless = new IdentityHashMap<>(4);
    private final IdentityHashMap<MachineAction, FaultlessRun> firstRuns = new IdentityHashMap<>(4);
    private final Lazy<LaterSteps> laterSteps = new Lazy<>(this::traceAll);
    private final Lazy<List<Trace>> traces = new Lazy<>(() -> laterSteps.get().revisedTraces());
    private final Lazy<Boolean> canConflict = new Lazy<>(this::hasUnrepeatableCommand);

    /**
     * The outcome of each step that ran, and what the steps left on the machines.
     *
     * @param repeats the commands that succeeded, and added to what an earlier run had done
     */
    public record PhaseResult(
            List<StepOutcome> outcomes, boolean fails, List<RerunConflict> repeats, MachineSnapshot snapshot) {
        /** Returns this result as it is if the host cannot evaluate a step, which the phase may not get to. */
        public PhaseResult unevaluatedAt(int step) {
            if (outcomes.size() <= step) {
                return this;
            }
            List<StepOutcome> reached = new ArrayList<>(outcomes.subList(0, step));
            reached.add(new StepOutcome(StepOutcome.Kind.UNEVALUATED, null, null, true));
            return new PhaseResult(reached, true, List.of(), MachineSnapshot.NONE);
        }
    }

    /**
     * A rerun that goes on past every conflict, so as to find them all.
     *
     * @param decided the commands that met what an earlier run left, or that ran only behind a test
     */
    public record Rerun(List<RerunConflict> conflicts, Set<Span> decided) {}

    /** The outcome of a step or an action, and its machine afterwards. */
    private record StepState(StepOutcome outcome, MachineState machine) {}

    /** A script's run without a fault, and its commands in the order in which they ran. */
    private record FaultlessRun(MachineState start, StepState end, List<RerunConflict> repeats, List<Span> commands) {}

    public PhaseRunner(ScriptAnalyser analyser, List<ScriptedStep> steps) {
        this.analyser = analyser;
        this.steps = steps;
    }

    public List<ScriptedStep> steps() {
        return steps;
    }

    /** Returns what each step does, and what follows when each of its commands fails. */
    public List<Trace> traces() {
        return traces.get();
    }

    private LaterSteps traceAll() {
        Map<ScriptedStep.Machine, Iterator<Trace>> byMachine = new HashMap<>();
        List<Trace> all = new ArrayList<>();
        for (ScriptedStep step : steps) {
            Iterator<Trace> next = byMachine.computeIfAbsent(
                    step.machine(),
                    machine -> analyser.trace(steps.stream()
                                    .filter(each -> each.machine().equals(machine))
                                    .flatMap(each -> each.actions().stream())
                                    .toList())
                            .iterator());
            all.add(Trace.concat(
                    step.actions().stream().map(action -> next.next()).toList()));
        }
        return new LaterSteps(analyser.runner(), steps, all);
    }

    /** Whether any command can go wrong on an earlier run's work. If none can, what a run leaves does not matter. */
    public boolean canConflict() {
        return canConflict.get();
    }

    private boolean hasUnrepeatableCommand() {
        return IntStream.range(0, steps.size())
                .filter(step -> !steps.get(step).machine().isNew())
                .mapToObj(step -> traces().get(step).commands())
                .flatMap(List::stream)
                .flatMap(command -> command.behaviour().objectUses().stream())
                .anyMatch(use -> use.verb().mayConflict());
    }

    /** Runs the steps until one stops the phase. Results without a fault are cached, since a survey asks for them often. */
    public PhaseResult run(MachineSnapshot start, @Nullable StepFault fault) {
        return fault != null
                ? runSteps(start, fault)
                : faultless.computeIfAbsent(start, unused -> runSteps(start, null));
    }

    /** Runs all the steps again on what earlier runs left. */
    public Rerun rerun(MachineSnapshot start) {
        Map<ScriptedStep.Machine, MachineState> machines = start.atStart();
        Rerun rerun = new Rerun(new ArrayList<>(), new HashSet<>());
        for (int i = 0; i < steps.size(); i++) {
            ScriptedStep.Machine where = steps.get(i).machine();
            for (MachineAction action :
                    where.isNew() ? List.<MachineAction>of() : steps.get(i).actions()) {
                MachineState machine = machines.getOrDefault(where, MachineState.UNTOUCHED);
                if (action instanceof MachineAction.Run script) {
                    PassResult result = analyser.pass(start.modeOfNextRun(), script.launch(), machine);
                    Trace trace = result.trace();
                    List<RerunConflict> conflicts = result.conflicts(i);
                    // If the step's errors are ignored, a conflict only ends it early, and its work is done already.
                    boolean endsEarly = steps.get(i).continuesOnFailure()
                            && conflicts.stream().anyMatch(RerunConflict::fails);
                    rerun.conflicts()
                            .addAll(
                                    endsEarly
                                            ? conflicts.stream()
                                                    .takeWhile(conflict -> !conflict.fails())
                                                    .toList()
                                            : conflicts);
                    trace.failures()
                            .forEach(failure ->
                                    rerun.decided().add(failure.command().span()));
                    rerun.decided().addAll(trace.statusUses().guarded());
                    machines.put(where, endsEarly ? machine : result.after());
                } else {
                    machines.put(where, ScriptAnalyser.afterNonScript(action, machine, start.modeOfNextRun()));
                }
            }
        }
        return rerun;
    }

    private PhaseResult runSteps(MachineSnapshot start, @Nullable StepFault fault) {
        Map<ScriptedStep.Machine, MachineState> machines = start.atStart();
        List<StepOutcome> outcomes = new ArrayList<>();
        List<RerunConflict> repeats = new ArrayList<>();
        boolean fails = false;
        Integer noticing = null;
        for (int i = 0; i < steps.size() && !fails; i++) {
            ScriptedStep step = steps.get(i);
            StepFault own = fault != null && fault.step() == i ? fault : null;
            StepState progress =
                    new StepState(StepOutcome.SUCCEEDED, machines.getOrDefault(step.machine(), MachineState.UNTOUCHED));
            if (own != null && own.point() instanceof FaultPoint.Start) {
                progress = new StepState(
                        StepOutcome.ofStep(StepOutcome.Kind.FAILED, traces().get(i), step), progress.machine());
            } else if (noticing != null && noticing == i) {
                progress = new StepState(
                        StepOutcome.ofStep(StepOutcome.Kind.LACKING, traces().get(i), step), progress.machine());
            } else if (canConflict() || (fault != null && fault.step() >= i)) {
                progress = runStep(i, progress, start.modeOfNextRun(), own, repeats);
            }
            StepOutcome outcome = own != null
                            && own.point() instanceof FaultPoint.End
                            && !progress.outcome().kind().fails()
                    ? StepOutcome.ofStep(StepOutcome.Kind.KILLED, traces().get(i), step)
                    : progress.outcome();
            machines.put(step.machine(), progress.machine());
            outcomes.add(outcome);
            if (outcome.kind() == StepOutcome.Kind.MASKED && outcome.command() != null) {
                noticing = laterSteps.get().stepThatNotices(i, outcome.command().span());
            }
            fails = outcome.kind().stopsRun(step.continuesOnFailure());
        }
        return new PhaseResult(outcomes, fails, repeats, canConflict() ? start.after(machines) : MachineSnapshot.NONE);
    }

    private StepState runStep(
            int step, StepState before, PassMode mode, @Nullable StepFault fault, List<RerunConflict> repeats) {
        StepState progress = before;
        for (MachineAction action : steps.get(step).actions()) {
            StepState next;
            if (action instanceof MachineAction.Run script) {
                FaultlessRun run = runWithoutFault(step, script, progress.machine(), mode);
                repeats.addAll(run.repeats());
                next = fault != null && progress.outcome().equals(StepOutcome.SUCCEEDED)
                        ? runWithFault(script, run, fault)
                        : run.end();
            } else {
                next = new StepState(
                        StepOutcome.SUCCEEDED, ScriptAnalyser.afterNonScript(action, progress.machine(), mode));
            }
            progress = next.outcome().equals(StepOutcome.SUCCEEDED)
                    ? new StepState(progress.outcome(), next.machine())
                    : next;
            if (progress.outcome().kind().fails()) {
                break;
            }
        }
        return progress;
    }

    /** If the script has both a rerun conflict and a fault, whichever it meets first decides the outcome. */
    private StepState runWithFault(MachineAction.Run script, FaultlessRun run, StepFault fault) {
        RerunConflict conflict = run.end().outcome().conflict();
        Invocation command = fault.point().command();
        if (command == null
                || (conflict != null
                        && run.commands().indexOf(conflict.command().span())
                                < run.commands().indexOf(command.span()))) {
            return run.end();
        }
        boolean isHttpError = fault.point() instanceof FaultPoint.HttpError;
        PassResult faulty = analyser.runner()
                .run(new PassMode.OneFault(command.span(), fault.times(), isHttpError), script.launch(), run.start());
        StepOutcome outcome = (isHttpError
                        ? faulty.trace().httpErrors()
                        : faulty.trace().failures())
                .stream()
                        .findFirst()
                        .map(failure -> StepOutcome.of(failure, isHttpError))
                        .orElse(null);
        if (outcome == null || (conflict != null && !outcome.kind().fails())) {
            return run.end();
        }
        return new StepState(outcome, Objects.requireNonNullElse(faulty.afterFault(), run.start()));
    }

    /** Every fault starts from the same state, so the first run of each script is cached. */
    private FaultlessRun runWithoutFault(int step, MachineAction.Run script, MachineState start, PassMode mode) {
        boolean isFirstRun = mode instanceof PassMode.NoFailures;
        FaultlessRun run = isFirstRun ? firstRuns.get(script) : null;
        if (run != null && run.start().equals(start)) {
            return run;
        }
        PassResult result = analyser.pass(mode, script.launch(), start);
        List<RerunConflict> conflicts = result.conflicts(step);
        StepState end = conflicts.stream()
                .filter(RerunConflict::fails)
                .findFirst()
                .map(conflict -> new StepState(
                        new StepOutcome(StepOutcome.Kind.CONFLICT, conflict.command(), conflict, false), start))
                .orElse(new StepState(StepOutcome.SUCCEEDED, result.after()));
        run = new FaultlessRun(
                start,
                end,
                conflicts.stream().takeWhile(conflict -> !conflict.fails()).toList(),
                result.trace().commands().stream().map(Invocation::span).toList());
        if (isFirstRun) {
            firstRuns.put(script, run);
        }
        return run;
    }
}
