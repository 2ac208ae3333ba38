package dev.failpath.rule;

import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.LostWork;
import dev.failpath.host.HostDeclaration;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What goes wrong, where, what follows from it and how to fix it.
 *
 * @param rule the id of the rule
 * @param consequence null for a finding that is about no failure, such as an unread script
 * @param hosts the script hosts that reach the finding's place
 * @param path the failure path: what happens, in order
 * @param related other places with the same cause
 * @param cause findings of one rule with equal causes are reported as one
 * @param subject tells apart findings that have no place of their own, such as those for two deleted resources; else
 *     empty
 * @param weight how much the finding's command matters; a group is shown at the command that matters most
 */
public record Finding(
        String rule,
        Severity severity,
        @Nullable Consequence consequence,
        Span span,
        String message,
        String help,
        List<HostDeclaration> hosts,
        List<Note> path,
        List<Note> related,
        Cause cause,
        String subject,
        @Nullable Fix fix,
        LostWork.Weight weight) {

    /**
     * Puts the finding that a group should be shown at first: by level, then by consequence unless it is a note, then
     * by weight.
     */
    public static final Comparator<Finding> WORST_FIRST = Comparator.comparing(
                    Finding::severity, Severity.LEAST_FIRST.reversed())
            .thenComparing(
                    finding -> finding.severity == Severity.NOTE ? null : finding.consequence,
                    Comparator.nullsLast(Consequence.WORST_FIRST))
            .thenComparing(Finding::weight, LostWork.Weight.LEAST_FIRST.reversed());

    public static Finding of(Rule rule, Span span, String message, String help) {
        return new Finding(
                rule.id(),
                rule.defaultSeverity(),
                rule.consequence(),
                span,
                message,
                help,
                List.of(),
                List.of(),
                List.of(),
                new Cause.At(span),
                "",
                null,
                LostWork.Weight.MAIN);
    }

    public Finding inHost(@Nullable HostDeclaration host) {
        return host == null ? this : inHosts(List.of(host));
    }

    /** Sets the consequence, and the level that follows from it. */
    public Finding withConsequence(Consequence other) {
        return new Finding(
                rule,
                Severity.of(other),
                other,
                span,
                message,
                help,
                hosts,
                path,
                related,
                cause,
                subject,
                fix,
                weight);
    }

    /** Makes the finding a note, whatever its consequence, if only housekeeping is at stake or the author accepts it. */
    public Finding noteIf(boolean isMinor) {
        return isMinor ? withSeverity(Severity.NOTE) : this;
    }

    public Finding withWeight(LostWork.Weight other) {
        return new Finding(
                rule, severity, consequence, span, message, help, hosts, path, related, cause, subject, fix, other);
    }

    public Finding withPath(List<Note> notes) {
        return new Finding(
                rule, severity, consequence, span, message, help, hosts, notes, related, cause, subject, fix, weight);
    }

    public Finding withCause(Cause shared) {
        return new Finding(
                rule, severity, consequence, span, message, help, hosts, path, related, shared, subject, fix, weight);
    }

    public Finding withSubject(String what) {
        return new Finding(
                rule, severity, consequence, span, message, help, hosts, path, related, cause, what, fix, weight);
    }

    public Finding withSeverity(Severity other) {
        return new Finding(
                rule, other, consequence, span, message, help, hosts, path, related, cause, subject, fix, weight);
    }

    public Finding inHosts(List<? extends HostDeclaration> reaching) {
        return new Finding(
                rule,
                severity,
                consequence,
                span,
                message,
                help,
                List.copyOf(reaching),
                path,
                related,
                cause,
                subject,
                fix,
                weight);
    }

    public Finding withRelated(List<Note> places) {
        return new Finding(
                rule, severity, consequence, span, message, help, hosts, path, places, cause, subject, fix, weight);
    }

    public Finding withFix(Optional<Fix> edits) {
        return new Finding(
                rule,
                severity,
                consequence,
                span,
                message,
                help,
                hosts,
                path,
                related,
                cause,
                subject,
                edits.orElse(null),
                weight);
    }

    /** Masks the secrets that its messages may quote. Every finding passes through this before it is shown. */
    public Finding withoutSecrets(Secrets secrets) {
        UnaryOperator<List<Note>> scrub = notes -> notes.stream()
                .map(note -> new Note(note.span(), secrets.scrub(note.message(), note.span())))
                .toList();
        return new Finding(
                rule,
                severity,
                consequence,
                span,
                secrets.scrub(message, span),
                secrets.scrub(help, span),
                hosts,
                scrub.apply(path),
                scrub.apply(related),
                cause,
                subject,
                fix,
                weight);
    }
}
