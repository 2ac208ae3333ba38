package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.RerunProblem;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.host.RerunPolicy;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Severity;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

public final class NotIdempotent extends ScriptRule {
    public NotIdempotent() {
        super(
                "not-idempotent",
                Severity.WARNING,
                "Running the step again on the same target fails or repeats an effect");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        RerunPolicy.Refusal refusal = host.rerunPolicy().refusal();
        if (refusal == null) {
            host.analysis().reruns().problems().forEach(problem -> report.accept(finding(problem, host)));
        } else if (!host.failurePolicy().ignoresErrors()) {
            report.accept(refused(refusal, host));
        }
    }

    private Finding finding(RerunProblem problem, ScriptHost host) {
        RerunConflict conflict = problem.conflict();
        Invocation command = conflict.command();
        String name = "`" + command.label() + "`";
        String run = host.failurePolicy().runName();
        Invocation failing =
                problem.halfway() == null ? null : problem.halfway().point().command();
        Note cause = failing == null
                ? host.rerunPolicy().cause()
                : new Note(
                        failing.span(),
                        "`" + failing.label() + "` fails once, the script stops halfway, and the next " + run
                                + " starts it again");
        String outcome = name
                + switch (problem.consequence()) {
                    case STUCK -> " fails, and so does every later " + run;
                    case SILENT -> " leaves the old files in place, and the script goes on with those";
                    case DESTROYS -> " runs again, and what was there is lost";
                    default -> " does it once more";
                };
        return Finding.of(this, command.span(), name + " " + conflict.explain(), RerunHelp.forConflict(conflict))
                .withConsequence(problem.consequence())
                .noteIf(problem.isMinor())
                .inHost(host.declaration())
                .withFix(fixOf(conflict))
                .withCause(Causes.scriptOrProgram(host, command))
                .withPath(FailurePaths.from(
                        host,
                        command.location(),
                        new Note(command.span(), name + " succeeds on the first run"),
                        cause,
                        new Note(command.span(), outcome)));
    }

    private Finding refused(RerunPolicy.Refusal refusal, ScriptHost host) {
        Span header = host.declaration().header();
        boolean canFail = host.hasOtherWork()
                || host.runsOverConnection()
                || !host.trace().unread().isEmpty()
                || host.trace().failures().stream()
                        .anyMatch(failure -> failure.alwaysFailsScript()
                                && !failure.command().hardlyFails());
        return Finding.of(
                        this,
                        header,
                        "If this step fails, `" + refusal.setting().name() + "` keeps it from ever running again",
                        refusal.help())
                .withConsequence(Consequence.STUCK)
                .noteIf(!canFail)
                .inHost(host.declaration())
                .withCause(new Cause.At(refusal.setting().span()))
                .withPath(List.of(
                        new Note(header, "The step fails once"),
                        host.failurePolicy().afterFailure()));
    }

    /**
     * Offers no fix if the script tests the command's status: it may be a lock, which is meant to fail the second time.
     */
    private static Optional<Fix> fixOf(RerunConflict conflict) {
        Invocation command = conflict.command();
        return !conflict.fails() || conflict.isObserved()
                ? Optional.empty()
                : Fix.addingOption(
                                command,
                                Behaviour.Options::rerun,
                                "then succeeds where it fails today, so it no longer stops what follows")
                        .or(() -> Fix.addingOption(
                                command, Behaviour.Options::overwrite, "then overwrites or stops what is there"));
    }
}
