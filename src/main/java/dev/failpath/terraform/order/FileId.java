package dev.failpath.terraform.order;

import dev.failpath.command.Conventions;
import dev.failpath.command.Glob;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import dev.failpath.terraform.scope.ModuleFiles;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A file or a folder on a machine. Equal ones are surely the same. */
public record FileId(Machine machine, String path, Set<String> owners) {

    /**
     * Returns empty for a pattern, a log, a device, and a path that is only decided as the script runs.
     *
     * @param path as {@link MachineObject#resolve} gives it
     * @param sources the texts that the path was made from
     */
    static Optional<FileId> of(Machine machine, String path, List<Text> sources, BlockInstance instance) {
        String rest = path.startsWith(MachineObject.HOME) ? path.substring(MachineObject.HOME.length()) : path;
        boolean isInHome = rest.length() < path.length();
        List<Hole> holes = sources.stream()
                .flatMap(source -> source.holes().stream())
                .filter(hole -> Identity.isFromConfiguration(hole) && path.contains("${" + hole.name() + "}"))
                .sorted(Comparator.comparingInt(hole -> -hole.name().length()))
                .toList();
        for (Hole hole : holes) {
            rest = rest.replace("${" + hole.name() + "}", "_");
        }
        if (rest.isEmpty()
                || rest.equals(".")
                || rest.contains("$")
                || Glob.isPattern(rest)
                || Conventions.isLogOrDevice(rest)) {
            return Optional.empty();
        }
        return Optional.of(new FileId(
                isInHome ? machine : machine.forAnyUser(),
                path,
                Identity.ofName(path, holes, instance).owners()));
    }

    /** The file that a path names from the folder where Terraform runs. */
    static Optional<FileId> local(Text path, BlockInstance instance) {
        return of(Machine.LOCAL, MachineObject.resolve(".", path, MachineObject.FIRST_RUN), List.of(path), instance);
    }

    boolean isLocal() {
        return machine.equals(Machine.LOCAL);
    }

    /** Whether the file is committed with the configuration. */
    boolean isInProject(BlockInstance instance) {
        ModuleFiles files = instance.scope().module().files();
        return isLocal() && files.resolve(path).flatMap(files.tree()::locate).isPresent();
    }

    /** The folders around the file, innermost first. */
    List<FileId> folders() {
        return MachineObject.path("", path).withAncestors().stream()
                .skip(1)
                .map(folder -> new FileId(machine, folder.name(), owners))
                .toList();
    }
}
