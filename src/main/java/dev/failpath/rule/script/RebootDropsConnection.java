package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.provision.AnalysedStep;
import java.util.function.Consumer;

public final class RebootDropsConnection extends Rule {
    public RebootDropsConnection() {
        super("reboot-drops-connection", Severity.WARNING, "A reboot in the foreground can fail the step");
    }

    @Override
    public void visitProvisioner(AnalysedStep step, Consumer<Finding> report) {
        Provisioner provisioner = step.provisioner();
        if (provisioner.errorsIgnoredBy() != null) {
            return;
        }
        for (Invocation command : step.trace().commands()) {
            if (command.behaviour().has(Behaviour.Trait.REBOOTS)
                    && !command.setting().background()
                    && failsTheStep(command, step)) {
                String name = "`" + command.label() + "`";
                report.accept(Finding.of(
                                this,
                                command.span(),
                                name + " can drop the connection before the step has ended",
                                "Schedule it with `shutdown -r +1` as the step's last command, and wait for the host in a later one.")
                        .in(provisioner)
                        .withCause(command.script())
                        .withPath(FailurePaths.from(
                                provisioner,
                                command.location(),
                                new Note(
                                        command.span(),
                                        "The host goes down, and the connection closes without an exit status"),
                                FailurePaths.stepFails(step))));
            }
        }
    }

    /** A script can survive the loss of its own {@code ssh}, but not that of the connection that it runs over. */
    private static boolean failsTheStep(Invocation command, AnalysedStep step) {
        return command.setting().remote()
                ? step.trace().failures().stream()
                        .anyMatch(failure -> failure.command().equals(command) && failure.alwaysFails())
                : step.provisioner().type().equals(Provisioner.REMOTE_EXEC);
    }
}
