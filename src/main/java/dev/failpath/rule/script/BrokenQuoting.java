package dev.failpath.rule.script;

import dev.failpath.consequence.Consequence;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.ScriptKind;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Severity;
import dev.failpath.rule.script.fix.ScriptFixes;
import dev.failpath.shell.Misquote;
import dev.failpath.shell.Misquotes;
import dev.failpath.source.Cause;
import dev.failpath.source.Edit;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

public final class BrokenQuoting extends ScriptRule {
    private record SameMisquote(Span script, Misquote.Kind kind) implements Cause {}

    public BrokenQuoting() {
        super("broken-quoting", Severity.WARNING, "The shell gets other words than the author meant");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        List<Trace.Script> scripts = host.trace().scripts().stream().distinct().toList();
        Set<String> variables = new HashSet<>(host.trace().environment());
        // A nested script's own variables are what an early expansion misses, so they do not count.
        scripts.stream()
                .filter(script -> script.kind() != ScriptKind.NESTED)
                .forEach(script ->
                        variables.addAll(Misquotes.variablesOf(script.syntax().commands())));
        QuotingKnowledge knowledge = QuotingKnowledge.of(host.trace());
        Set<Span> fatal = host.trace().failures().stream()
                .filter(Failure::alwaysFailsScript)
                .map(failure -> failure.command().span())
                .collect(Collectors.toSet());
        for (Trace.Script script : scripts) {
            for (Misquote misquote : Misquotes.in(script.syntax().commands(), variables, knowledge)) {
                boolean isGuess = misquote.value() != null && QuotingKnowledge.isGuess(misquote.value());
                // The help for a printed secret moves it out of the command, which mends its quoting too.
                if (!isGuess || host.analysis().printedSecrets().isEmpty()) {
                    report.accept(finding(misquote, script.location(), fatal.contains(misquote.command()), host)
                            .noteIf(isGuess));
                }
            }
        }
    }

    private Finding finding(Misquote misquote, ScriptLocation script, boolean isFatal, ScriptHost host) {
        FailurePolicy policy = host.failurePolicy();
        Span at = misquote.span();
        ScriptLocation location = new ScriptLocation(at, script.script(), script.callers(), script.kind());
        boolean hangs = misquote.kind() == Misquote.Kind.EXPANDED_ONCE;
        boolean isLoud = isFatal && !policy.ignoresErrors();
        return worded(misquote, host)
                .withConsequence(
                        hangs
                                ? Consequence.HANGS
                                : isLoud
                                        ? policy.terms().ofLastingFault()
                                        : policy.terms().ofLostWork())
                .inHost(host.declaration())
                .withFix(fixOf(misquote, host))
                .withCause(new SameMisquote(host.analysis().scriptAt(location), misquote.kind()))
                .withPath(FailurePaths.from(
                        host,
                        location,
                        new Note(
                                at,
                                hangs
                                        ? "The loop tests the same text in every round"
                                        : "The command gets other words than were meant, on every run"),
                        hangs ? policy.afterHang() : isLoud ? policy.afterFailure() : policy.afterFalseSuccess()));
    }

    private Finding worded(Misquote misquote, ScriptHost host) {
        Span at = misquote.span();
        String name = misquote.detail();
        boolean isJson = misquote.value() != null && QuotingKnowledge.isJson(misquote.value());
        return switch (isJson ? Misquote.Kind.JSON : misquote.kind()) {
            case JSON ->
                Finding.of(
                        this,
                        at,
                        "The shell removes the double quotes from this JSON",
                        "Put single quotes around the JSON, in place of any double ones.");
            case SYMBOLS ->
                Finding.of(
                        this,
                        at,
                        "A symbol in this password, such as `$`, is shell syntax here",
                        host.analysis().printedSecrets().stream()
                                .map(ScriptAnalysis.PrintedSecret::help)
                                .findFirst()
                                .orElse(
                                        "Pass it encoded, as in `\"$(echo ${base64encode(VALUE)} | base64 -d)\"`, in place of the value and its quotes."));
            case DOUBLED_DOLLAR ->
                Finding.of(
                        this,
                        at,
                        "`$$" + name + "` is the shell's process id, followed by `" + name + "`",
                        "Write `$" + name + "`. HCL needs a second dollar only before a brace.");
            case QUOTED_WILDCARD ->
                Finding.of(
                        this,
                        at,
                        "A `*` in quotes is no wildcard, so this names no file",
                        "Close the quotes before the `*`.");
            case QUOTED_TILDE ->
                Finding.of(this, at, "A `~` in quotes is not the home folder", "Write `$HOME` in double quotes.");
            case QUOTED_COMMAND ->
                Finding.of(
                        this,
                        at,
                        "These quotes make the whole line the name of one program",
                        "Remove the outer quotes.");
            case EXPANDED_ONCE ->
                Finding.of(
                        this,
                        at,
                        "The outer shell runs this once, before the loop starts",
                        "Write `\\$(` in place of its start, so that the inner shell runs it.");
            case EXPANDED_EARLY ->
                Finding.of(
                        this,
                        at,
                        "The outer shell fills in `$" + name + "` before the inner script sets it",
                        "Write `\\$" + name + "`, so that the inner shell fills it in.");
            case REDIRECTION ->
                Finding.of(
                        this,
                        at,
                        "This redirection is mistyped, so `" + at.text() + "` is taken for a file or an argument",
                        "Write `" + name + "`.");
            case EMPTY_STAGE ->
                Finding.of(
                        this,
                        at,
                        "This redirection has no command, so nothing goes into the pipe",
                        "Put the command whose output is wanted in front of it.");
            case ASSIGNMENT ->
                Finding.of(
                        this,
                        at,
                        "This does not give `" + name + "` the value that follows",
                        "Write `" + name + "=` with one equals sign, and no blank on either side.");
        };
    }

    private static Optional<Fix> fixOf(Misquote misquote, ScriptHost host) {
        Span at = misquote.span();
        return misquote.kind() == Misquote.Kind.DOUBLED_DOLLAR && new ScriptFixes(host).isInScript(at)
                ? Optional.of(new Fix(
                        "write one dollar", "the command then gets the variable's value", List.of(new Edit(at, "$"))))
                : Optional.empty();
    }
}
