package dev.failpath.report.simulation;

import dev.failpath.command.ObjectUse;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.hcl.Expr;
import dev.failpath.secret.Secrets;
import dev.failpath.simulate.terraform.TerraformRun;
import dev.failpath.source.Phrases;
import dev.failpath.source.PosixPaths;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.Provisioner;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words what the user must do about the things that a failed run left, before its steps can start over. */
record Obstacles(List<TerraformRun.Repeat> all, ModuleView view) {
    private static final int MOST_NAMED = 8;

    /** The working folders that go without saying: that of the root module, and the home folder of a connection. */
    private static final Set<String> FIRST_FOLDERS = Set.of("", ".", MachineObject.HOME);

    boolean isEmpty() {
        return all.isEmpty();
    }

    /** Returns the tasks with their places: "on the machine that runs Terraform, remove `work` (main.tf:5)". */
    String inFull() {
        Map<String, Set<String>> byMachine = new LinkedHashMap<>();
        distinct()
                .forEach(obstacle -> byMachine
                        .computeIfAbsent(machineOf(obstacle), unused -> new LinkedHashSet<>())
                        .add(taskOf(obstacle.conflict()) + folderOf(obstacle) + " ("
                                + view.locationOf(obstacle.conflict().command().span()) + ")"));
        return byMachine.entrySet().stream()
                .map(tasks -> "on " + tasks.getKey() + ", " + Phrases.abbreviated(tasks.getValue(), MOST_NAMED))
                .collect(Collectors.joining(", and "));
    }

    /** Leaves out a path that goes with a folder which is to be removed anyway. */
    private Stream<TerraformRun.Repeat> distinct() {
        Set<Place> removed = new HashSet<>();
        return all.stream().filter(obstacle -> {
            RerunConflict conflict = obstacle.conflict();
            MachineObject object = conflict.command().objectOf(conflict.use());
            String machine = machineOf(obstacle);
            boolean isGone =
                    object.withAncestors().stream().anyMatch(outer -> removed.contains(new Place(machine, outer)));
            if (conflict.use().verb() == ObjectUse.Verb.CREATES) {
                removed.add(new Place(machine, object));
            }
            return !isGone;
        });
    }

    private record Place(String machine, MachineObject object) {}

    private static String taskOf(RerunConflict conflict) {
        String object = conflict.objectName();
        String command = "`" + conflict.command().label() + "`";
        return switch (conflict.use().verb()) {
            case CREATES, NESTS, SPARES -> "remove " + (conflict.namesObject() ? object : "what " + command + " made");
            case APPENDS -> "take what " + command + " added out of " + object;
            case ADDS -> "remove the " + conflict.use().kind().word() + " that " + command + " made";
            case COPIES, DESTROYS -> "keep a copy of " + object;
            default -> "put back " + object;
        };
    }

    private String folderOf(TerraformRun.Repeat obstacle) {
        ObjectUse use = obstacle.conflict().use();
        String name = use.name().show();
        String folder = obstacle.conflict().command().process().folder();
        if (!use.namesPath() || PosixPaths.isAbsolute(name) || name.startsWith("~") || FIRST_FOLDERS.contains(folder)) {
            return "";
        }
        return isShown(folder, obstacle) ? " in `" + folder + "`" : " in that command's working folder";
    }

    private String machineOf(TerraformRun.Repeat obstacle) {
        Invocation command = obstacle.conflict().command();
        String remote = command.objectOf(obstacle.conflict().use()).machine();
        if (!remote.isEmpty()) {
            return isShown(remote, obstacle) ? "`" + remote + "`" : "the machine that the command reaches";
        }
        if (!(obstacle.step() instanceof Provisioner provisioner)
                || provisioner.type().equals(Provisioner.LOCAL_EXEC)) {
            return "the machine that runs "
                    + (view.commands().deployment().engine() == Engine.OPENTOFU ? "OpenTofu" : "Terraform");
        }
        Expr host = Objects.requireNonNull(view.simulation()
                        .topology()
                        .instance(obstacle.instance())
                        .steps())
                .resource()
                .connectionArgument(provisioner, "host");
        String written = host == null ? "" : Secrets.BUILT_IN.quote(host.span()).replaceFirst("^\"([^\"]*)\"$", "$1");
        return isPlain(written) ? "the host `" + written + "`" : "the host of the step's connection";
    }

    /** Whether a value is written out in the script or the provisioner, and is no secret there. Others may be secrets. */
    private static boolean isShown(String value, TerraformRun.Repeat obstacle) {
        return isPlain(value)
                && Stream.of(
                                obstacle.conflict().command().script(),
                                obstacle.step().span())
                        .anyMatch(span -> Secrets.BUILT_IN.quote(span).contains(value));
    }

    private static boolean isPlain(String name) {
        return name.matches("[^\\s`]{1,80}") && !name.contains("***");
    }
}
