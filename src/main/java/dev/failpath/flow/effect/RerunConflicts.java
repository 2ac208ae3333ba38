package dev.failpath.flow.effect;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Conventions;
import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.intent.LogFiles;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.ShellProcess;
import dev.failpath.source.Hole;
import dev.failpath.source.PosixPaths;
import org.jspecify.annotations.Nullable;

/** Tells whether a command goes wrong on what an earlier run left, and notes the commands for which that may happen. */
record RerunConflicts(ScriptPass pass, Call call) {
    /** Returns the first change that goes wrong on what an earlier run left, or null. */
    @Nullable
    ObjectUse find(Behaviour behaviour, PathState state) {
        for (ObjectUse use : behaviour.objectUses()) {
            MachineObject object = call.objectOf(use, state, pass.runNumber());
            MachineState.Fact fact = state.machine().facts().get(object);
            boolean leftBehind = fact != null && fact.evidence() == MachineState.Evidence.LEFT_BEHIND;
            boolean conflicts =
                    switch (use.verb()) {
                        case CREATES, ADDS -> fact != null && leftBehind && fact.present();
                        case DELETES, NEEDS ->
                            fact != null
                                    && leftBehind
                                    && !fact.present()
                                    && !state.machine().mayMatch(object);
                        case APPENDS ->
                            !LogFiles.mayBeLog(use.name())
                                    && state.machine().files().of(object).stream()
                                            .anyMatch(content -> content.leftBehind()
                                                    && call.writerOf(use).equals(content.writer()));
                        case COPIES -> leftBehind && overwritesBackup(use, object, state);
                        case NESTS -> new FolderPlacement(pass, call, behaviour, use).meetsEarlierRun(state);
                        case SPARES -> state.machine().hasLeftBehind(object);
                        case DESTROYS -> losesData(object, state);
                        default -> false;
                    };
            if (conflicts) {
                return use.verb() == ObjectUse.Verb.NESTS ? ofPlacement(behaviour, use, state) : use;
            }
        }
        return null;
    }

    /** A move that is refused fails the script under {@code set -e}. Otherwise the script goes on with the old folder. */
    private ObjectUse ofPlacement(Behaviour behaviour, ObjectUse use, PathState state) {
        ObjectUse old = new FolderPlacement(pass, call, behaviour, use).oldFolderInDestination(state);
        if (old == null) {
            return use;
        }
        boolean stops = state.process().has(ShellProcess.Option.ERREXIT)
                && !call.context().has(Mark.CONDITION);
        return stops ? new ObjectUse(ObjectUse.Verb.CREATES, old.kind(), old.name(), old.detail(), false) : old;
    }

    /**
     * Whether the object holds what an earlier run put there. In {@code rm -f key; ssh-keygen -f key} it is gone already, so
     * the machine at the start of the script counts too. The contents of a folder count if they lie on a mounted disk.
     */
    private boolean losesData(MachineObject object, PathState state) {
        if (object.kind() == ObjectKind.OfPath.CONTENTS) {
            String folder = object.name().endsWith("/*") ? PosixPaths.folderOf(object.name()) : object.name();
            return state.machine().hasLeftBehind(new MachineObject(object.machine(), ObjectKind.MOUNT, folder));
        }
        return !(object.isPath() && Conventions.isTemporary(object.name()))
                && (state.machine().hasLeftBehind(object)
                        || (object.machine().isEmpty() && pass.before().hasLeftBehind(object)));
    }

    /**
     * On a first run, notes a change that cannot be repeated, unless this run has put its object in a known state.
     * {@code rm -rf a; mkdir a} works whatever an earlier run left.
     */
    void noteUnrepeatable(Behaviour behaviour, PathState state) {
        for (ObjectUse use : behaviour.objectUses()) {
            if (use.verb().isUnrepeatable() && use.name().holes().stream().noneMatch(Hole::varies)) {
                MachineObject object = call.objectOf(use, state, pass.runNumber());
                boolean isPrepared = use.verb() == ObjectUse.Verb.APPENDS
                        ? LogFiles.mayBeLog(use.name())
                                || state.machine().files().isWrittenFromStart(object)
                        : state.machine().factOf(object) != null;
                if (!isPrepared) {
                    pass.recorder().noteUnrepeatable(call.span(), object);
                }
            }
        }
    }

    /** Whether a rerun of {@code cp conf conf.bak} loses the original, because an earlier run has edited {@code conf}. */
    private boolean overwritesBackup(ObjectUse use, MachineObject copy, PathState state) {
        MachineObject source = call.objectOf(use.source(), state, pass.runNumber());
        return copy.machine().equals(source.machine())
                && copy.name().startsWith(source.name())
                && !copy.isWithin(source)
                && state.machine().files().of(source).stream()
                        .anyMatch(part -> part.leftBehind() && part.writer() != null);
    }
}
