package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

public final class IgnoredError extends ScriptRule {
    public IgnoredError() {
        super("ignored-error", Severity.WARNING, "Errors are ignored on a critical step");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        FailurePolicy.Setting ignoring = host.failurePolicy().errorsIgnoredBy();
        if (ignoring == null) {
            return;
        }
        List<Invocation> critical = host.trace().commands().stream()
                .filter(command ->
                        command.behaviour().matters() && !command.usage().background())
                .toList();
        boolean hasUnreadWork = !host.trace().unread().isEmpty() || host.hasOtherWork();
        if (critical.isEmpty() && !hasUnreadWork) {
            return;
        }
        Optional<Invocation> leaking = critical.stream()
                .filter(command ->
                        host.failurePolicy().isCleanup() && command.behaviour().stakes() == Behaviour.Stakes.LEAK)
                .findFirst();
        Optional<Invocation> named = leaking.or(() -> critical.stream().findFirst());
        String what = named.map(command -> "`" + command.label() + "`").orElse("this step");
        Note fails = new Note(
                named.map(Invocation::span).orElse(host.declaration().header()),
                named.isPresent() ? what + " fails" : "The step fails");
        Note dropped = new Note(ignoring.span(), "The error is dropped, without a warning");
        Note recorded = host.failurePolicy().afterFalseSuccess();
        String message = leaking.isPresent()
                ? "A failure of " + what + " is ignored, so the cleanup can be lost for good"
                : "A failure of " + what + " is ignored, and the "
                        + host.failurePolicy().runName() + " succeeds";
        report.accept(Finding.of(this, ignoring.span(), message, help(ignoring, host))
                .withSeverity(host.failurePolicy().isCleanup() && leaking.isEmpty() ? Severity.NOTE : Severity.WARNING)
                .inHost(host.declaration())
                .withPath(named.map(command -> FailurePaths.from(host, command.location(), fails, dropped, recorded))
                        .orElse(List.of(fails, dropped, recorded))));
    }

    private static String help(FailurePolicy.Setting ignoring, ScriptHost host) {
        String remove = "Remove `" + ignoring.name() + "`. ";
        return host.failurePolicy().isCleanup()
                ? remove
                        + "If it is there for things that are already gone, let the command accept just that, as `--ignore-not-found` does."
                : remove + "If the command is flaky, retry it; if one error is expected, test for just that one.";
    }
}
