package dev.failpath.terraform.provision;

import dev.failpath.cloudinit.UserData;
import dev.failpath.cloudinit.WrittenFile;
import dev.failpath.command.Conventions;
import dev.failpath.eval.Scope;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.source.Hole;
import dev.failpath.source.Lazy;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.BootSite;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import dev.failpath.terraform.userdata.BootMachine;
import dev.failpath.terraform.userdata.BootReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files that machines get when they first boot: from cloud-init's {@code write_files}, and from their boot scripts. */
final class BootFiles implements MachineFiles.Upload {
    private final ModuleScope scope;
    private final Supplier<List<DependencyGraph.Node>> machines;
    private final BootReadings readings;

    /**
     * The user data is read once with its unknown conditions true, and once with them false. They are mostly about other
     * things, and would multiply the variants of every script that runs on the machine.
     */
    record Reading(DependencyGraph.Node machine, Assumption assumption) {}

    /** What one boot argument leaves. Its scripts are interpreted only for a file that {@code write_files} lacks. */
    record Booted(UserData data, Supplier<MachineState> machine, Span at) {
        @Nullable
        Text open(String path) {
            WrittenFile listed = data.files().get(path);
            if (listed != null) {
                return listed.content();
            }
            MachineObject file = MachineObject.path("", path);
            MachineState state = machine.get();
            Text written = state.files().textOf(file);
            if (written != null && written.stripTrailing().onlyHole() == null) {
                return written;
            }
            // A hole that varies runs as an unknown program, as a script does that the step itself has downloaded.
            boolean isMade = file.withAncestors().stream()
                    .filter(each -> !Conventions.isStandardFolder(each.name()))
                    .anyMatch(each -> state.factOf(each) != null && (each.equals(file) || state.mayHide(file)));
            return isMade ? Text.of(Hole.varying("contents of " + path), at) : null;
        }
    }

    /**
     * The machines are the resources with boot arguments that a resource is or depends on, nearest first. The scope is that
     * of its module.
     */
    BootFiles(ModuleScope scope, Supplier<List<DependencyGraph.Node>> machines, BootReadings readings) {
        this.readings = readings;
        this.scope = scope;
        this.machines = machines;
    }

    /** The file at a path, from the nearest machine that has it and that the connection may lead to. */
    @Nullable
    Text open(String path, Supplier<ConnectionTarget> target) {
        for (DependencyGraph.Node machine : machines.get()) {
            for (Assumption assumption : Assumption.UNENCODED) {
                for (Booted argument :
                        readings.byMachine.computeIfAbsent(new Reading(machine, assumption), this::read)) {
                    Text file = argument.open(path);
                    if (file != null && mayLeadTo(target.get(), machine)) {
                        return file;
                    }
                }
            }
        }
        return null;
    }

    /** A launch template or a cloud-init disk may belong to any machine. */
    private static boolean mayLeadTo(ConnectionTarget target, DependencyGraph.Node machine) {
        ConnectionTarget.Owner owner = target.owner();
        return owner == null
                || !ProviderData.isMachineType(owner.type())
                || !ProviderData.isMachineType(machine.type())
                || owner.address().equals(machine.address());
    }

    private List<Booted> read(Reading reading) {
        Resource machine = reading.machine().resource().orElseThrow();
        ModuleConfig module = reading.machine().moduleNode().module();
        Scope instance = InstanceScope.chosen(
                machine.body(), scope.firstInstanceAt(reading.machine().moduleNode(), reading.assumption()));
        List<Booted> all = new ArrayList<>();
        for (BootSite site : module.scriptBlocks().boot().sitesIn(machine)) {
            for (BootReader.Reading found : new BootReader(site, module.commands()).read(instance)) {
                List<MachineAction> actions = BootMachine.actionsOf(found.data(), script -> true, site.name());
                all.add(new Booted(
                        found.data(),
                        new Lazy<>(() -> new ScriptAnalyser(module.commands()).after(actions)),
                        site.name()));
            }
        }
        return all;
    }
}
