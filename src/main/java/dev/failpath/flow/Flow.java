package dev.failpath.flow;

import dev.failpath.command.Behaviour;
import dev.failpath.command.CommandTable;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The questions that can be asked of the steps on one target. One instance parses each script once, for one thread. */
public final class Flow {
    private static final int MOST_KEPT = 100;

    private final ScriptCache scripts = new ScriptCache();
    private final Map<Start, Pass> passes = new HashMap<>();
    private final CommandTable commands;

    private record Start(ScriptRun.Mode mode, Launch.Program program, Map<String, Text> environment, String folder) {
        static Start of(ScriptRun.Mode mode, Launch launch) {
            return new Start(
                    mode,
                    launch.program(),
                    launch.environment(),
                    launch.folder().show());
        }
    }

    private record Pass(Target before, ScriptRun run, Target after) {}

    public Flow(CommandTable commands) {
        this.commands = commands;
    }

    /**
     * Runs each step, and beside that run one for each command that matters, in which that command fails. A step finds
     * the files that those before it wrote or moved.
     */
    public List<Trace> trace(List<Step> steps) {
        List<Trace> traces = new ArrayList<>();
        Target target = Target.UNTOUCHED;
        for (Step step : steps) {
            if (step instanceof Step.Run script) {
                Pass pass = pass(ScriptRun.Mode.FAILURES, script, Target.UNTOUCHED.with(target.files()));
                target = pass.after();
                traces.add(pass.run().trace());
            } else {
                target = after(step, target, ScriptRun.Mode.FAILURES);
                traces.add(Trace.ofUnread(step instanceof Step.Opaque opaque ? List.of(opaque.reason()) : List.of()));
            }
        }
        return traces;
    }

    /** Runs the steps, then all of them again on what they left. */
    public List<Repeat> rerun(List<Step> steps) {
        List<Repeat> repeats = new ArrayList<>();
        Target target = Target.UNTOUCHED;
        for (ScriptRun.Mode mode : List.of(ScriptRun.Mode.FIRST, ScriptRun.Mode.SECOND)) {
            for (int i = 0; i < steps.size(); i++) {
                if (steps.get(i) instanceof Step.Run script) {
                    Pass pass = pass(mode, script, target);
                    target = pass.after();
                    repeats.addAll(pass.run().repeats(i));
                } else {
                    target = after(steps.get(i), target, mode);
                }
            }
            target = target.asLeftBehind();
        }
        return repeats;
    }

    /** Many instances and resources run one script, which is followed again only if it may find something else. */
    private Pass pass(ScriptRun.Mode mode, Step.Run step, Target before) {
        Launch launch = step.launch();
        // The path without a failure, in a pass with failures, is a first run.
        Pass known = mode == ScriptRun.Mode.FIRST ? kept(ScriptRun.Mode.FAILURES, launch, before) : null;
        known = known != null ? known : kept(mode, launch, before);
        if (known == null) {
            ScriptRun run = run(mode, step, null);
            known = new Pass(before, run, run.execute(before));
            if (passes.size() >= MOST_KEPT) {
                passes.clear();
            }
            passes.put(Start.of(mode, launch), known);
        }
        return known;
    }

    private @Nullable Pass kept(ScriptRun.Mode mode, Launch launch, Target before) {
        Pass known = passes.get(Start.of(mode, launch));
        return known != null && known.before().equals(before) && known.run().standsFor(launch) ? known : null;
    }

    ScriptRun run(ScriptRun.Mode mode, Step.Run step, ScriptRun.@Nullable Chosen chosen) {
        return new ScriptRun(mode, step.launch(), scripts, commands, chosen, new Budget());
    }

    static Target after(Step step, Target target, ScriptRun.Mode mode) {
        return step instanceof Step.Upload upload
                ? target.filling(Thing.path("", Thing.resolve(ScriptFiles.HOME, upload.path(), mode)))
                : target.blurred(List.of(Behaviour.ANYTHING));
    }
}
