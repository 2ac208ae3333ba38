package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.consequence.LostWork;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

public final class UncheckedHttp extends ScriptRule {
    public UncheckedHttp() {
        super("unchecked-http", Severity.WARNING, "An HTTP error would exit 0");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        for (LostWork lost :
                host.trace().httpErrors().isEmpty() ? List.<LostWork>of() : host.lostWork(LostWork.Kind.HTTP_ERROR)) {
            Invocation command = lost.failure().command();
            String name = "`" + command.label() + "`";
            // With `--fail`, a deletion would fail for good once its object is gone.
            boolean deletes = command.behaviour().has(Behaviour.Trait.UNDOES);
            String help = deletes
                    ? command.behaviour().advice().rerunFix()
                    : "Add `--fail`, or `--fail-with-body` to see the error page too.";
            report.accept(Finding.of(
                            this,
                            command.span(),
                            name + " exits 0 on an HTTP error, and nothing checks the answer",
                            help)
                    .withConsequence(host.failurePolicy().terms().ofLostWork())
                    .noteIf(onlyLacksErrexit(lost))
                    .inHost(host.declaration())
                    .withFix(
                            deletes
                                    ? Optional.empty()
                                    : Fix.addingOption(
                                            command,
                                            Behaviour.Options::http,
                                            "then fails on an HTTP error, also on one that the script expects"))
                    .withCause(Causes.script(host, command.location()))
                    .withPath(FailurePaths.from(
                            host,
                            command.location(),
                            new Note(
                                    command.span(),
                                    "The server answers " + (deletes ? "403" : "404") + " or 500, and " + name
                                            + " takes that page for the result"),
                            host.failurePolicy().afterFalseSuccess())));
        }
    }

    /** In {@code curl -o a.zip URL; unzip a.zip; echo done}, the fault is that {@code unzip} may fail, which {@code masked-failure} reports. */
    private static boolean onlyLacksErrexit(LostWork lost) {
        return lost.failure().page() == Failure.PageUse.REFUSED
                && !lost.failure().command().usage().errexit();
    }
}
