package dev.failpath.rule;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Edits that remove a finding. A fix is safe only if Terraform rejects the block today, so that nothing which runs is
 * changed. Any edit to a script that runs may change a trigger which hashes the script, and the failure that it removes
 * may be wanted.
 *
 * @param title completes "the fix is to ..."
 * @param risk what the fix changes; empty if it is safe
 * @param command the command that it edits, if it edits just one
 * @param fallback a narrower fix, for when this fix has to be withheld
 */
public record Fix(
        Kind kind,
        String title,
        String risk,
        List<Edit> edits,
        @Nullable Span command,
        @Nullable Fix fallback) {
    /** What a fix does, which decides when it is applied. */
    public enum Kind {
        /** Adds an option, a line at the top of the script, or an argument of the host. */
        SETTING(1),
        EXIT_ON_FAILURE(2),
        RETRY_LOOP(3);

        private final int stage;

        Kind(int stage) {
            this.stage = stage;
        }

        /**
         * Lower stages are applied first. A later stage makes the script test a command's status, and no option is added to
         * a command whose status is tested.
         */
        public int stage() {
            return stage;
        }
    }

    public Fix(String title, String risk, List<Edit> edits) {
        this(Kind.SETTING, title, risk, edits, null, null);
    }

    public boolean isSafe() {
        return risk.isEmpty();
    }

    public Fix withEdits(List<Edit> others) {
        return new Fix(kind, title, risk, others, command, fallback);
    }

    /**
     * Returns the fix for a finding at that place. If the fix edits another command, its title then names that
     * command's line.
     */
    public Fix shownAt(Span place) {
        if (command == null || command.equals(place)) {
            return this;
        }
        String file = command.file().equals(place.file())
                ? ""
                : " of " + command.file().path().getFileName();
        return new Fix(kind, title + " on line " + command.line() + file, risk, edits, command, fallback);
    }

    /** Adds a clause to the risk of the fix, and of its fallbacks. */
    public Fix alsoRisking(String clause) {
        return new Fix(
                kind,
                title,
                isSafe() ? clause : risk + "; " + clause,
                edits,
                command,
                fallback == null ? null : fallback.alsoRisking(clause));
    }

    /** Adds the clauses that only the other fixes have, which make the same edits for other hosts. */
    public Fix withRisksOf(List<Fix> others) {
        Set<String> clauses = new LinkedHashSet<>(List.of(risk.split("; ", -1)));
        List<String> added = others.stream()
                .flatMap(other -> Stream.of(other.risk().split("; ", -1)))
                .filter(clause -> !clause.isEmpty() && clauses.add(clause))
                .toList();
        return added.isEmpty() ? this : alsoRisking(String.join("; ", added));
    }

    public Fix withFallback(Optional<Fix> narrower) {
        return new Fix(kind, title, risk, edits, command, narrower.orElse(null));
    }

    /**
     * Makes a fix that adds an option from the command tables, such as {@code -p}. {@code risk} continues a sentence
     * that starts with the command's name.
     */
    public static Optional<Fix> addingOption(
            Invocation command, Function<Behaviour.Options, String> which, String risk) {
        String name = "`" + command.label() + "`";
        return Optional.ofNullable(command.behaviour().advice().options())
                .flatMap(options -> options.slot()
                        .insert(which.apply(options), command.span())
                        .map(edit -> new Fix(
                                Kind.SETTING,
                                "add `" + which.apply(options) + "` to " + name,
                                name + " " + risk,
                                List.of(edit),
                                command.span(),
                                null)));
    }
}
