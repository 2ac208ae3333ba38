package dev.failpath.rule.script;

import dev.failpath.flow.trace.Unread;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.List;
import java.util.function.Consumer;

public final class UnreadScript extends ScriptRule {
    public UnreadScript() {
        super(
                "unread-script",
                Severity.NOTE,
                "A script could not be resolved or parsed, or is not POSIX shell or bash");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        if (host.trace().unread().isEmpty()) {
            return;
        }
        Span argument = host.declaration().scriptArgumentNames().stream()
                .findFirst()
                .orElse(host.declaration().header());
        Unread first = host.trace().unread().get(0);
        List<Note> places = host.trace().unread().stream()
                .filter(part ->
                        !part.at().file().equals(argument.file()) || part.at().line() != argument.line())
                .map(part -> new Note(part.at(), "Not read: " + part.reason()))
                .toList();
        report.accept(Finding.of(this, argument, "This script was not checked in full: " + first.reason(), first.help())
                .inHost(host.declaration())
                .withRelated(places));
    }
}
