package dev.failpath.terraform.script;

import dev.failpath.cloudinit.BootDefect;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.ObjectKind;
import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.FailureTerms;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.hcl.Attribute;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.HostDefect;
import dev.failpath.host.RerunPolicy;
import dev.failpath.host.StatedFailurePolicy;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.BootArgument;
import dev.failpath.terraform.config.BootSite;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.provision.NewMachines;
import dev.failpath.terraform.provision.ProvisionerHost;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says who notices the failure of a boot script, when it runs again, and what an edit of it does. */
record BootPolicy(Resource resource, BootSite site, BootPolicy.@Nullable Waiter waiter) {
    /** A provisioner that fails if the first boot of its machine has failed. */
    record Waiter(ProvisionerHost host, Invocation command) {}

    /** Finds the steps that check {@code cloud-init status --wait}, by the address of their machine. */
    static Map<String, Waiter> waitersIn(ModuleAnalysis analysis) {
        Map<String, Waiter> waiters = new HashMap<>();
        NewMachines machines = new NewMachines(analysis.hosts(), analysis.context());
        for (ProvisionerHost host : analysis.hosts()) {
            host.trace().failures().stream()
                    .filter(failure -> failure.endings().stream().anyMatch(ending -> !ending.succeeds())
                            && awaitsBoot(failure.command())
                            && !host.failurePolicy().ignoresErrors())
                    .findFirst()
                    .ifPresent(failure -> machines.machineOf(host)
                            .ifPresent(machine -> waiters.putIfAbsent(machine, new Waiter(host, failure.command()))));
        }
        return waiters;
    }

    private static boolean awaitsBoot(Invocation command) {
        return command.behaviour().has(Trait.CHECKS)
                && command.behaviour().prerequisites().awaits().stream()
                        .anyMatch(use -> use.kind().equals(ObjectKind.BOOT));
    }

    FailurePolicy ofFailures() {
        return switch (site.argument().runner()) {
            case AZURE_EXTENSION -> ofExtension();
            case GOOGLE_AGENT -> unwatched("Google's agent logs the failure on the machine");
            case WINDOWS, DOWNLOAD -> unwatched("the failure is logged on the machine");
            case CLOUD_INIT ->
                waiter == null
                        ? unwatched("cloud-init logs the failure on the machine, and no step checks its status")
                        : watchedBy(waiter);
        };
    }

    private FailurePolicy unwatched(String logging) {
        return new StatedFailurePolicy(
                new FailureTerms(false, false, FailureTerms.Rerun.NEVER),
                "boot",
                note("Nobody notices: " + logging + ". The apply succeeds, with the machine half set up"),
                note(
                        "Nobody notices: the boot counts as a success, and so does the apply, with the machine half set up"),
                note("Nothing limits a boot script's time, so the machine is never set up, while the apply succeeds"),
                null,
                false,
                false);
    }

    /** A waiting step in another resource runs again on the same machine, whose status stays an error. */
    private FailurePolicy watchedBy(Waiter step) {
        boolean isOwn = step.host().resource().address().equals(resource.address());
        FailurePolicy own = step.host().failurePolicy();
        Span at = step.command().span();
        return new StatedFailurePolicy(
                isOwn ? own.terms() : new FailureTerms(false, false, FailureTerms.Rerun.REFUSED),
                "boot",
                new Note(
                        at,
                        "The step that waits for cloud-init notices. "
                                + own.afterFailure().message()
                                + (isOwn
                                        ? ""
                                        : ". The boot script does not run again, so that step fails until " + name()
                                                + " is replaced")),
                new Note(
                        at,
                        "cloud-init reports success, so the step that waits for it goes on, with the machine half set up"),
                new Note(
                        at,
                        "Nothing limits a boot script's time, so cloud-init never ends, and this step waits for it"),
                null,
                false,
                false);
    }

    private FailurePolicy ofExtension() {
        String suppression = "failure_suppression_enabled";
        Attribute ignoring = site.body().isSet(suppression, true) ? site.body().attribute(suppression) : null;
        Note success = note("Azure reports success, and no later apply runs the script again");
        return new StatedFailurePolicy(
                new FailureTerms(false, ignoring != null, FailureTerms.Rerun.CHEAP),
                "apply",
                ignoring != null ? success : note("Terraform waits for the extension, so the apply fails"),
                success,
                note("The apply waits until the extension's time is up, and fails"),
                ignoring == null ? null : new FailurePolicy.Setting(suppression, ignoring.span()),
                false,
                true);
    }

    RerunPolicy ofReruns(boolean isRepeated) {
        boolean isExtension = site.argument().runner() == BootArgument.Runner.AZURE_EXTENSION;
        return new RerunPolicy(
                isRepeated || isExtension,
                note(
                        isExtension
                                ? "A change of the settings runs the script again on the same machine"
                                : isRepeated
                                        ? "The machine reboots, and this script runs on every boot"
                                        : "The script runs once on each machine"),
                null);
    }

    HostDefect explain(BootDefect defect) {
        FailurePolicy policy = ofFailures();
        return new HostDefect(
                defect.span(),
                defect.message(),
                defect.help(),
                Consequence.REJECTED,
                List.of(
                        new Note(defect.span(), defect.effect()),
                        defect.failsBoot() ? policy.afterFailure() : policy.afterFalseSuccess()));
    }

    /** See {@link ScriptHost#editEffect}. */
    String editEffect() {
        BootArgument argument = site.argument();
        if (Lifecycle.of(resource.body()).ignores(argument.path().toArray(String[]::new))) {
            return "`ignore_changes` keeps the edit from " + name() + " until that is replaced";
        }
        String replacing = argument.replacesIf();
        boolean mayReplace =
                site.body().attribute(replacing) != null && !site.body().isSet(replacing, false);
        return switch (site.body().isSet(replacing, true)
                ? BootArgument.Effect.REPLACES
                : mayReplace ? BootArgument.Effect.UNKNOWN : argument.edit()) {
            case REPLACES -> "the edit replaces " + name();
            case RESTARTS ->
                "the edit restarts " + name() + ", and what runs once does not run again until that is replaced";
            case REIMAGES -> "the edit reaches a machine of " + name() + " only when that is reimaged or replaced";
            case LATER_MACHINES ->
                "the edit updates " + name() + ", and takes full effect only when a machine is replaced";
            case NEXT_BOOT -> "the edit takes effect when " + name() + " restarts";
            case RERUNS -> "the edit runs the script of " + name() + " again, on the same machine";
            case UNKNOWN -> "the edit may replace or restart " + name();
        };
    }

    private Note note(String message) {
        return new Note(site.name(), message);
    }

    private String name() {
        return "`" + resource.address() + "`";
    }
}
