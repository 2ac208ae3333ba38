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
import dev.failpath.host.Race;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.source.Phrases;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Builds the findings for a command that gets one attempt, for {@code missing-retry} and {@code not-ready}. */
record SingleAttempts(Rule rule, ScriptHost host) {
    /** In a table's {@code retry-fix}, this word stands for the text of a bounded loop. */
    private static final String RETRY_LOOP_MARK = "RETRY-LOOP";

    /** Returns the races by their commands. A command that retries by itself gets past its race. */
    Map<Span, Race> races() {
        Map<Span, Race> races = new HashMap<>();
        host.analysis().newTargets().races().stream()
                .filter(race -> !race.command().behaviour().retriesItself())
                .forEach(race -> races.putIfAbsent(race.command().span(), race));
        return races;
    }

    Severity levelOf(Failure failure) {
        FailurePolicy policy = host.failurePolicy();
        Consequence consequence = host.consequenceOf(failure);
        // Where nothing runs a step again, every download is `silent`, and few authors retry them all.
        boolean isMinor = (policy.terms().rerun() == FailureTerms.Rerun.NEVER
                        && !races().containsKey(failure.command().span()))
                || (policy.isCleanup() && policy.ignoresErrors())
                || (outcomeOf(failure).stopsRun(policy.ignoresErrors())
                        && isReportedAsRerun(failure.command(), consequence, host));
        return policy.retriesAskedBy() != null ? Severity.WARNING : isMinor ? Severity.NOTE : Severity.of(consequence);
    }

    private static StepOutcome.Kind outcomeOf(Failure failure) {
        return StepOutcome.of(failure.onNewMachine(), false).kind();
    }

    /** A wait mends a race, so no option that retries is offered as a fix. */
    Finding finding(Failure failure, Race race) {
        String wait = failure.command().behaviour().advice().readyFix();
        return finding(
                        failure,
                        "gets one attempt, and " + race.reason(),
                        wait.isEmpty() ? retryHelp(failure.command()) : wait)
                .withFix(Optional.empty())
                .withWeight(LostWork.Weight.MAIN)
                .withCause(race.cause());
    }

    Finding finding(Failure failure, String reason) {
        return finding(failure, reason, retryHelp(failure.command()));
    }

    private static String retryHelp(Invocation command) {
        String advice = command.behaviour().advice().retryFix();
        return advice.isEmpty()
                ? "Retry it a few times: " + Phrases.RETRY_LOOP + "."
                : advice.replace(RETRY_LOOP_MARK, Phrases.RETRY_LOOP);
    }

    private Finding finding(Failure failure, String reason, String help) {
        Invocation command = failure.command();
        String name = "`" + command.label() + "`";

        FailurePolicy policy = host.failurePolicy();
        Consequence consequence = host.consequenceOf(failure);
        StepOutcome.Kind outcome = outcomeOf(failure);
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
        return Finding.of(rule, command.span(), name + " " + reason, help)
                .withConsequence(consequence)
                .withSeverity(levelOf(failure))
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
