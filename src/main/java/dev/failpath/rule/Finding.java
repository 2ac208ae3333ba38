package dev.failpath.rule;

import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.LostWork;
import dev.failpath.host.HostDeclaration;
import dev.failpath.project.installed.InstalledCall;
import dev.failpath.project.options.Environment;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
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
 * @param environments the environments that it holds in, sorted; empty if it has none, or holds only with default values
 * @param original for a note on the call of an installed module, the finding as it stands in that module; else null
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
        LostWork.Weight weight,
        List<Environment> environments,
        @Nullable Finding original) {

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
                LostWork.Weight.MAIN,
                List.of(),
                null);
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
                weight,
                environments,
                original);
    }

    /** Makes the finding a note, whatever its consequence, if only housekeeping is at stake or the author accepts it. */
    public Finding noteIf(boolean isMinor) {
        return isMinor ? withSeverity(Severity.NOTE) : this;
    }

    public Finding withWeight(LostWork.Weight other) {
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
                fix,
                other,
                environments,
                original);
    }

    public Finding withPath(List<Note> notes) {
        return new Finding(
                rule,
                severity,
                consequence,
                span,
                message,
                help,
                hosts,
                notes,
                related,
                cause,
                subject,
                fix,
                weight,
                environments,
                original);
    }

    public Finding withCause(Cause shared) {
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
                shared,
                subject,
                fix,
                weight,
                environments,
                original);
    }

    public Finding withSubject(String what) {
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
                what,
                fix,
                weight,
                environments,
                original);
    }

    public Finding withSeverity(Severity other) {
        return new Finding(
                rule,
                other,
                consequence,
                span,
                message,
                help,
                hosts,
                path,
                related,
                cause,
                subject,
                fix,
                weight,
                environments,
                original);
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
                weight,
                environments,
                original);
    }

    public Finding withRelated(List<Note> places) {
        return new Finding(
                rule,
                severity,
                consequence,
                span,
                message,
                help,
                hosts,
                path,
                places,
                cause,
                subject,
                fix,
                weight,
                environments,
                original);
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
                weight,
                environments,
                original);
    }

    public Finding inEnvironments(Collection<Environment> all) {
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
                fix,
                weight,
                List.copyOf(new TreeSet<>(all)),
                original);
    }

    /**
     * Turns a finding in an installed module, which the user cannot edit, into a note on the user's call of that module. All the
     * notes of one rule on a call have one cause.
     */
    public Finding onCall(InstalledCall call) {
        List<Note> notes =
                new ArrayList<>(List.of(new Note(call.header(), "`" + call.address() + "` calls an installed module")));
        if (path.stream().noneMatch(note -> note.span().equals(span))) {
            notes.add(new Note(span, message));
        }
        notes.addAll(path);
        return new Finding(
                rule,
                Severity.NOTE,
                consequence,
                call.header(),
                "In `" + call.address() + "`: " + message,
                "This is in an installed copy, so change the call's inputs or version, or pass this on to the module's authors: "
                        + help,
                hosts,
                notes,
                related,
                new Cause.At(call.header()),
                call.address(),
                null,
                weight,
                environments,
                this);
    }

    /** The finding where its text was written, which for a note on a module call is in the installed module. */
    public Finding asWritten() {
        return original != null ? original : this;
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
                secrets.scrub(message, asWritten().span),
                secrets.scrub(help, asWritten().span),
                hosts,
                scrub.apply(path),
                scrub.apply(related),
                cause,
                subject,
                fix,
                weight,
                environments,
                original);
    }
}
