package dev.failpath.flow;

import dev.failpath.command.Behaviour;
import dev.failpath.command.CommandTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The questions that can be asked of the steps on one target. One instance parses each script once, for one thread. */
public final class Flow {
    private final ScriptCache scripts = new ScriptCache();
    private final CommandTable commands;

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
                Run run = run(Run.Mode.FAILURES, script, null);
                target = run.execute(Target.UNTOUCHED.with(target.files()));
                traces.add(run.trace());
            } else {
                target = after(step, target, Run.Mode.FAILURES);
                traces.add(Trace.ofUnread(step instanceof Step.Opaque opaque ? List.of(opaque.reason()) : List.of()));
            }
        }
        return traces;
    }

    /** Runs the steps, then all of them again on what they left. */
    public List<Repeat> rerun(List<Step> steps) {
        List<Repeat> repeats = new ArrayList<>();
        Target target = Target.UNTOUCHED;
        for (Run.Mode mode : List.of(Run.Mode.FIRST, Run.Mode.SECOND)) {
            for (int i = 0; i < steps.size(); i++) {
                if (steps.get(i) instanceof Step.Run script) {
                    Run run = run(mode, script, null);
                    target = run.execute(target);
                    repeats.addAll(run.repeats(i));
                } else {
                    target = after(steps.get(i), target, mode);
                }
            }
            target = target.asLeftBehind();
        }
        return repeats;
    }

    Run run(Run.Mode mode, Step.Run step, Run.@Nullable Chosen chosen) {
        return new Run(mode, step.launch(), scripts, commands, chosen);
    }

    static Target after(Step step, Target target, Run.Mode mode) {
        return step instanceof Step.Upload upload
                ? target.filling(Thing.path("", Thing.resolve(ScriptFiles.HOME, upload.path(), mode)))
                : target.blurred(List.of(Behaviour.ANYTHING));
    }
}
