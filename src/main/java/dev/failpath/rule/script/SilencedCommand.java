package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.provision.AnalysedStep;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

public final class SilencedCommand extends Rule {
    public SilencedCommand() {
        super("silenced-command", Severity.WARNING, "Every failure of a critical command is waved off");
    }

    @Override
    public void visitProvisioner(AnalysedStep step, Consumer<Finding> report) {
        Provisioner provisioner = step.provisioner();
        if (provisioner.errorsIgnoredBy() != null) {
            return;
        }
        Set<String> runAgain = step.trace().failures().stream()
                .filter(Failure::retried)
                .map(failure -> failure.command().span().text())
                .collect(Collectors.toSet());
        for (Failure failure : step.trace().failures()) {
            Invocation command = failure.silenced().map(Failure.Ending::blamed).orElse(null);
            Behaviour behaviour = failure.command().behaviour();
            boolean isGuard = behaviour.failsOnRerun();
            // A guard is meant to let the error of a rerun through, on which the later commands do not fail.
            if (command == null || !isCritical(failure.command()) || (failure.alwaysFails() && !isGuard)) {
                continue;
            }
            boolean mayBeAccepted = behaviour.isFileChore()
                    || runAgain.contains(failure.command().span().text())
                    || (provisioner.atDestroy() && behaviour.stakes() != Behaviour.Stakes.LEAK);
            Severity level = isGuard || mayBeAccepted ? Severity.NOTE : Severity.WARNING;
            String name = "`" + command.label() + "`";
            report.accept(Finding.of(
                            this,
                            command.span(),
                            "Every failure of " + name + " is silenced"
                                    + (isGuard ? ", not only the one on a rerun" : ""),
                            help(behaviour))
                    .withSeverity(level)
                    .in(provisioner)
                    .withCause(List.of(Causes.script(step, command.location()), level))
                    .withPath(FailurePaths.from(
                            provisioner,
                            command.location(),
                            new Note(command.span(), name + " fails, and the script goes on as if it had not"),
                            FailurePaths.stepSucceeds(step))));
        }
    }

    /** In {@code x=$(command || true)} the author asks a question, and is ready for no answer. */
    private static boolean isCritical(Invocation command) {
        return command.behaviour().matters() && !command.setting().captured();
    }

    private static String help(Behaviour behaviour) {
        if (!behaviour.failsOnRerun()) {
            return "Let it fail. If it is flaky, retry it; if one error is expected, test for just that one.";
        }
        String fix = behaviour.advice().rerunFix();
        return (fix.isEmpty() ? "Look first whether there is anything to do." : fix) + " Then let it fail.";
    }
}
