package dev.failpath.flow;

import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.flow.trace.Trace;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plays the provisioners of one object in order, on what earlier runs have left, with or without a fault. */
public final class PhaseRunner {
    private final ScriptAnalyser flow;
    private final List<ScriptedStep> acts;
    private final boolean onNewMachine;
    private final IdentityHashMap<MachineSnapshot, PhaseResult> reruns = new IdentityHashMap<>(4);
    private final IdentityHashMap<MachineAction, Plain> firstRuns = new IdentityHashMap<>(4);
    private @Nullable List<Trace> traces;

    /** A survey asks for this one once for each try, of every instance. */
    private @Nullable PhaseResult fresh;

    /** One provisioner. With {@code goesOn}, its failure does not stop the later ones. */
    public record ScriptedStep(List<MachineAction> actions, boolean remote, boolean continuesOnFailure) {}

    /** The acts that ran, and what they left. */
    public record PhaseResult(List<StepOutcome> outcomes, boolean fails, MachineSnapshot snapshot) {}

    /** What runs have left on the machine that applies, and on the remote host. */
    public static final class MachineSnapshot {
        public static final MachineSnapshot NONE = new MachineSnapshot(MachineState.UNTOUCHED, MachineState.UNTOUCHED);

        private final MachineState local;
        private final MachineState remote;

        private MachineSnapshot(MachineState local, MachineState remote) {
            this.local = local;
            this.remote = remote;
        }
    }

    private record Played(StepOutcome scene, MachineState target) {}

    /** A script's run without a fault, and the order of its commands. */
    private record Plain(MachineState start, Played played, List<Span> order) {}

    /** With {@code onNewMachine}, the remote host is a fresh one on each run. */
    public PhaseRunner(ScriptAnalyser flow, List<ScriptedStep> acts, boolean onNewMachine) {
        this.flow = flow;
        this.acts = acts;
        this.onNewMachine = onNewMachine;
    }

    /** What one act does, and how each of its commands can fail. */
    public Trace trace(int act) {
        if (traces == null) {
            Iterator<Trace> local = traceOn(false);
            Iterator<Trace> remote = traceOn(true);
            traces = acts.stream()
                    .map(each -> Trace.concat(each.actions().stream()
                            .map(step -> (each.remote() ? remote : local).next())
                            .toList()))
                    .toList();
        }
        return traces.get(act);
    }

    private Iterator<Trace> traceOn(boolean remote) {
        return flow.trace(acts.stream()
                        .filter(act -> act.remote() == remote)
                        .flatMap(act -> act.actions().stream())
                        .toList())
                .iterator();
    }

    /** Whether any command can fail on its own earlier work. If none can, what a run leaves does not matter. */
    private boolean canConflict() {
        return IntStream.range(0, acts.size())
                .anyMatch(act -> trace(act).commands().stream()
                        .anyMatch(command -> command.behaviour().failsOnRerun()));
    }

    public PhaseResult run(MachineSnapshot start, @Nullable StepFailure fault) {
        if (fault != null) {
            return perform(start, fault);
        }
        if (start != MachineSnapshot.NONE) {
            return reruns.computeIfAbsent(start, unused -> perform(start, null));
        }
        if (fresh == null) {
            fresh = perform(start, null);
        }
        return fresh;
    }

    private PhaseResult perform(MachineSnapshot start, @Nullable StepFailure fault) {
        boolean tracks = canConflict();
        Map<Boolean, MachineState> targets =
                new HashMap<>(Map.of(false, start.local, true, onNewMachine ? MachineState.UNTOUCHED : start.remote));
        List<StepOutcome> scenes = new ArrayList<>();
        boolean fails = false;
        for (int i = 0; i < acts.size() && !fails; i++) {
            ScriptedStep act = acts.get(i);
            Played played = new Played(StepOutcome.SUCCEEDED, Objects.requireNonNull(targets.get(act.remote())));
            if (fault != null && fault.step() == i && fault.command() == null) {
                played = new Played(new StepOutcome(StepOutcome.Kind.FAILED, null, null), played.target());
            } else if (tracks || (fault != null && fault.step() >= i)) {
                played = run(
                        act, played, start != MachineSnapshot.NONE, fault != null && fault.step() == i ? fault : null);
            }
            targets.put(act.remote(), played.target());
            scenes.add(played.scene());
            fails = played.scene().kind().fails()
                    && (!act.continuesOnFailure() || played.scene().kind() == StepOutcome.Kind.HANGS);
        }
        MachineSnapshot left = tracks
                ? new MachineSnapshot(
                        Objects.requireNonNull(targets.get(false)).asLeftBehind(),
                        Objects.requireNonNull(targets.get(true)).asLeftBehind())
                : MachineSnapshot.NONE;
        return new PhaseResult(scenes, fails, left);
    }

    private Played run(ScriptedStep act, Played before, boolean isRerun, @Nullable StepFailure fault) {
        Played played = before;
        for (MachineAction step : act.actions()) {
            Played next = step instanceof MachineAction.Run script
                    ? run(script, played.target(), isRerun, played.scene().equals(StepOutcome.SUCCEEDED) ? fault : null)
                    : new Played(
                            StepOutcome.SUCCEEDED,
                            ScriptAnalyser.after(
                                    step, played.target(), isRerun ? ScriptPass.Mode.SECOND : ScriptPass.Mode.FIRST));
            played = next.scene().equals(StepOutcome.SUCCEEDED) ? new Played(played.scene(), next.target()) : next;
            if (played.scene().kind().fails()) {
                break;
            }
        }
        return played;
    }

    /** Of a conflict and the injected fault, the one that the script meets first decides. */
    private Played run(MachineAction.Run step, MachineState start, boolean isRerun, @Nullable StepFailure fault) {
        Plain plain = plainRun(step, start, isRerun);
        Played undisturbed = plain.played();
        RerunConflict conflict = undisturbed.scene().conflict();
        Span command = fault == null ? null : fault.command();
        List<Span> order = plain.order();
        if (fault == null
                || command == null
                || (conflict != null && order.indexOf(conflict.command().span()) < order.indexOf(command))) {
            return undisturbed;
        }
        ScriptPass faulty = flow.run(ScriptPass.Mode.FAILURES, step, new ScriptPass.Chosen(command, fault.times()));
        faulty.execute(start);
        StepOutcome scene = faulty.trace().failures().stream()
                .findFirst()
                .map(StepOutcome::of)
                .orElse(null);
        if (scene == null || (conflict != null && !scene.kind().fails())) {
            return undisturbed;
        }
        return new Played(scene, Objects.requireNonNullElse(faulty.afterFailure(), start));
    }

    /** Every try of a survey starts alike, so the first run of each script is kept. */
    private Plain plainRun(MachineAction.Run step, MachineState start, boolean isRerun) {
        Plain plain = isRerun ? null : firstRuns.get(step);
        if (plain != null && plain.start().equals(start)) {
            return plain;
        }
        ScriptPass run = flow.run(isRerun ? ScriptPass.Mode.SECOND : ScriptPass.Mode.FIRST, step, null);
        MachineState end = run.execute(start);
        Played played = run.repeats(0).stream()
                .filter(RerunConflict::fails)
                .findFirst()
                .map(conflict ->
                        new Played(new StepOutcome(StepOutcome.Kind.CONFLICT, conflict.command(), conflict), start))
                .orElse(new Played(StepOutcome.SUCCEEDED, end));
        plain = new Plain(
                start,
                played,
                run.trace().commands().stream().map(Invocation::span).toList());
        if (!isRerun) {
            firstRuns.put(step, plain);
        }
        return plain;
    }
}
