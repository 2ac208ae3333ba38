package dev.failpath.rule.script;

import dev.failpath.flow.trace.Invocation;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.provision.AnalysedStep;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

public final class AvoidableProvisioner extends Rule {
    public AvoidableProvisioner() {
        super("avoidable-provisioner", Severity.WARNING, "The job has a better home than a provisioner");
    }

    @Override
    public boolean isOnByDefault() {
        return false;
    }

    @Override
    public void visitProvisioner(AnalysedStep step, Consumer<Finding> report) {
        Provisioner provisioner = step.provisioner();
        if (!step.resource().isRunOnItself(provisioner)
                && !(provisioner.atDestroy() && step.resource().isMachine())) {
            nativeHome(step).ifPresent(report);
        } else if (provisioner.atDestroy()) {
            report.accept(
                    Finding.of(
                                    this,
                                    provisioner.header(),
                                    "This cleanup runs only if Terraform is what ends the machine",
                                    "Use a shutdown hook on the machine, a lifecycle hook of its group, or the load balancer's own draining.")
                            .in(provisioner)
                            .withPath(
                                    List.of(
                                            new Note(
                                                    provisioner.header(),
                                                    "A spot interruption, autoscaling or a click in the console ends the machine, and the step never runs"))));
        } else if (!onlyWaits(step)) {
            report.accept(Finding.of(
                            this,
                            provisioner.header(),
                            "A new machine can set itself up, with no connection from Terraform",
                            "Move the work into cloud-init (`user_data`), or into the image.")
                    .in(provisioner)
                    .withCause(step.resource().block().header()));
        }
    }

    /** Waiting for cloud-init is what is left of a provisioner once its work has moved there. */
    private static boolean onlyWaits(AnalysedStep step) {
        return step.provisioner().type().equals(Provisioner.REMOTE_EXEC)
                && step.trace().unread().isEmpty()
                && work(step).isEmpty();
    }

    /** Only a step that could go altogether is worth a word. */
    private Optional<Finding> nativeHome(AnalysedStep step) {
        boolean standsAlone = step.resource().provisioners().size() == 1;
        List<Invocation> work =
                work(step).isEmpty() && standsAlone ? step.trace().commands() : work(step);
        if (!step.trace().unread().isEmpty()
                || work.stream()
                        .anyMatch(command ->
                                command.behaviour().advice().betterHome().isEmpty())) {
            return Optional.empty();
        }
        return work.stream()
                .findFirst()
                .map(command -> Finding.of(
                                this,
                                step.provisioner().header(),
                                "What `" + command.label() + "` does here, a resource can do and track",
                                command.behaviour().advice().betterHome())
                        .in(step.provisioner()));
    }

    private static List<Invocation> work(AnalysedStep step) {
        return step.trace().commands().stream()
                .filter(command -> command.behaviour().matters())
                .toList();
    }
}
