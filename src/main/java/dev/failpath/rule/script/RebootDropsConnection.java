package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.consequence.Consequence;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import java.util.function.Consumer;

public final class RebootDropsConnection extends ScriptRule {
    public RebootDropsConnection() {
        super("reboot-drops-connection", Severity.WARNING, "A reboot in the foreground can fail the step");
    }

    /** A rerun gets to the same reboot, and loses the same race. */
    @Override
    public Consequence consequence() {
        return Consequence.STUCK;
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        if (host.failurePolicy().ignoresErrors()) {
            return;
        }
        for (Invocation command : host.trace().commands()) {
            if (command.behaviour().has(Behaviour.Trait.REBOOTS)
                    && !command.usage().background()
                    && failsTheStep(command, host)) {
                String name = "`" + command.label() + "`";
                report.accept(Finding.of(
                                this,
                                command.span(),
                                name + " can drop the connection before the step has ended",
                                host.rebootHelp()
                                        .filter(unused -> !command.usage().remote())
                                        .orElse(
                                                "Schedule it with `shutdown -r +1` as the step's last command, and wait for the host in a later one."))
                        .inHost(host.declaration())
                        .withCause(new Cause.At(command.script()))
                        .withPath(FailurePaths.from(
                                host,
                                command.location(),
                                new Note(
                                        command.span(),
                                        "The host goes down, and the connection closes without an exit status"),
                                host.failurePolicy().afterFailure())));
            }
        }
    }

    /**
     * A script can handle the loss of an {@code ssh} that it started, but not the loss of the connection that it runs
     * over.
     */
    private static boolean failsTheStep(Invocation command, ScriptHost host) {
        return command.usage().remote()
                ? host.trace().failures().stream()
                        .anyMatch(failure -> failure.command().equals(command) && failure.alwaysFailsScript())
                : host.runsOverConnection();
    }
}
