package dev.failpath.rule;

import dev.failpath.flow.trace.Invocation;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Provisioner;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What goes wrong, where, what follows from it and how to mend it.
 *
 * @param hosts the blocks that reach it
 * @param path the failure, step by step
 * @param cause equal for findings of one rule that one edit mends; they are reported as one
 * @param subject tells findings apart that stand at one place for want of their own; mostly empty
 * @param command the one that it is about, for a rule that weighs the places of a finding against each other
 */
public record Finding(
        String rule,
        Severity severity,
        Span span,
        String message,
        String help,
        List<Provisioner> hosts,
        List<Note> path,
        List<Note> related,
        Object cause,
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
                span,
                "",
                null,
                null);
    }

    public Finding in(@Nullable Provisioner provisioner) {
        return provisioner == null ? this : in(List.of(provisioner));
    }

    public Finding withPath(List<Note> steps) {
        return new Finding(rule, severity, span, message, help, hosts, steps, related, cause, subject, fix, command);
    }

    public Finding withCause(Object shared) {
        return new Finding(rule, severity, span, message, help, hosts, path, related, shared, subject, fix, command);
    }

    public Finding withSubject(String what) {
        return new Finding(rule, severity, span, message, help, hosts, path, related, cause, what, fix, command);
    }

    public Finding withSeverity(Severity other) {
        return new Finding(rule, other, span, message, help, hosts, path, related, cause, subject, fix, command);
    }

    public Finding in(List<Provisioner> reaching) {
        return new Finding(rule, severity, span, message, help, reaching, path, related, cause, subject, fix, command);
    }

    public Finding withRelated(List<Note> places) {
        return new Finding(rule, severity, span, message, help, hosts, path, places, cause, subject, fix, command);
    }

    public Finding fixedBy(Optional<Fix> edits) {
        return new Finding(
                rule, severity, span, message, help, hosts, path, related, cause, subject, edits.orElse(null), command);
    }

    public Finding about(Invocation invocation) {
        return new Finding(rule, severity, span, message, help, hosts, path, related, cause, subject, fix, invocation);
    }

    public Finding withWords(String otherMessage, String otherHelp) {
        return new Finding(
                rule, severity, span, otherMessage, otherHelp, hosts, path, related, cause, subject, fix, command);
    }
}
