package dev.failpath.flow;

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
public final class Rehearsal {
    private final Flow flow;
    private final List<Act> acts;
    private final boolean onNewMachine;
    private final IdentityHashMap<Remains, Performance> reruns = new IdentityHashMap<>(4);
    private final IdentityHashMap<Step, Plain> firstRuns = new IdentityHashMap<>(4);
    private @Nullable List<Trace> traces;

    /** A survey asks for this one once for each try, of every instance. */
    private @Nullable Performance fresh;

    /** One provisioner. With {@code goesOn}, its failure does not stop the later ones. */
    public record Act(List<Step> steps, boolean remote, boolean goesOn) {}

    /** The acts that ran, and what they left. */
    public record Performance(List<Scene> scenes, boolean fails, Remains remains) {}

    /** What runs have left on the machine that applies, and on the remote host. */
    public static final class Remains {
        public static final Remains NONE = new Remains(Target.UNTOUCHED, Target.UNTOUCHED);

        private final Target local;
        private final Target remote;

        private Remains(Target local, Target remote) {
            this.local = local;
            this.remote = remote;
        }
    }

    private record Played(Scene scene, Target target) {}

    /** A script's run without a fault, and the order of its commands. */
    private record Plain(Target start, Played played, List<Span> order) {}

    /** With {@code onNewMachine}, the remote host is a fresh one on each run. */
    public Rehearsal(Flow flow, List<Act> acts, boolean onNewMachine) {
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
                    .map(each -> Trace.concat(each.steps().stream()
                            .map(step -> (each.remote() ? remote : local).next())
                            .toList()))
                    .toList();
        }
        return traces.get(act);
    }

    private Iterator<Trace> traceOn(boolean remote) {
        return flow.trace(acts.stream()
                        .filter(act -> act.remote() == remote)
                        .flatMap(act -> act.steps().stream())
                        .toList())
                .iterator();
    }

    /** Whether any command can fail on its own earlier work. If none can, what a run leaves does not matter. */
    private boolean canConflict() {
        return IntStream.range(0, acts.size())
                .anyMatch(act -> trace(act).commands().stream()
                        .anyMatch(command -> command.behaviour().failsOnRerun()));
    }

    public Performance play(Remains start, @Nullable Injection fault) {
        if (fault != null) {
            return perform(start, fault);
        }
        if (start != Remains.NONE) {
            return reruns.computeIfAbsent(start, unused -> perform(start, null));
        }
        if (fresh == null) {
            fresh = perform(start, null);
        }
        return fresh;
    }

    private Performance perform(Remains start, @Nullable Injection fault) {
        boolean tracks = canConflict();
        Map<Boolean, Target> targets =
                new HashMap<>(Map.of(false, start.local, true, onNewMachine ? Target.UNTOUCHED : start.remote));
        List<Scene> scenes = new ArrayList<>();
        boolean fails = false;
        for (int i = 0; i < acts.size() && !fails; i++) {
            Act act = acts.get(i);
            Played played = new Played(Scene.FINE, Objects.requireNonNull(targets.get(act.remote())));
            if (fault != null && fault.act() == i && fault.command() == null) {
                played = new Played(new Scene(Scene.Outcome.FAILED, null, null), played.target());
            } else if (tracks || (fault != null && fault.act() >= i)) {
                played = play(act, played, start != Remains.NONE, fault != null && fault.act() == i ? fault : null);
            }
            targets.put(act.remote(), played.target());
            scenes.add(played.scene());
            fails = played.scene().outcome().fails()
                    && (!act.goesOn() || played.scene().outcome() == Scene.Outcome.HANGS);
        }
        Remains left = tracks
                ? new Remains(
                        Objects.requireNonNull(targets.get(false)).asLeftBehind(),
                        Objects.requireNonNull(targets.get(true)).asLeftBehind())
                : Remains.NONE;
        return new Performance(scenes, fails, left);
    }

    private Played play(Act act, Played before, boolean isRerun, @Nullable Injection fault) {
        Played played = before;
        for (Step step : act.steps()) {
            Played next = step instanceof Step.Run script
                    ? play(script, played.target(), isRerun, played.scene().equals(Scene.FINE) ? fault : null)
                    : new Played(
                            Scene.FINE,
                            Flow.after(step, played.target(), isRerun ? ScriptRun.Mode.SECOND : ScriptRun.Mode.FIRST));
            played = next.scene().equals(Scene.FINE) ? new Played(played.scene(), next.target()) : next;
            if (played.scene().outcome().fails()) {
                break;
            }
        }
        return played;
    }

    /** Of a conflict and the injected fault, the one that the script meets first decides. */
    private Played play(Step.Run step, Target start, boolean isRerun, @Nullable Injection fault) {
        Plain plain = plainRun(step, start, isRerun);
        Played undisturbed = plain.played();
        Repeat conflict = undisturbed.scene().conflict();
        Span command = fault == null ? null : fault.command();
        List<Span> order = plain.order();
        if (fault == null
                || command == null
                || (conflict != null && order.indexOf(conflict.command().span()) < order.indexOf(command))) {
            return undisturbed;
        }
        ScriptRun faulty = flow.run(ScriptRun.Mode.FAILURES, step, new ScriptRun.Chosen(command, fault.times()));
        faulty.execute(start);
        Scene scene =
                faulty.trace().failures().stream().findFirst().map(Scene::of).orElse(null);
        if (scene == null || (conflict != null && !scene.outcome().fails())) {
            return undisturbed;
        }
        return new Played(scene, Objects.requireNonNullElse(faulty.afterFailure(), start));
    }

    /** Every try of a survey starts alike, so the first run of each script is kept. */
    private Plain plainRun(Step.Run step, Target start, boolean isRerun) {
        Plain plain = isRerun ? null : firstRuns.get(step);
        if (plain != null && plain.start().equals(start)) {
            return plain;
        }
        ScriptRun run = flow.run(isRerun ? ScriptRun.Mode.SECOND : ScriptRun.Mode.FIRST, step, null);
        Target end = run.execute(start);
        Played played = run.repeats(0).stream()
                .filter(Repeat::fails)
                .findFirst()
                .map(conflict -> new Played(new Scene(Scene.Outcome.CONFLICT, conflict.command(), conflict), start))
                .orElse(new Played(Scene.FINE, end));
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
