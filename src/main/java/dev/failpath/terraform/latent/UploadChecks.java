package dev.failpath.terraform.latent;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Conventions;
import dev.failpath.command.ObjectKind;
import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Lazy;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.provision.NewMachines;
import dev.failpath.terraform.provision.ProvisionerHost;
import dev.failpath.terraform.provision.StepArguments;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks where {@code file} provisioners put their files, and whether a later step can run them. */
final class UploadChecks {
    private static final Pattern UNEXPANDED = Pattern.compile("(~|\\$HOME|\\$\\{HOME})(/|$)");

    /** Matches a version constraint that 1.1 and all later versions fail, such as {@code ~>0.14} or {@code <1.1.0}. */
    private static final Pattern BEFORE_1_1 =
            Pattern.compile("(~>|<=?|=)?v?(0\\.[\\d.]+|1\\.0\\.\\d+)|<=?1(\\.0)?|<1\\.1(\\.0)?");

    private final ModuleAnalysis analysis;
    private final ModuleCommands commands;
    private final StepArguments arguments;
    private final Supplier<NewMachines> machines;
    private final Supplier<Set<String>> destinations = new Lazy<>(this::findDestinations);

    UploadChecks(ModuleAnalysis analysis, ModuleCommands commands) {
        this.analysis = analysis;
        this.commands = commands;
        this.arguments = analysis.context().arguments();
        this.machines = new Lazy<>(() -> new NewMachines(analysis.hosts(), analysis.context()));
    }

    void check(ProvisionerHost host, Consumer<LatentFailure> report) {
        if (host.runsOverConnection()) {
            host.trace().hazards(Hazard.FileRun.class).stream()
                    .filter(run -> lacksExecuteBit(run, host))
                    .map(run -> new LatentFailure(
                            host,
                            run.location().span(),
                            LatentFailure.quoted(run.written()) + " is "
                                    + (run.presence() == Hazard.Presence.WRITTEN ? "written" : "uploaded")
                                    + " without an execute bit, so it cannot be run",
                            "Put `chmod +x` on it before it is run.",
                            !run.isConditional(),
                            run.location().callers()))
                    .forEach(report);
        }
        for (StepArguments.Evaluated destination :
                isWindows(host) ? List.<StepArguments.Evaluated>of() : arguments.of(host, "destination")) {
            Matcher home = UNEXPANDED.matcher(destination.text().chars());
            if (home.lookingAt() && needsOldEngine()) {
                continue;
            }
            if (home.lookingAt()) {
                report.accept(new LatentFailure(
                        host,
                        destination.written(),
                        "`" + home.group(1)
                                + "` is not expanded in a destination, so the file does not arrive in the home folder",
                        "Write the path without it: a relative one starts in the home folder.",
                        true,
                        List.of()));
            } else {
                missingFolder(host, destination).ifPresent(report);
            }
        }
    }

    private boolean lacksExecuteBit(Hazard.FileRun run, ProvisionerHost host) {
        boolean isFresh = run.presence() == Hazard.Presence.WRITTEN
                || (run.presence() == Hazard.Presence.FOUND
                        && run.paths().stream().anyMatch(this::isUploaded));
        return run.needsExecuteBit()
                && isFresh
                && !commands.maySetPermissionsOf(run.paths())
                && host.trace().unread().stream()
                        .allMatch(part -> part.at().equals(run.location().span()))
                && commands.mentionsOf(PosixPaths.baseName(run.paths().get(0))).stream()
                        .noneMatch(mention -> mention.command().behaviour().effect() == Behaviour.Effect.UNKNOWN);
    }

    /** A destination such as {@code /tmp} holds more than was uploaded, so only the folders that an upload makes count. */
    private boolean isUploaded(String path) {
        return MachineObject.path("", path).withAncestors().stream()
                .map(MachineObject::name)
                .anyMatch(each -> !Conventions.isStandardFolder(each)
                        && destinations.get().contains(each));
    }

    private Set<String> findDestinations() {
        Set<String> paths = new HashSet<>();
        for (ProvisionerHost host : analysis.hosts()) {
            for (StepArguments.Evaluated destination : arguments.of(host, "destination")) {
                String path = ScriptFiles.fromHome(destination.text());
                paths.add(path);
                arguments.of(host, "source").stream()
                        .filter(source -> !source.text().chars().endsWith("/"))
                        .forEach(source -> paths.add(
                                path + "/" + PosixPaths.baseName(source.text().show())));
            }
        }
        return paths;
    }

    /** An image may bring any folder, so only a folder for scratch files, or one that a later command makes, is known to be missing. */
    private Optional<LatentFailure> missingFolder(ProvisionerHost host, StepArguments.Evaluated destination) {
        Text written = destination.text();
        boolean namesFolder =
                written.chars().endsWith("/") && host.provisioner().argument("content") != null;
        String path = ScriptFiles.fromHome(written);
        String folder = namesFolder ? path : PosixPaths.folderOf(path);
        String name = PosixPaths.baseName(folder);
        if (!written.isKnown()
                || Conventions.isStandardFolder(folder)
                || Conventions.isSystemPath(folder + "/")
                || isUploaded(folder)
                || folder.equals(".")) {
            return Optional.empty();
        }
        List<ModuleCommands.Mention> mentions = commands.mentionsOf(name);
        boolean isMadeOnlyLater = mentions.stream()
                .allMatch(mention -> mention.host().resource().equals(host.resource())
                        && mention.host().provisioner().index()
                                > host.provisioner().index());
        boolean isMadeLater = mentions.stream()
                .anyMatch(mention -> mention.command().behaviour().objectUses().stream()
                        .anyMatch(use -> use.kind() == ObjectKind.OfPath.FOLDER
                                && PosixPaths.isWithin(
                                        mention.command().objectOf(use).name(), folder)));
        boolean isScratch = Conventions.isTemporary(folder) || folder.startsWith(ScriptFiles.HOME);
        Optional<String> machine = machines.get().machineOf(host);
        if (!isMadeOnlyLater
                || !(isMadeLater || isScratch || machine.isPresent())
                || (!isMadeLater && commands.mayBeUnpacked(folder))
                || commands.followsForeignStep(host)
                || commands.isNamedInConfiguration(name)
                || mayBeMadeUnseen(host)) {
            return Optional.empty();
        }
        return Optional.of(new LatentFailure(
                host,
                destination.written(),
                "Nothing makes the folder of " + LatentFailure.quoted(written)
                        + " before this upload, and an upload does not make it",
                "Put a `remote-exec` with `mkdir -p` on that folder before this step.",
                machine.isPresent() && (isMadeLater || Conventions.isTemporary(folder)),
                List.of()));
    }

    /** An unread script may make any folder, and so may a boot script. */
    private boolean mayBeMadeUnseen(ProvisionerHost host) {
        return (commands.hasEarlierStep(host, Provisioner.REMOTE_EXEC)
                        && analysis.hosts().stream()
                                .anyMatch(other -> other.runsOverConnection()
                                        && !other.trace().unread().isEmpty()))
                || commands.hasBootScript(host);
    }

    /** Before 1.1, Terraform let the remote shell expand a destination. */
    private boolean needsOldEngine() {
        return analysis.context().nodes().stream()
                .flatMap(node -> Stream.iterate(node, Objects::nonNull, ModuleNode::caller))
                .flatMap(node -> node.module().topLevel().stream())
                .anyMatch(block -> block.type().equals("terraform")
                        && block.body().value("required_version") instanceof Expr.StringLiteral constraint
                        && Stream.of(constraint.text().chars().replace(" ", "").split(","))
                                .anyMatch(BEFORE_1_1.asMatchPredicate()));
    }

    private boolean isWindows(ProvisionerHost host) {
        return Stream.of("type", "target_platform")
                .flatMap(name -> arguments.ofConnection(host, name).stream())
                .map(value -> value.text().chars())
                .anyMatch(value -> value.equals("winrm") || value.equals("windows"));
    }
}
