package dev.failpath.flow;

import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.PassMode;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.flow.trace.Trace;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs one phase of a resource instance for {@code simulate}: its create-time steps, or its cleanups. The steps run in
 * order, on what earlier runs left, with or without a fault.
 */
public final class PhaseRunner {
    private final ScriptAnalyser analyser;
    private final List<ScriptedStep> steps;
    private final boolean onNewMachine;
    private final IdentityHashMap<MachineSnapshot, PhaseResult> reruns = new IdentityHashMap<>(4);
    private final IdentityHashMap<MachineAction, FaultlessRun> firstRuns = new IdentityHashMap<>(4);
    private @Nullable List<Trace> traces;

    /** The first run without a fault. It is kept because a survey asks for it once for each fault that it tries. */
    private @Nullable PhaseResult firstResult;

    /** One provisioner. With {@code continuesOnFailure}, the later steps run even if this one fails. */
    public record ScriptedStep(List<MachineAction> actions, boolean remote, boolean continuesOnFailure) {}

    /** The outcome of each step that ran, and what the steps left on the machines. */
    public record PhaseResult(List<StepOutcome> outcomes, boolean fails, MachineSnapshot snapshot) {}

    /** What earlier runs left on the machine that runs Terraform, and on the remote machine. */
    public static final class MachineSnapshot {
        public static final MachineSnapshot NONE =
                new MachineSnapshot(MachineState.UNTOUCHED, MachineState.UNTOUCHED, 0);

        private final MachineState local;
        private final MachineState remote;
        private final int runs;

        private MachineSnapshot(MachineState local, MachineState remote, int runs) {
            this.local = local;
            this.remote = remote;
            this.runs = runs;
        }
    }

    /** The outcome of a step or an action, and its machine afterwards. */
    private record StepState(StepOutcome outcome, MachineState machine) {}

    /** A script's run without a fault, and its commands in the order in which they ran. */
    private record FaultlessRun(MachineState start, StepState end, List<Span> commands) {}

    /** With {@code onNewMachine}, every run gets a fresh remote machine. */
    public PhaseRunner(ScriptAnalyser analyser, List<ScriptedStep> steps, boolean onNewMachine) {
        this.analyser = analyser;
        this.steps = steps;
        this.onNewMachine = onNewMachine;
    }

    /** Returns what the step at this position does, and what follows when each of its commands fails. */
    public Trace trace(int step) {
        if (traces == null) {
            Iterator<Trace> local = traceOn(false);
            Iterator<Trace> remote = traceOn(true);
            traces = steps.stream()
                    .map(each -> Trace.concat(each.actions().stream()
                            .map(action -> (each.remote() ? remote : local).next())
                            .toList()))
                    .toList();
        }
        return traces.get(step);
    }

    private Iterator<Trace> traceOn(boolean remote) {
        return analyser.trace(steps.stream()
                        .filter(step -> step.remote() == remote)
                        .flatMap(step -> step.actions().stream())
                        .toList())
                .iterator();
    }

    /** Whether any command can fail on its own earlier work. If none can, what a run leaves does not matter. */
    private boolean canConflict() {
        return IntStream.range(0, steps.size())
                .anyMatch(step -> trace(step).commands().stream()
                        .anyMatch(command -> command.behaviour().failsOnRerun()));
    }

    /** Runs the steps until one stops the phase. Results without a fault are cached. */
    public PhaseResult run(MachineSnapshot start, @Nullable StepFault fault) {
        if (fault != null) {
            return runSteps(start, fault);
        }
        if (start != MachineSnapshot.NONE) {
            return reruns.computeIfAbsent(start, unused -> runSteps(start, null));
        }
        if (firstResult == null) {
            firstResult = runSteps(start, null);
        }
        return firstResult;
    }

    private PhaseResult runSteps(MachineSnapshot start, @Nullable StepFault fault) {
        boolean tracksMachines = canConflict();
        PassMode mode = start == MachineSnapshot.NONE ? new PassMode.NoFailures() : new PassMode.Rerun(start.runs + 1);
        MachineState local = start.local;
        MachineState remote = onNewMachine ? MachineState.UNTOUCHED : start.remote;
        List<StepOutcome> outcomes = new ArrayList<>();
        boolean fails = false;
        for (int i = 0; i < steps.size() && !fails; i++) {
            ScriptedStep step = steps.get(i);
            StepFault ownFault = fault != null && fault.step() == i ? fault : null;
            StepState progress = new StepState(StepOutcome.SUCCEEDED, step.remote() ? remote : local);
            if (ownFault != null && ownFault.command() == null) {
                progress = new StepState(new StepOutcome(StepOutcome.Kind.FAILED, null, null), progress.machine());
            } else if (tracksMachines || (fault != null && fault.step() >= i)) {
                progress = runStep(step, progress, mode, ownFault);
            }
            if (step.remote()) {
                remote = progress.machine();
            } else {
                local = progress.machine();
            }
            outcomes.add(progress.outcome());
            StepOutcome.Kind kind = progress.outcome().kind();
            fails = kind.fails() && (!step.continuesOnFailure() || kind == StepOutcome.Kind.HANGS);
        }
        MachineSnapshot left = tracksMachines
                ? new MachineSnapshot(local.asLeftBehind(), remote.asLeftBehind(), start.runs + 1)
                : MachineSnapshot.NONE;
        return new PhaseResult(outcomes, fails, left);
    }

    private StepState runStep(ScriptedStep step, StepState before, PassMode mode, @Nullable StepFault fault) {
        StepState progress = before;
        for (MachineAction action : step.actions()) {
            StepState next = action instanceof MachineAction.Run script
                    ? runScript(
                            script,
                            progress.machine(),
                            mode,
                            progress.outcome().equals(StepOutcome.SUCCEEDED) ? fault : null)
                    : new StepState(
                            StepOutcome.SUCCEEDED, ScriptAnalyser.afterNonScript(action, progress.machine(), mode));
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
    private StepState runScript(
            MachineAction.Run script, MachineState start, PassMode mode, @Nullable StepFault fault) {
        FaultlessRun faultless = runWithoutFault(script, start, mode);
        RerunConflict conflict = faultless.end().outcome().conflict();
        Span command = fault == null ? null : fault.command();
        List<Span> order = faultless.commands();
        if (fault == null
                || command == null
                || (conflict != null && order.indexOf(conflict.command().span()) < order.indexOf(command))) {
            return faultless.end();
        }
        PassResult faulty =
                analyser.runner().run(new PassMode.OneFault(command, fault.times()), script.launch(), start);
        StepOutcome outcome = faulty.trace().failures().stream()
                .findFirst()
                .map(StepOutcome::of)
                .orElse(null);
        if (outcome == null || (conflict != null && !outcome.kind().fails())) {
            return faultless.end();
        }
        return new StepState(outcome, Objects.requireNonNullElse(faulty.afterFault(), start));
    }

    /** Every fault of a survey starts from the same state, so the first run of each script is cached. */
    private FaultlessRun runWithoutFault(MachineAction.Run script, MachineState start, PassMode mode) {
        boolean isFirstRun = mode instanceof PassMode.NoFailures;
        FaultlessRun run = isFirstRun ? firstRuns.get(script) : null;
        if (run != null && run.start().equals(start)) {
            return run;
        }
        PassResult result = analyser.runner().run(mode, script.launch(), start);
        StepState end = result.conflicts(0).stream()
                .filter(RerunConflict::fails)
                .findFirst()
                .map(conflict ->
                        new StepState(new StepOutcome(StepOutcome.Kind.CONFLICT, conflict.command(), conflict), start))
                .orElse(new StepState(StepOutcome.SUCCEEDED, result.after()));
        run = new FaultlessRun(
                start,
                end,
                result.trace().commands().stream().map(Invocation::span).toList());
        if (isFirstRun) {
            firstRuns.put(script, run);
        }
        return run;
    }
}
