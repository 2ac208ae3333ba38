package dev.failpath.rule;

import dev.failpath.flow.trace.Invocation;
import dev.failpath.host.HostDeclaration;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What goes wrong, where, what follows from it and how to fix it.
 *
 * @param rule the id of the rule
 * @param hosts the script hosts that reach the finding's place
 * @param path the failure path: what happens, in order
 * @param related other places with the same cause
 * @param cause findings of one rule with equal causes are reported as one
 * @param subject tells apart findings that have no place of their own, such as those for two deleted resources; else
 *     empty
 * @param command the command that the finding is about, for a rule that ranks the findings of a group
 */
public record Finding(
        String rule,
        Severity severity,
        Span span,
        String message,
        String help,
        List<HostDeclaration> hosts,
        List<Note> path,
        List<Note> related,
        Cause cause,
        String subject,
        @Nullable Fix fix,
        @Nullable Invocation command) {

    public static Finding of(Rule rule, Span span, String message, String help) {
        return new Finding(
                rule.id(),
                rule.defaultSeverity(),
                span,
                message,
                help,
                List.of(),
                List.of(),
                List.of(),
                new Cause.At(span),
                "",
                null,
                null);
    }

    public Finding inHost(@Nullable HostDeclaration host) {
        return host == null ? this : inHosts(List.of(host));
    }

    public Finding withPath(List<Note> notes) {
        return new Finding(rule, severity, span, message, help, hosts, notes, related, cause, subject, fix, command);
    }

    public Finding withCause(Cause shared) {
        return new Finding(rule, severity, span, message, help, hosts, path, related, shared, subject, fix, command);
    }

    public Finding withSubject(String what) {
        return new Finding(rule, severity, span, message, help, hosts, path, related, cause, what, fix, command);
    }

    public Finding withSeverity(Severity other) {
        return new Finding(rule, other, span, message, help, hosts, path, related, cause, subject, fix, command);
    }

    public Finding inHosts(List<? extends HostDeclaration> reaching) {
        return new Finding(
                rule,
                severity,
                span,
                message,
                help,
                List.copyOf(reaching),
                path,
                related,
                cause,
                subject,
                fix,
                command);
    }

    public Finding withRelated(List<Note> places) {
        return new Finding(rule, severity, span, message, help, hosts, path, places, cause, subject, fix, command);
    }

    public Finding withFix(Optional<Fix> edits) {
        return new Finding(
                rule, severity, span, message, help, hosts, path, related, cause, subject, edits.orElse(null), command);
    }

    public Finding withCommand(Invocation invocation) {
        return new Finding(rule, severity, span, message, help, hosts, path, related, cause, subject, fix, invocation);
    }

    public Finding withText(String otherMessage, String otherHelp) {
        return new Finding(
                rule, severity, span, otherMessage, otherHelp, hosts, path, related, cause, subject, fix, command);
    }

    /** Masks the secrets that its messages may quote. Every finding passes through this before it is shown. */
    public Finding withoutSecrets(Secrets secrets) {
        UnaryOperator<List<Note>> scrub = notes -> notes.stream()
                .map(note -> new Note(note.span(), secrets.scrub(note.message(), note.span())))
                .toList();
        return withText(secrets.scrub(message, span), secrets.scrub(help, span))
                .withPath(scrub.apply(path))
                .withRelated(scrub.apply(related));
    }
}
