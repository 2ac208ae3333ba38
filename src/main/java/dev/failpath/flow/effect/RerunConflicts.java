package dev.failpath.flow.effect;

import dev.failpath.command.Behaviour;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.intent.LogFiles;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.PathState;
import dev.failpath.source.Hole;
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
                        default -> false;
                    };
            if (conflicts) {
                return use;
            }
        }
        return null;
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
