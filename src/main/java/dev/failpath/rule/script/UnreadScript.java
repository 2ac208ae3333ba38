package dev.failpath.rule.script;

import dev.failpath.flow.trace.Unread;
import dev.failpath.hcl.Attribute;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.provision.AnalysedStep;
import java.util.List;
import java.util.function.Consumer;

public final class UnreadScript extends Rule {
    public UnreadScript() {
        super(
                "unread-script",
                Severity.NOTE,
                "A script could not be resolved or parsed, or is not POSIX shell or bash");
    }

    @Override
    public void visitProvisioner(AnalysedStep step, Consumer<Finding> report) {
        if (step.trace().unread().isEmpty()) {
            return;
        }
        Span argument = step.provisioner().scriptArguments().stream()
                .map(Attribute::nameSpan)
                .findFirst()
                .orElse(step.provisioner().header());
        Unread first = step.trace().unread().get(0);
        List<Note> places = step.trace().unread().stream()
                .filter(part ->
                        !part.at().file().equals(argument.file()) || part.at().line() != argument.line())
                .map(part -> new Note(part.at(), "Not read: " + part.reason()))
                .toList();
        report.accept(Finding.of(this, argument, "This script was not checked in full: " + first.reason(), first.help())
                .in(step.provisioner())
                .withRelated(places));
    }
}
