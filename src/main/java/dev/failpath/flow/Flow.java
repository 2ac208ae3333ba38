package dev.failpath.flow;

import dev.failpath.command.Behaviour;
import java.util.ArrayList;
import java.util.List;

/** The questions that can be asked of a script. One instance parses each script once, and serves one thread. */
public final class Flow {
    private final ScriptCache scripts = new ScriptCache();

    /** Runs the script, and beside that run one for each command that matters, in which that command fails. */
    public Trace trace(Launch launch) {
        Run run = new Run(Run.Mode.FAILURES, launch, scripts);
        run.execute(Target.UNTOUCHED);
        return new Trace(run.commands(), run.failures(), run.unread());
    }

    /** Runs the steps on one target, then all of them again on what they left. */
    public List<Repeat> rerun(List<Step> steps) {
        List<Repeat> repeats = new ArrayList<>();
        Target target = Target.UNTOUCHED;
        for (Run.Mode mode : List.of(Run.Mode.FIRST, Run.Mode.SECOND)) {
            for (int i = 0; i < steps.size(); i++) {
                if (steps.get(i) instanceof Step.Run step) {
                    Run run = new Run(mode, step.launch(), scripts);
                    target = run.execute(target);
                    repeats.addAll(run.repeats(i));
                } else if (steps.get(i) instanceof Step.Upload upload) {
                    target = target.filling(Thing.path("", Thing.resolve(ScriptFiles.HOME, upload.path(), mode)));
                } else {
                    target = target.blurred(List.of(Behaviour.ANYTHING));
                }
            }
            target = target.asLeftBehind();
        }
        return repeats;
    }
}
