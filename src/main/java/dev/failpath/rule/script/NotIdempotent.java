package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Change;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.provision.AnalysedStep;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

public final class NotIdempotent extends Rule {
    public NotIdempotent() {
        super(
                "not-idempotent",
                Severity.WARNING,
                "Running the step again on the same target fails or repeats an effect");
    }

    @Override
    public void visitProvisioner(AnalysedStep step, Consumer<Finding> report) {
        Provisioner provisioner = step.provisioner();
        if (!step.resource().mayRunAgainOnItsTarget(provisioner)) {
            return;
        }
        for (RerunConflict repeat : step.repeats()) {
            if (!repeat.fails() || provisioner.errorsIgnoredBy() == null) {
                report.accept(finding(repeat, step));
            }
        }
    }

    private Finding finding(RerunConflict repeat, AnalysedStep step) {
        Provisioner provisioner = step.provisioner();
        Invocation command = repeat.command();
        String name = "`" + command.label() + "`";
        String fix = repeat.change().verb() == Change.Verb.COPIES
                ? ""
                : command.behaviour().advice().rerunFix();
        String run = provisioner.atDestroy() ? "destroy" : "apply";
        Note again = new Note(
                provisioner.header(),
                provisioner.atDestroy()
                        ? "The destroy fails or is cut short after that, and the next one starts again from the first step"
                        : "A later failure, a taint or a changed trigger runs the step again on the same target");
        String outcome = repeat.fails() ? name + " fails, and so does every later " + run : name + " does it once more";
        return Finding.of(this, command.span(), name + " " + repeat.explain(), fix.isEmpty() ? guard(repeat) : fix)
                .in(provisioner)
                .fixedBy(fixOf(repeat))
                .withCause(Causes.scriptOrSeries(step, command))
                .withPath(FailurePaths.from(
                        provisioner,
                        command.location(),
                        new Note(command.span(), name + " succeeds on the first run"),
                        again,
                        new Note(command.span(), outcome)));
    }

    /** A command whose failure is tested for may be a lock, and is meant to fail the second time. */
    private static Optional<Fix> fixOf(RerunConflict repeat) {
        Invocation command = repeat.command();
        return !repeat.fails() || repeat.isObserved()
                ? Optional.empty()
                : Fix.adding(
                                command,
                                Behaviour.Options::rerun,
                                "then succeeds where it fails today, so it no longer stops what follows")
                        .or(() -> Fix.adding(
                                command, Behaviour.Options::overwrite, "then overwrites or stops what is there"));
    }

    private static String guard(RerunConflict repeat) {
        return List.of(Change.Verb.DELETES, Change.Verb.NEEDS)
                        .contains(repeat.change().verb())
                ? "Run it only if " + repeat.objectName() + " is still there."
                : "Look first, and run it only if " + repeat.objectName() + " is not there yet.";
    }
}
