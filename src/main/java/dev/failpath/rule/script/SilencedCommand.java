package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

public final class SilencedCommand extends ScriptRule {
    private record SameLevel(Span script, Severity level) implements Cause {}

    public SilencedCommand() {
        super("silenced-command", Severity.WARNING, "Every failure of a critical command is ignored");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        if (host.failurePolicy().ignoresErrors()) {
            return;
        }
        Set<String> runAgain = host.trace().failures().stream()
                .filter(Failure::retried)
                .map(failure -> failure.command().span().text())
                .collect(Collectors.toSet());
        for (Failure failure : host.trace().failures()) {
            Invocation command = failure.silenced().map(Failure.Ending::blamed).orElse(null);
            Behaviour behaviour = failure.command().behaviour();
            boolean isGuard = behaviour.failsOnRerun();
            // In `useradd a || true` the author means to allow a rerun. That also hides real failures, so it gets a
            // note.
            if (command == null || !isCritical(failure.command()) || (failure.alwaysFailsScript() && !isGuard)) {
                continue;
            }
            boolean mayBeAccepted = behaviour.isLocalHousekeeping()
                    || runAgain.contains(failure.command().span().text())
                    || (host.failurePolicy().isCleanup() && behaviour.stakes() != Behaviour.Stakes.LEAK);
            Severity level = isGuard || mayBeAccepted ? Severity.NOTE : Severity.WARNING;
            String name = "`" + command.label() + "`";
            report.accept(Finding.of(
                            this,
                            command.span(),
                            "Every failure of " + name + " is silenced"
                                    + (isGuard ? ", not only the one on a rerun" : ""),
                            help(behaviour))
                    .withSeverity(level)
                    .inHost(host.declaration())
                    .withCause(new SameLevel(host.analysis().scriptAt(command.location()), level))
                    .withPath(FailurePaths.from(
                            host,
                            command.location(),
                            new Note(command.span(), name + " fails, and the script goes on as if it had not"),
                            host.failurePolicy().afterFalseSuccess())));
        }
    }

    /** A captured command is not critical: in {@code x=$(command || true)} the author is ready for an empty answer. */
    private static boolean isCritical(Invocation command) {
        return command.behaviour().matters() && !command.usage().captured();
    }

    private static String help(Behaviour behaviour) {
        if (!behaviour.failsOnRerun()) {
            return "Let it fail. If it is flaky, retry it; if one error is expected, test for just that one.";
        }
        String fix = behaviour.advice().rerunFix();
        return (fix.isEmpty() ? "Look first whether there is anything to do." : fix) + " Then let it fail.";
    }
}
