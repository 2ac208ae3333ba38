package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Prompt;
import dev.failpath.consequence.Consequence;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Severity;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.Optional;
import java.util.function.Consumer;

public final class InteractiveCommand extends ScriptRule {
    private record SamePrompt(Span script, String program, String help) implements Cause {}

    public InteractiveCommand() {
        super("interactive-command", Severity.WARNING, "A command waits for an answer that nobody gives");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        for (Hazard.Unanswered asked : host.trace().hazards(Hazard.Unanswered.class)) {
            Optional<String> machine = host.analysis()
                    .newTargets()
                    .unknownHostKeys()
                    .get(asked.command().span());
            if (asked.prompt().kind() != Prompt.Kind.HOST_KEY) {
                report.accept(finding(asked, Optional.empty(), host));
            } else if (machine != null) {
                report.accept(finding(asked, machine, host).noteIf(machine.isEmpty()));
            }
        }
        host.trace().hazards(Hazard.TerminalRead.class).forEach(read -> report.accept(finding(read, host)));
    }

    private Finding finding(Hazard.Unanswered asked, Optional<String> newMachine, ScriptHost host) {
        Invocation command = asked.command();
        String name = "`" + command.label() + "`";
        String dropped = asked.droppedSetting();
        String message = name
                + switch (asked.prompt().kind()) {
                    case QUESTION -> " asks for an answer, and nobody gives one";
                    case DIALOG -> " can ask on the terminal, and nobody answers";
                    case PAGER -> " opens a pager, and nobody closes it";
                    case HOST_KEY ->
                        " asks whether to trust the host key"
                                + newMachine
                                        .map(address -> ", which cannot be known while `" + address + "` is new")
                                        .orElse(", unless the machine knows it already");
                }
                + (dropped.isEmpty() ? "" : ": `sudo` drops `" + dropped + "`");
        String help = asked.prompt().help().isEmpty()
                ? "Set `" + dropped + "` right before the program, after `sudo`."
                : asked.prompt().help();
        Optional<Failure> failure = host.trace().failures().stream()
                .filter(each -> each.command().span().equals(command.span()))
                .findFirst();
        boolean hangs = asked.hasTerminal() || asked.prompt().kind() == Prompt.Kind.PAGER;
        boolean isLoud = !host.failurePolicy().ignoresErrors()
                && failure.map(Failure::alwaysFailsScript).orElse(false);
        return Finding.of(this, command.span(), message, help)
                .withConsequence(
                        hangs
                                ? Consequence.HANGS
                                : isLoud
                                        ? host.failurePolicy().terms().ofLastingFault()
                                        : host.failurePolicy().terms().ofLostWork())
                .noteIf(!hangs && !isLoud && command.behaviour().stakes() == Behaviour.Stakes.HARMLESS)
                .inHost(host.declaration())
                .withFix(
                        dropped.isEmpty()
                                ? Fix.addingOption(
                                        command,
                                        Behaviour.Options::prompt,
                                        "then goes ahead where it waits or gives up today")
                                : Optional.empty())
                .withCause(new SamePrompt(
                        host.analysis().scriptAt(command.location()),
                        command.behaviour().program(),
                        help))
                .withPath(FailurePaths.from(
                        host,
                        command.location(),
                        new Note(
                                command.span(),
                                hangs
                                        ? "The step has a terminal, so " + name + " waits there"
                                        : "With no terminal to ask on, " + name + " gives up, on every run"),
                        hangs
                                ? host.failurePolicy().afterHang()
                                : isLoud
                                        ? host.failurePolicy().afterFailure()
                                        : host.failurePolicy().afterFalseSuccess()));
    }

    /** A script may be written for people too, and ask only behind a test. That is only a note. */
    private Finding finding(Hazard.TerminalRead read, ScriptHost host) {
        Span at = read.location().span();
        String name = "`" + read.program() + "`";
        return Finding.of(
                        this,
                        at,
                        read.isShell()
                                ? name + " starts a shell that waits for commands, and the next lines do not run in it"
                                : "`read` waits for a line, and nobody types one",
                        read.isShell()
                                ? "Remove it, and put `sudo` before each command that needs it. Or give the shell its commands, as in `sudo sh -c '...'`."
                                : "Pass the value as an argument, or remove the question.")
                .withConsequence(Consequence.HANGS)
                .noteIf(read.isConditional() && !read.isShell())
                .inHost(host.declaration())
                .withPath(FailurePaths.from(
                        host,
                        read.location(),
                        new Note(at, "The step has a terminal, so " + name + " waits there"),
                        host.failurePolicy().afterHang()));
    }
}
