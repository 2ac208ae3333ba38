package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.hcl.Attribute;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.source.Phrases;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.provision.AnalysedStep;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

public final class MissingRetry extends Rule {
    public MissingRetry() {
        super("missing-retry", Severity.WARNING, "A command that is known to fail now and then gets one attempt");
    }

    @Override
    public void visitProvisioner(AnalysedStep step, Consumer<Finding> report) {
        Provisioner provisioner = step.provisioner();
        List<Failure> single = step.trace().failures().stream()
                .filter(Failure::hasSingleAttempt)
                .toList();
        List<Failure> flaky = single.stream()
                .filter(failure -> failure.command().behaviour().oneAttempt())
                .toList();
        for (Failure failure : flaky) {
            report.accept(finding(failure, "gets one attempt, so one passing fault is enough to fail it", step));
        }
        AnalysedStep.FirstContact contact = step.firstContact();
        if (contact != null) {
            single.stream()
                    .filter(failure -> failure.command().equals(contact.command()))
                    .map(failure -> finding(
                            failure,
                            "gets one attempt, and `" + contact.maker() + "` is new and may not answer yet",
                            step))
                    .forEach(finding -> report.accept(finding.withCause(Causes.newService(step, contact))));
        }
        Attribute asked = provisioner.retriesAskedBy();
        if (asked == null || !flaky.isEmpty()) {
            return;
        }
        String reason = "gets one attempt: `" + asked.name() + "` does not retry it";
        single.stream()
                .filter(failure -> !failure.command().behaviour().retriesItself())
                .findFirst()
                .ifPresent(failure -> report.accept(finding(failure, reason, step)));
        if (step.trace().failures().isEmpty()) {
            report.accept(Finding.of(
                            this,
                            asked.span(),
                            "This step " + reason,
                            "Retry in the script: " + Phrases.RETRY_LOOP + ".")
                    .in(provisioner)
                    .withPath(List.of(
                            new Note(provisioner.header(), "The step fails once"), FailurePaths.stepFails(step))));
        }
    }

    private Finding finding(Failure failure, String reason, AnalysedStep step) {
        Provisioner provisioner = step.provisioner();
        Invocation command = failure.command();
        String name = "`" + command.label() + "`";
        String flag = command.behaviour().advice().retryFix();
        boolean unnoticed = failure.endings().stream().allMatch(Failure.Ending::succeeds);
        return Finding.of(
                        this,
                        command.span(),
                        name + " " + reason,
                        flag.isEmpty() ? "Retry it a few times: " + Phrases.RETRY_LOOP + "." : flag)
                .in(provisioner)
                .fixedBy(
                        provisioner.retriesAskedBy() != null
                                ? Optional.empty()
                                : Fix.adding(
                                        command,
                                        Behaviour.Options::retry,
                                        "is tried again, so a real fault takes longer to fail the step"))
                .withCause(Causes.scriptOrSeries(step, command))
                .withPath(FailurePaths.from(
                        provisioner,
                        command.location(),
                        new Note(command.span(), name + " fails once, and nothing tries it again"),
                        unnoticed ? FailurePaths.stepSucceeds(step) : FailurePaths.stepFails(step)));
    }
}
