package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.hcl.Attribute;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.provision.AnalysedStep;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

public final class IgnoredError extends Rule {
    public IgnoredError() {
        super("ignored-error", Severity.WARNING, "Errors are ignored on a critical step");
    }

    @Override
    public void visitProvisioner(AnalysedStep step, Consumer<Finding> report) {
        Provisioner provisioner = step.provisioner();
        Attribute ignoring = provisioner.errorsIgnoredBy();
        if (ignoring == null) {
            return;
        }
        List<Invocation> critical = step.trace().commands().stream()
                .filter(command ->
                        command.behaviour().matters() && !command.setting().background())
                .toList();
        boolean unseenWork =
                !step.trace().unread().isEmpty() || provisioner.type().equals(Provisioner.FILE);
        if (critical.isEmpty() && !unseenWork) {
            return;
        }
        Optional<Invocation> leaking = critical.stream()
                .filter(command ->
                        provisioner.atDestroy() && command.behaviour().stakes() == Behaviour.Stakes.LEAK)
                .findFirst();
        Optional<Invocation> named = leaking.or(() -> critical.stream().findFirst());
        String what = named.map(command -> "`" + command.label() + "`").orElse("this step");
        Note fails = new Note(
                named.map(Invocation::span).orElse(provisioner.header()),
                named.isPresent() ? what + " fails" : "The step fails");
        Note dropped = new Note(ignoring.span(), "The error is dropped, without a warning");
        Note recorded = FailurePaths.stepSucceeds(step);
        String message = leaking.isPresent()
                ? "A failure of " + what + " is ignored, so the cleanup can be lost for good"
                : "A failure of " + what + " is ignored, and the " + (provisioner.atDestroy() ? "destroy" : "apply")
                        + " succeeds";
        report.accept(Finding.of(this, ignoring.span(), message, help(ignoring, provisioner))
                .withSeverity(provisioner.atDestroy() && leaking.isEmpty() ? Severity.NOTE : Severity.WARNING)
                .in(provisioner)
                .withPath(named.map(
                                command -> FailurePaths.from(provisioner, command.location(), fails, dropped, recorded))
                        .orElse(List.of(fails, dropped, recorded))));
    }

    private static String help(Attribute ignoring, Provisioner provisioner) {
        String remove = "Remove `" + ignoring.name() + "`. ";
        return provisioner.atDestroy()
                ? remove
                        + "If it is there for things that are already gone, let the command accept just that, as `--ignore-not-found` does."
                : remove + "If the command is flaky, retry it; if one error is expected, test for just that one.";
    }
}
