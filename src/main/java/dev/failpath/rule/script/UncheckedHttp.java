package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.provision.AnalysedStep;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

public final class UncheckedHttp extends Rule {
    public UncheckedHttp() {
        super("unchecked-http", Severity.WARNING, "An HTTP error would exit 0");
    }

    @Override
    public void visitProvisioner(AnalysedStep step, Consumer<Finding> report) {
        Provisioner provisioner = step.provisioner();
        if (provisioner.errorsIgnoredBy() != null) {
            return;
        }
        Set<Invocation> silenced = step.trace().httpErrors().isEmpty() ? Set.of() : silencedIn(step);
        for (Failure error : step.trace().httpErrors()) {
            Invocation command = error.command();
            if (!isOverlooked(error) || silenced.contains(command)) {
                continue;
            }
            String name = "`" + command.label() + "`";
            report.accept(Finding.of(
                            this,
                            command.span(),
                            name + " exits 0 on an HTTP error, and nothing checks the answer",
                            "Add `--fail`, or `--fail-with-body` to see the error page too.")
                    .in(provisioner)
                    .fixedBy(Fix.adding(
                            command,
                            Behaviour.Options::http,
                            "then fails on an HTTP error, also on one that the script expects"))
                    .withCause(Causes.script(step, command.location()))
                    .withPath(FailurePaths.from(
                            provisioner,
                            command.location(),
                            new Note(
                                    command.span(),
                                    "The server answers 404 or 500, and " + name + " takes that page for the result"),
                            FailurePaths.stepSucceeds(step))));
        }
    }

    /** A probe in a condition may only ask whether the server is there, and then any answer will do. */
    private static boolean isOverlooked(Failure error) {
        Behaviour behaviour = error.command().behaviour();
        Invocation.Setting setting = error.command().setting();
        return behaviour.stakes() != Behaviour.Stakes.HARMLESS
                && error.endings().stream()
                        .filter(ending -> ending.succeeds() && ending.handling() == Failure.Handling.NONE)
                        .anyMatch(ending -> behaviour.matters()
                                || ending.answerUsed()
                                || !(setting.tested() || setting.captured()));
    }

    private static Set<Invocation> silencedIn(AnalysedStep step) {
        return step.trace().failures().stream()
                .filter(failure -> failure.silenced().isPresent())
                .map(Failure::command)
                .collect(Collectors.toSet());
    }
}
