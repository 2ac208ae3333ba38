package dev.failpath.rule.script;

import dev.failpath.flow.trace.Failure;
import dev.failpath.host.Race;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

public final class NotReady extends ScriptRule {
    public NotReady() {
        super("not-ready", Severity.WARNING, "A new machine or service is used before anything has waited for it");
    }

    @Override
    public Optional<String> takesPlaceOf() {
        return Optional.of("missing-retry");
    }

    /** A race that is loud and cheap to run again is left to {@code missing-retry}, as a note. */
    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        if (host.failurePolicy().retries()) {
            return;
        }
        SingleAttempts attempts = new SingleAttempts(this, host);
        Map<Span, Race> races = attempts.races();
        for (Failure failure :
                races.isEmpty() ? List.<Failure>of() : host.trace().failures()) {
            Race race = races.get(failure.command().span());
            if (race != null && failure.hasSingleAttempt() && attempts.levelOf(failure) != Severity.NOTE) {
                report.accept(attempts.finding(failure, race)
                        .withRelated(failure.command().location().callers().stream()
                                .limit(1)
                                .map(call -> new Note(call, "The wait belongs before this call"))
                                .toList()));
            }
        }
    }
}
