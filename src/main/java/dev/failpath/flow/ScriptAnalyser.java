package dev.failpath.flow;

import dev.failpath.command.CommandTable;
import dev.failpath.command.UnnamedObjects;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.PassMode;
import dev.failpath.flow.trace.Trace;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Interprets scripts for the {@link PhaseRunner}s of one module. An instance parses each script once, and serves one
 * thread.
 */
public final class ScriptAnalyser {
    private static final int MOST_CACHED = 100;
    private static final PassMode EVERY_FAILURE = new PassMode.EveryFailure();

    private final PassRunner runner;
    private final Map<PassKey, PassResult> cached = new HashMap<>();

    private record PassKey(PassMode mode, Launch.Program program, Map<String, Text> environment, String folder) {
        static PassKey of(PassMode mode, Launch launch) {
            return new PassKey(
                    mode,
                    launch.program(),
                    launch.environment(),
                    launch.folder().show());
        }
    }

    public ScriptAnalyser(CommandTable commands) {
        this.runner = new PassRunner(commands);
    }

    /**
     * Returns one trace for each action, from a pass in which every command that matters also fails. A script finds the
     * machine as the earlier actions left it.
     */
    public List<Trace> trace(List<MachineAction> actions) {
        List<Trace> traces = new ArrayList<>();
        MachineState machine = MachineState.UNTOUCHED;
        for (MachineAction action : actions) {
            if (action instanceof MachineAction.Run script) {
                PassResult result = pass(EVERY_FAILURE, script.launch(), machine);
                machine = result.after();
                traces.add(result.trace());
            } else {
                machine = afterNonScript(action, machine, EVERY_FAILURE);
                traces.add(Trace.ofUnread(
                        action instanceof MachineAction.Opaque opaque ? List.of(opaque.reason()) : List.of()));
            }
        }
        return traces;
    }

    /** Returns what one script does if nothing fails, which costs far less to work out. */
    public Trace traceWithoutFailures(Launch launch) {
        return pass(new PassMode.NoFailures(), launch, MachineState.UNTOUCHED).trace();
    }

    /** Many instances and resources run the same script, so a pass is repeated only if it may give another result. */
    PassResult pass(PassMode mode, Launch launch, MachineState before) {
        // A pass with every failure also follows the success paths, so it can stand for a pass with none.
        PassResult result = mode instanceof PassMode.NoFailures ? reusable(EVERY_FAILURE, launch, before) : null;
        result = result != null ? result : reusable(mode, launch, before);
        if (result == null) {
            result = runner.run(mode, launch, before);
            if (cached.size() >= MOST_CACHED) {
                cached.clear();
            }
            cached.put(PassKey.of(mode, launch), result);
        }
        return result;
    }

    private @Nullable PassResult reusable(PassMode mode, Launch launch, MachineState before) {
        PassResult result = cached.get(PassKey.of(mode, launch));
        return result != null
                        && result.pass().before().equals(before)
                        && result.pass().holdsFor(launch)
                ? result
                : null;
    }

    PassRunner runner() {
        return runner;
    }

    /** Returns the machine after an upload, or after an action that cannot be read and so may have made anything. */
    static MachineState afterNonScript(MachineAction action, MachineState machine, PassMode mode) {
        return action instanceof MachineAction.Upload upload
                ? machine.filling(MachineObject.path(
                        "", MachineObject.resolve(MachineObject.HOME, upload.path(), mode.runNumber())))
                : machine.afterMaking(UnnamedObjects.ANY);
    }

    /** Returns what the actions leave on a new machine when nothing fails. */
    public MachineState after(List<MachineAction> actions) {
        PassMode mode = MachineSnapshot.NONE.modeOfNextRun();
        MachineState machine = MachineState.UNTOUCHED;
        for (MachineAction action : actions) {
            machine = action instanceof MachineAction.Run script
                    ? pass(mode, script.launch(), machine).after()
                    : afterNonScript(action, machine, mode);
        }
        return machine;
    }
}
