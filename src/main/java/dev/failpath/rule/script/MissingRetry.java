package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.FailureTerms;
import dev.failpath.consequence.LostWork;
import dev.failpath.consequence.RerunProblem;
import dev.failpath.flow.StepOutcome;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.source.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

public final class MissingRetry extends ScriptRule {
    /** In a table's {@code retry-fix}, this word stands for the text of a bounded loop. */
    private static final String RETRY_LOOP_MARK = "RETRY-LOOP";

    public MissingRetry() {
        super("missing-retry", Severity.WARNING, "A command that is known to fail now and then gets one attempt");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        List<Failure> single = host.trace().failures().stream()
                .filter(Failure::hasSingleAttempt)
                .toList();
        List<Failure> flaky = single.stream()
                .filter(failure -> failure.command().behaviour().oneAttempt())
                .toList();
        for (Failure failure : flaky) {
            report.accept(finding(failure, "gets one attempt, so a brief outage is enough to fail it", host));
        }
        ScriptAnalysis.FirstContact contact = host.analysis().firstContact();
        if (contact != null) {
            single.stream()
                    .filter(failure -> failure.command().equals(contact.command()))
                    .map(failure -> finding(
                            failure,
                            "gets one attempt, and `" + contact.creator() + "` is new and may not answer yet",
                            host))
                    .forEach(finding -> report.accept(finding.withCause(Causes.newService(host, contact))));
        }
        FailurePolicy.Setting asked = host.failurePolicy().retriesAskedBy();
        if (asked == null || !flaky.isEmpty()) {
            return;
        }
        String reason = "gets one attempt: `" + asked.name() + "` does not retry it";
        single.stream()
                .filter(failure -> !failure.command().behaviour().retriesItself())
                .findFirst()
                .ifPresent(failure -> report.accept(finding(failure, reason, host)));
        if (host.trace().failures().isEmpty()) {
            report.accept(Finding.of(
                            this,
                            asked.span(),
                            "This step " + reason,
                            "Retry in the script: " + Phrases.RETRY_LOOP + ".")
                    .withConsequence(
                            host.failurePolicy().ignoresErrors()
                                    ? host.failurePolicy().terms().ofLostWork()
                                    : host.failurePolicy()
                                            .terms()
                                            .ofFailedRun(
                                                    host.analysis().reruns().harmAtStart()))
                    .withSeverity(Severity.WARNING)
                    .inHost(host.declaration())
                    .withPath(List.of(
                            new Note(host.declaration().header(), "The step fails once"),
                            host.failurePolicy().afterFailure())));
        }
    }

    private Finding finding(Failure failure, String reason, ScriptHost host) {
        Invocation command = failure.command();
        String name = "`" + command.label() + "`";
        String flag = command.behaviour().advice().retryFix();
        FailurePolicy policy = host.failurePolicy();
        Consequence consequence = host.consequenceOf(failure);
        StepOutcome.Kind outcome = StepOutcome.of(failure.onNewMachine(), false).kind();
        boolean isMinor = (policy.isCleanup() && policy.ignoresErrors())
                || (outcome.stopsRun(policy.ignoresErrors()) && isReportedAsRerun(command, consequence, host));
        Severity level =
                policy.retriesAskedBy() != null ? Severity.WARNING : isMinor ? Severity.NOTE : Severity.of(consequence);
        List<Note> path = new ArrayList<>(List.of(
                new Note(command.span(), name + " fails once, and nothing tries it again"),
                outcome == StepOutcome.Kind.HANGS
                        ? policy.afterHang()
                        : outcome.fails() ? policy.afterFailure() : policy.afterFalseSuccess()));
        if (outcome.stopsRun(policy.ignoresErrors())) {
            host.analysis().reruns().problems().stream()
                    .filter(problem -> problem.consequence() == consequence)
                    .findFirst()
                    .map(RerunProblem::conflict)
                    .ifPresent(conflict -> path.add(new Note(
                            conflict.command().span(), "`" + conflict.command().label() + "` " + conflict.explain())));
        }
        return Finding.of(
                        this,
                        command.span(),
                        name + " " + reason,
                        flag.isEmpty()
                                ? "Retry it a few times: " + Phrases.RETRY_LOOP + "."
                                : flag.replace(RETRY_LOOP_MARK, Phrases.RETRY_LOOP))
                .withConsequence(consequence)
                .withSeverity(level)
                .withWeight(LostWork.Weight.of(command))
                .inHost(host.declaration())
                .withFix(
                        host.failurePolicy().retriesAskedBy() != null
                                ? Optional.empty()
                                : Fix.addingOption(
                                        command,
                                        Behaviour.Options::retry,
                                        "is tried again, so a real fault takes longer to fail the step"))
                .withCause(Causes.scriptOrProgram(host, command))
                .withPath(FailurePaths.from(host, command.location(), path.toArray(Note[]::new)));
    }

    /**
     * Whether {@code not-idempotent} already warns of all the harm: of this very command, or of an effect that piles up. Once
     * that is fixed, the failure is cheap.
     */
    private static boolean isReportedAsRerun(Invocation command, Consequence consequence, ScriptHost host) {
        return host.failurePolicy().terms().rerun() == FailureTerms.Rerun.CHEAP
                && (consequence == Consequence.LEAKS
                        || host.analysis().reruns().problems().stream()
                                .anyMatch(problem -> consequence == Consequence.STUCK
                                        && problem.conflict().command().span().equals(command.span())));
    }
}
