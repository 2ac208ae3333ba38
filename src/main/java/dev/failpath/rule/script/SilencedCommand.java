package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.LostWork;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.List;
import java.util.function.Consumer;

public final class SilencedCommand extends ScriptRule {
    private record SameOutcome(Span script, Consequence consequence, boolean isMinor) implements Cause {}

    public SilencedCommand() {
        super("silenced-command", Severity.WARNING, "Every failure of a critical command is ignored");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        for (LostWork lost : host.lostWork(LostWork.Kind.SILENCED)) {
            report.accept(finding(
                            lost.failure(),
                            lost.ending().blamed(),
                            host.failurePolicy().terms().ofLostWork(),
                            lost.isMinor(),
                            host,
                            host.failurePolicy().afterFalseSuccess())
                    .withWeight(lost.weight()));
        }
        // In `useradd a || true; chown a f`, the step fails anyway, but with the error of the wrong command.
        for (Failure failure : host.failurePolicy().ignoresErrors()
                ? List.<Failure>of()
                : host.trace().failures()) {
            Behaviour behaviour = failure.command().behaviour();
            if (behaviour.failsOnRerun()
                    && behaviour.matters()
                    && failure.isSilenced()
                    && failure.alwaysFailsScript()) {
                report.accept(finding(
                        failure,
                        failure.command(),
                        host.consequenceOf(failure),
                        true,
                        host,
                        host.failurePolicy().afterFailure()));
            }
        }
    }

    private Finding finding(
            Failure failure,
            Invocation blamed,
            Consequence consequence,
            boolean isMinor,
            ScriptHost host,
            Note outcome) {
        boolean isGuard = failure.command().behaviour().failsOnRerun();
        String name = "`" + blamed.label() + "`";
        String message = "Every failure of " + name + " is silenced" + (isGuard ? ", not only the one on a rerun" : "");
        return Finding.of(this, blamed.span(), message, help(failure.command(), host))
                .inHost(host.declaration())
                .withConsequence(consequence)
                .noteIf(isMinor)
                .withCause(new SameOutcome(host.analysis().scriptAt(blamed.location()), consequence, isMinor))
                .withPath(FailurePaths.from(
                        host,
                        blamed.location(),
                        new Note(blamed.span(), name + " fails, and the script goes on as if it had not"),
                        outcome));
    }

    /** Without {@code set -e}, only dropping {@code || true} would leave the failure masked. */
    private static String help(Invocation command, ScriptHost host) {
        String letFail = (command.usage().errexit()
                        ? "Remove the `||` and what follows it"
                        : "Write `|| exit 1` in place of what follows the command")
                + (host.failurePolicy().isCleanup()
                        ? ", if a failure should stop the "
                                + host.failurePolicy().runName() + ". "
                        : ". ");
        return letFail
                + (command.behaviour().failsOnRerun()
                        ? RerunHelp.forHarmlessFailure(command)
                        : "If one error is expected, test for just that one.");
    }
}
