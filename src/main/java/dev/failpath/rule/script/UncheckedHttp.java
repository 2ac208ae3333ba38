package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

public final class UncheckedHttp extends ScriptRule {
    public UncheckedHttp() {
        super("unchecked-http", Severity.WARNING, "An HTTP error would exit 0");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        if (host.failurePolicy().ignoresErrors()) {
            return;
        }
        Set<Invocation> silenced = host.trace().httpErrors().isEmpty() ? Set.of() : silencedIn(host);
        for (Failure error : host.trace().httpErrors()) {
            Invocation command = error.command();
            if (!isUnchecked(error) || silenced.contains(command)) {
                continue;
            }
            String name = "`" + command.label() + "`";
            report.accept(Finding.of(
                            this,
                            command.span(),
                            name + " exits 0 on an HTTP error, and nothing checks the answer",
                            "Add `--fail`, or `--fail-with-body` to see the error page too.")
                    .inHost(host.declaration())
                    .withFix(Fix.addingOption(
                            command,
                            Behaviour.Options::http,
                            "then fails on an HTTP error, also on one that the script expects"))
                    .withCause(Causes.script(host, command.location()))
                    .withPath(FailurePaths.from(
                            host,
                            command.location(),
                            new Note(
                                    command.span(),
                                    "The server answers 404 or 500, and " + name + " takes that page for the result"),
                            host.failurePolicy().afterFalseSuccess())));
        }
    }

    /**
     * Whether an error page goes unnoticed. A request in a condition that only asks whether the server is up does not
     * count.
     */
    private static boolean isUnchecked(Failure error) {
        Behaviour behaviour = error.command().behaviour();
        Invocation.Usage setting = error.command().usage();
        return behaviour.stakes() != Behaviour.Stakes.HARMLESS
                && error.endings().stream()
                        .filter(ending -> ending.succeeds() && ending.handling() == Failure.Handling.NONE)
                        .anyMatch(ending -> behaviour.matters()
                                || ending.answerUsed()
                                || !(setting.tested() || setting.captured()));
    }

    private static Set<Invocation> silencedIn(ScriptHost host) {
        return host.trace().failures().stream()
                .filter(failure -> failure.silenced().isPresent())
                .map(Failure::command)
                .collect(Collectors.toSet());
    }
}
