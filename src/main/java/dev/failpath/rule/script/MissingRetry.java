package dev.failpath.rule.script;

import dev.failpath.flow.trace.Failure;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.Race;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.source.Phrases;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

public final class MissingRetry extends ScriptRule {

    public MissingRetry() {
        super("missing-retry", Severity.WARNING, "A command that is known to fail now and then gets one attempt");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        if (host.failurePolicy().retries()) {
            return;
        }
        List<Failure> single = host.trace().failures().stream()
                .filter(Failure::hasSingleAttempt)
                .toList();
        SingleAttempts attempts = new SingleAttempts(this, host);
        Map<Span, Race> races = attempts.races();
        List<Failure> flaky = single.stream()
                .filter(failure -> failure.command().behaviour().oneAttempt())
                .toList();
        for (Failure failure : single) {
            Race race = races.get(failure.command().span());
            if (race != null && attempts.levelOf(failure) == Severity.NOTE) {
                report.accept(attempts.finding(failure, race));
            } else if (race == null && failure.command().behaviour().oneAttempt()) {
                report.accept(attempts.finding(failure, "gets one attempt, so a brief outage is enough to fail it"));
            }
        }
        FailurePolicy.Setting asked = host.failurePolicy().retriesAskedBy();
        if (asked == null || !flaky.isEmpty()) {
            return;
        }
        String reason = "gets one attempt: `" + asked.name() + "` does not retry it";
        single.stream()
                .filter(failure -> !failure.command().behaviour().retriesItself())
                .findFirst()
                .filter(failure -> !races.containsKey(failure.command().span()))
                .ifPresent(failure -> report.accept(attempts.finding(failure, reason)));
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
}
