package dev.failpath.flow.effect;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Conventions;
import dev.failpath.command.Glob;
import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.FailureTaint;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records what a failed command leaves missing or empty. {@link MissingInputs} tells which later commands fail for that. */
public record MissingResults(ScriptPass pass, Call call) {
    /** Returns the path after the command has failed. */
    PathState afterFailure(Behaviour behaviour, PathState state) {
        PathState result = state;
        for (ObjectUse use : behaviour.objectUses()) {
            if (use.verb().makes()) {
                MachineObject object = resultOf(use, state);
                boolean isEmptied = use.verb() == ObjectUse.Verb.WRITES
                        && (behaviour.has(Trait.LEAVES_EMPTY) || wasMade(object, state));
                result = isEmptied ? withBadContent(object, result) : lacking(object, result);
            }
        }
        for (ObjectUse use : behaviour.prerequisites().provides()) {
            result = lacking(call.objectOf(use, state, pass.runNumber()), result);
        }
        return leavesWork(behaviour) ? lacking(workOf(behaviour), result) : result;
    }

    /** Returns the path on which the files that the command makes exist, but are empty or hold an error page. */
    public PathState withBadContent(List<ObjectUse> uses, PathState state) {
        PathState result = state;
        for (ObjectUse use : uses) {
            if (use.verb().makes() && use.namesPath()) {
                result = withBadContent(resultOf(use, state), result);
            }
        }
        return result;
    }

    /**
     * Returns a failure path after a later command has succeeded. A file that it writes afresh is no longer missing,
     * and a copy of an empty file is empty too.
     */
    PathState afterSuccess(Behaviour behaviour, PathState state) {
        PathFailure failure = state.failure();
        if (failure == null) {
            return state;
        }
        PathState result = leavesWork(behaviour) ? state.with(failure.supplied(workOf(behaviour))) : state;
        for (ObjectUse use : behaviour.objectUses()) {
            if (use.verb() == ObjectUse.Verb.WRITES) {
                MachineObject file = resultOf(use, state);
                result = result.updatingFailure(known -> known.supplied(file));
                Text input = call.context().input();
                boolean isEmpty = use.detail() == null && input != null && FailureTaint.isOutput(input);
                result = isEmpty ? withBadContent(file, result) : result;
            } else if (use.verb() == ObjectUse.Verb.COPIES
                    && failure.missing()
                            .contains(call.objectOf(use.source(), state, pass.runNumber())
                                    .as(ObjectKind.OfPath.CONTENT))) {
                result = withBadContent(resultOf(use, state), result);
            }
        }
        return result;
    }

    /** Whether the command makes a change that a later probe by the same program may look for. */
    private static boolean leavesWork(Behaviour behaviour) {
        return behaviour.matters()
                && behaviour.effect() != Behaviour.Effect.FETCH
                && !behaviour.isLocalHousekeeping()
                && !behaviour.has(Trait.PREPARATORY);
    }

    private MachineObject workOf(Behaviour behaviour) {
        return new MachineObject(call.context().machine(), ObjectKind.WORK, behaviour.program());
    }

    /** Returns the object that a use makes. For {@code cp a /tmp} that is {@code /tmp/a}, since the folder is there. */
    private MachineObject resultOf(ObjectUse use, PathState state) {
        MachineObject object = call.objectOf(use, state, pass.runNumber());
        boolean isIntoFolder = use.verb() == ObjectUse.Verb.COPIES
                && (Conventions.isStandardFolder(object.name())
                        || state.machine().facts().containsKey(object.as(ObjectKind.OfPath.FOLDER)));
        String name = isIntoFolder
                ? PosixPaths.baseName(
                        call.objectOf(use.source(), state, pass.runNumber()).name())
                : "";
        return isIntoFolder && !Glob.isPattern(name)
                ? MachineObject.path(object.machine(), PosixPaths.clean(object.name() + "/" + name))
                : object;
    }

    private static boolean wasMade(MachineObject file, PathState state) {
        MachineState.Fact fact = state.machine().facts().get(file);
        return fact != null && fact.present() && fact.evidence() == MachineState.Evidence.MADE;
    }

    private static PathState withBadContent(MachineObject file, PathState state) {
        return lacking(
                file.as(ObjectKind.OfPath.CONTENT), state.with(state.machine().made(file)));
    }

    private static PathState lacking(MachineObject object, PathState state) {
        // All home folders count as one, so a new user's missing home would stand for that of the script's own user.
        if (object.name().equals(MachineObject.HOME) && object.isPath()) {
            return state;
        }
        return state.updatingFailure(failure -> {
            MachineObject defined = definedBy(object, failure);
            return defined == null
                    ? failure.lacking(object)
                    : failure.lacking(object).lacking(defined);
        });
    }

    /** Returns what a file stands for by its place, as {@code /usr/local/bin/helm} stands for the program {@code helm}. */
    private static @Nullable MachineObject definedBy(MachineObject file, PathFailure failure) {
        if (!(file.kind() instanceof ObjectKind.OfPath) || file.kind() == ObjectKind.OfPath.CONTENTS) {
            return null;
        }
        String folder = PosixPaths.folderOf(file.name());
        String name = PosixPaths.baseName(file.name());
        if (Conventions.isProgramFolder(folder)) {
            // An empty file runs as an empty script, and succeeds.
            boolean runs = file.kind() == ObjectKind.OfPath.CONTENT && !failure.isErrorPage();
            return runs ? null : new MachineObject(file.machine(), ObjectKind.PROGRAM, name);
        }
        if (file.kind() == ObjectKind.OfPath.MODE) {
            return null;
        }
        if (Conventions.isUnitFolder(folder)) {
            return new MachineObject(file.machine(), ObjectKind.UNIT, name.replaceFirst("\\.\\w+$", ""));
        }
        return Conventions.isPackageSource(file.name())
                ? new MachineObject(file.machine(), ObjectKind.SOURCE, "packages")
                : null;
    }
}
