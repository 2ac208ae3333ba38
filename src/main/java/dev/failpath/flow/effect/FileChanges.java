package dev.failpath.flow.effect;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Conventions;
import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.PathState;
import dev.failpath.source.Text;
import java.util.List;
import java.util.stream.Stream;

/** Tells the file commands that hardly ever fail, because all that they need is known to be there. */
record FileChanges(ScriptPass pass, Call call) {
    /** Whether the command only writes text that the script holds, or copies a known file into a known folder. */
    boolean areReliable(Behaviour behaviour, PathState state) {
        if (!behaviour.isLocalHousekeeping() || behaviour.has(Trait.ROUTINE)) {
            return false;
        }
        List<ObjectUse> changes = behaviour.objectUses().stream()
                .filter(use -> use.verb() != ObjectUse.Verb.NEEDS && use.verb() != ObjectUse.Verb.DELETES)
                .toList();
        // `mkdir` mostly fails because its folder is there already, and then nothing is lost.
        return changes.stream().anyMatch(use -> use.kind() == ObjectKind.OfPath.FOLDER)
                || (!changes.isEmpty() && changes.stream().allMatch(use -> isReliable(use, state)));
    }

    private boolean isReliable(ObjectUse use, PathState state) {
        Text detail = call.detailOf(use);
        return switch (use.verb()) {
            case COPIES -> detail != null && isThere(detail, state) && hasFolder(use.name(), state);
            // What `echo` prints has at least a known line end, and the output of `cat a` has none.
            case WRITES, APPENDS -> detail != null && detail.onlyHole() == null;

            default -> false;
        };
    }

    private boolean isThere(Text path, PathState state) {

        MachineObject file = call.pathOf(path, state, pass.runNumber());
        return Conventions.isDevice(path.chars())
                || state.machine().hasAny(file)
                || (file.isPattern()
                        ? isProjectFolder(file.parent())
                        : state.machine().files().sourcesOf(file).stream().anyMatch(pass.files()::has));
    }

    private boolean isProjectFolder(MachineObject folder) {
        return folder.machine().isEmpty() && !pass.files().list(folder.name()).isEmpty();
    }

    /** The folder of a package, such as {@code /etc/nginx}, counts: without the package, its service fails too. */
    private boolean hasFolder(Text path, PathState state) {
        MachineObject file = call.pathOf(path, state, pass.runNumber());
        return Stream.of(file, file.parent())
                        .anyMatch(folder -> Conventions.isStandardFolder(folder.name())
                                || isProjectFolder(folder)
                                || state.machine().facts().containsKey(folder.as(ObjectKind.OfPath.FOLDER)))
                || file.withAncestors().stream().anyMatch(folder -> Conventions.isPackageFolder(folder.name()));
    }
}
