package dev.failpath.rule;

import dev.failpath.flow.Invocation;
import dev.failpath.source.Span;
import dev.failpath.terraform.Provisioner;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What goes wrong, where, what follows from it and how to mend it.
 *
 * @param provisioners the blocks that reach it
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
        List<Provisioner> provisioners,
        List<Note> path,
        List<Note> related,
        Object cause,
        String subject,
        @Nullable Fix fix,
        @Nullable Invocation command) {

    static Finding of(Rule rule, Span span, String message, String help) {
        return new Finding(
                rule.id(), rule.severity(), span, message, help, List.of(), List.of(), List.of(), span, "", null, null);
    }

    Finding in(@Nullable Provisioner provisioner) {
        return provisioner == null ? this : in(List.of(provisioner));
    }

    public Finding withPath(List<Note> steps) {
        return new Finding(
                rule, severity, span, message, help, provisioners, steps, related, cause, subject, fix, command);
    }

    Finding withCause(Object shared) {
        return new Finding(
                rule, severity, span, message, help, provisioners, path, related, shared, subject, fix, command);
    }

    Finding withSubject(String what) {
        return new Finding(rule, severity, span, message, help, provisioners, path, related, cause, what, fix, command);
    }

    public Finding withSeverity(Severity other) {
        return new Finding(rule, other, span, message, help, provisioners, path, related, cause, subject, fix, command);
    }

    public Finding in(List<Provisioner> reaching) {
        return new Finding(rule, severity, span, message, help, reaching, path, related, cause, subject, fix, command);
    }

    public Finding withRelated(List<Note> places) {
        return new Finding(
                rule, severity, span, message, help, provisioners, path, places, cause, subject, fix, command);
    }

    public Finding fixedBy(Optional<Fix> edits) {
        return new Finding(
                rule,
                severity,
                span,
                message,
                help,
                provisioners,
                path,
                related,
                cause,
                subject,
                edits.orElse(null),
                command);
    }

    Finding about(Invocation invocation) {
        return new Finding(
                rule, severity, span, message, help, provisioners, path, related, cause, subject, fix, invocation);
    }

    public Finding withWords(String otherMessage, String otherHelp) {
        return new Finding(
                rule,
                severity,
                span,
                otherMessage,
                otherHelp,
                provisioners,
                path,
                related,
                cause,
                subject,
                fix,
                command);
    }
}
