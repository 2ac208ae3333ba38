package dev.failpath.rule.terraform;

import dev.failpath.flow.trace.Invocation;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.provision.ProvisionerHost;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

public final class AvoidableProvisioner extends TerraformRule {
    public AvoidableProvisioner() {
        super(
                "avoidable-provisioner",
                Severity.WARNING,
                "A resource or cloud-init would do the job better than a provisioner");
    }

    @Override
    public boolean isOnByDefault() {
        return false;
    }

    @Override
    public void visitProvisioner(ProvisionerHost host, Consumer<Finding> report) {
        Provisioner provisioner = host.provisioner();
        if (!host.resource().runsOnOwnMachine(provisioner)
                && !(provisioner.atDestroy() && host.resource().isMachine())) {
            nativeHome(host).ifPresent(report);
        } else if (provisioner.atDestroy()) {
            report.accept(
                    Finding.of(
                                    this,
                                    provisioner.header(),
                                    "This cleanup runs only if Terraform is what ends the machine",
                                    "Replace it with a shutdown hook on the machine, a lifecycle hook of its group, or the load balancer's own draining.")
                            .inHost(provisioner)
                            .withPath(
                                    List.of(
                                            new Note(
                                                    provisioner.header(),
                                                    "A spot interruption, autoscaling or a click in the console ends the machine, and the step never runs"))));
        } else if (!onlyWaits(host)) {
            report.accept(Finding.of(
                            this,
                            provisioner.header(),
                            "A new machine can set itself up, with no connection from Terraform",
                            "Move the work into cloud-init (`user_data`), starting with `#!/bin/sh` and `set -e`, or into the image. Either change restarts or replaces a machine that exists."
                                    + " Nobody sees a boot script fail, unless you keep a step that runs `timeout 600 cloud-init status --wait`.")
                    .inHost(provisioner)
                    .withCause(new Cause.At(host.owner())));
        }
    }

    /**
     * A provisioner that only waits for cloud-init is what remains once its work has moved there, so it is not
     * reported.
     */
    private static boolean onlyWaits(ProvisionerHost host) {
        return host.provisioner().type().equals(Provisioner.REMOTE_EXEC)
                && host.trace().unread().isEmpty()
                && work(host).isEmpty();
    }

    /** Reports a provisioner only if resources can do all of its work, so that it could be removed altogether. */
    private Optional<Finding> nativeHome(ProvisionerHost host) {
        boolean standsAlone = host.resource().provisioners().size() == 1;
        List<Invocation> work =
                work(host).isEmpty() && standsAlone ? host.trace().commands() : work(host);
        if (!host.trace().unread().isEmpty()
                || work.stream()
                        .anyMatch(command ->
                                command.behaviour().advice().alternative().isEmpty())) {
            return Optional.empty();
        }
        return work.stream()
                .findFirst()
                .map(command -> Finding.of(
                                this,
                                host.provisioner().header(),
                                "What `" + command.label() + "` does here, a resource can do and track",
                                command.behaviour().advice().alternative()
                                        + (command.behaviour().matters()
                                                ? " Delete the provisioner, and import what exists already."
                                                : " Delete the provisioner."))
                        .inHost(host.provisioner()));
    }

    private static List<Invocation> work(ProvisionerHost host) {
        return host.trace().commands().stream()
                .filter(command -> command.behaviour().matters())
                .toList();
    }
}
