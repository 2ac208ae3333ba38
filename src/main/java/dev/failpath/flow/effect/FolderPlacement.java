package dev.failpath.flow.effect;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Conventions;
import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.PathState;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import org.jspecify.annotations.Nullable;

/**
 * A move, copy or link of a folder. Its destination means one thing while it is missing and another once it is a folder, so
 * {@code cp -r app /opt/app} makes {@code /opt/app/app} on a rerun.
 *
 * @param use has the destination for its name, and the folder for its detail
 */
record FolderPlacement(ScriptPass pass, Call call, Behaviour behaviour, ObjectUse use) {
    /**
     * Records the placement as a part of the path {@code DESTINATION/NAME}. Removing that path or the destination then removes
     * the record, whichever of the two the folder has become.
     */
    MachineState recordIn(MachineState machine, PathState before) {
        return isMisplacedByRerun(before)
                ? machine.with(machine.files().added(inside(before), Text.of("", call.span()), call.writerOf(use)))
                : machine;
    }

    /** Whether the folder that an earlier run has placed is in the way. */
    boolean meetsEarlierRun(PathState state) {
        return state.machine().files().of(inside(state)).stream()
                .anyMatch(part -> part.leftBehind() && call.writerOf(use).equals(part.writer()));
    }

    /** Returns the old folder, which a move refuses to replace, if the destination is known to hold it. Otherwise null. */
    @Nullable
    ObjectUse oldFolderInDestination(PathState state) {
        if (!isIntoFolder(state)) {
            return null;
        }
        Text folder = use.name().chars().endsWith("/") ? use.name() : use.name().plus(Text.of("/", call.span()));
        Text old = folder.plus(Text.of(PosixPaths.baseName(source(state).name()), call.span()));
        return new ObjectUse(ObjectUse.Verb.NESTS, use.kind(), old, use.detail(), false);
    }

    private boolean isMisplacedByRerun(PathState state) {
        if (source(state).isPattern() || !(isFolder(use.source(), state) || holdsFiles(source(state), state))) {
            return false;
        }
        if (has(ObjectUse.Verb.DELETES)) {
            return true;
        }
        // A copy into a folder merges with the old one. Only the name can tell that the destination is the copy itself.
        String name = PosixPaths.baseName(source(state).name());
        String copyName = PosixPaths.baseName(destination(state).name());
        return !isIntoFolder(state)
                && (!has(ObjectUse.Verb.COPIES) || copyName.equals(name) || copyName.startsWith(name + "."));
    }

    private boolean isIntoFolder(PathState state) {
        return isFolder(use, state)
                || Conventions.isStandardFolder(destination(state).name());
    }

    private boolean isFolder(ObjectUse path, PathState state) {
        MachineObject object = call.objectOf(path, state, pass.runNumber());
        return path.name().chars().endsWith("/")
                || path.name().chars().endsWith(".")
                || state.machine().hasAny(object.as(ObjectKind.OfPath.FOLDER));
    }

    private boolean holdsFiles(MachineObject path, PathState state) {
        return state.machine().hasAny(MachineObject.path(path.machine(), path.name() + "/*"))
                || state.machine().files().sourcesOf(path).stream()
                        .anyMatch(origin -> origin.machine().isEmpty()
                                && !pass.files().list(origin.name()).isEmpty());
    }

    private boolean has(ObjectUse.Verb verb) {
        return behaviour.objectUses().stream().anyMatch(other -> other.verb() == verb);
    }

    private MachineObject source(PathState state) {
        return call.objectOf(use.source(), state, pass.runNumber());
    }

    private MachineObject destination(PathState state) {
        return call.objectOf(use, state, pass.runNumber());
    }

    private MachineObject inside(PathState state) {
        MachineObject destination = destination(state);
        return MachineObject.path(
                destination.machine(),
                PosixPaths.clean(destination.name() + "/"
                        + PosixPaths.baseName(source(state).name())));
    }
}
