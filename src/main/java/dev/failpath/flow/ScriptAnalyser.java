package dev.failpath.flow;

import dev.failpath.command.Behaviour;
import dev.failpath.command.CommandTable;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.ScriptCache;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Budget;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.flow.trace.Trace;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The questions that can be asked of the steps on one target. One instance parses each script once, for one thread. */
public final class ScriptAnalyser {
    private static final int MOST_KEPT = 100;

    private final ScriptCache scripts = new ScriptCache();
    private final Map<Start, Pass> passes = new HashMap<>();
    private final CommandTable commands;

    private record Start(ScriptPass.Mode mode, Launch.Program program, Map<String, Text> environment, String folder) {
        static Start of(ScriptPass.Mode mode, Launch launch) {
            return new Start(
                    mode,
                    launch.program(),
                    launch.environment(),
                    launch.folder().show());
        }
    }

    private record Pass(MachineState before, ScriptPass run, MachineState after) {}

    public ScriptAnalyser(CommandTable commands) {
        this.commands = commands;
    }

    /**
     * Runs each step, and beside that run one for each command that matters, in which that command fails. A step finds
     * the files that those before it wrote or moved.
     */
    public List<Trace> trace(List<MachineAction> steps) {
        List<Trace> traces = new ArrayList<>();
        MachineState target = MachineState.UNTOUCHED;
        for (MachineAction step : steps) {
            if (step instanceof MachineAction.Run script) {
                Pass pass = pass(ScriptPass.Mode.FAILURES, script, MachineState.UNTOUCHED.with(target.files()));
                target = pass.after();
                traces.add(pass.run().trace());
            } else {
                target = after(step, target, ScriptPass.Mode.FAILURES);
                traces.add(Trace.ofUnread(
                        step instanceof MachineAction.Opaque opaque ? List.of(opaque.reason()) : List.of()));
            }
        }
        return traces;
    }

    /** Runs the steps, then all of them again on what they left. */
    public List<RerunConflict> rerun(List<MachineAction> steps) {
        List<RerunConflict> repeats = new ArrayList<>();
        MachineState target = MachineState.UNTOUCHED;
        for (ScriptPass.Mode mode : List.of(ScriptPass.Mode.FIRST, ScriptPass.Mode.SECOND)) {
            for (int i = 0; i < steps.size(); i++) {
                if (steps.get(i) instanceof MachineAction.Run script) {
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
    private Pass pass(ScriptPass.Mode mode, MachineAction.Run step, MachineState before) {
        Launch launch = step.launch();
        // The path without a failure, in a pass with failures, is a first run.
        Pass known = mode == ScriptPass.Mode.FIRST ? kept(ScriptPass.Mode.FAILURES, launch, before) : null;
        known = known != null ? known : kept(mode, launch, before);
        if (known == null) {
            ScriptPass run = run(mode, step, null);
            known = new Pass(before, run, run.execute(before));
            if (passes.size() >= MOST_KEPT) {
                passes.clear();
            }
            passes.put(Start.of(mode, launch), known);
        }
        return known;
    }

    private @Nullable Pass kept(ScriptPass.Mode mode, Launch launch, MachineState before) {
        Pass known = passes.get(Start.of(mode, launch));
        return known != null && known.before().equals(before) && known.run().standsFor(launch) ? known : null;
    }

    ScriptPass run(ScriptPass.Mode mode, MachineAction.Run step, ScriptPass.@Nullable Chosen chosen) {
        return new ScriptPass(mode, step.launch(), scripts, commands, chosen, new Budget());
    }

    static MachineState after(MachineAction step, MachineState target, ScriptPass.Mode mode) {
        return step instanceof MachineAction.Upload upload
                ? target.filling(MachineObject.path("", MachineObject.resolve(ScriptFiles.HOME, upload.path(), mode)))
                : target.blurred(List.of(Behaviour.ANYTHING));
    }
}
