package dev.failpath.rule;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Edits that mend a finding. A fix is safe only if all that it touches is rejected by Terraform today. Any edit to a script
 * that runs may change a trigger which hashes it, and the failure that it removes may be wanted.
 *
 * @param title completes "the fix is to ..."
 * @param risk what it changes; empty if it is safe
 * @param command the one command that it edits, if that is what it does
 * @param fallback a narrower fix, for when this one has to be withheld
 */
public record Fix(
        Kind kind,
        String title,
        String risk,
        List<Edit> edits,
        @Nullable Span command,
        @Nullable Fix fallback) {
    /** In the order in which they are applied. The later ones test a status, after which the earlier ones would be withheld. */
    public enum Kind {
        /** An option, a line at the top of the script, or an argument of the provisioner. */
        SETTING,
        EXIT_ON_FAILURE,
        RETRY_LOOP
    }

    public Fix(String title, String risk, List<Edit> edits) {
        this(Kind.SETTING, title, risk, edits, null, null);
    }

    public boolean isSafe() {
        return risk.isEmpty();
    }

    public Fix with(List<Edit> others) {
        return new Fix(kind, title, risk, others, command, fallback);
    }

    /** As it is offered for a finding at that place, which may be another command's. */
    public Fix seenFrom(Span place) {
        if (command == null || command.equals(place)) {
            return this;
        }
        String file = command.file().equals(place.file())
                ? ""
                : " of " + command.file().path().getFileName();
        return new Fix(kind, title + " on line " + command.line() + file, risk, edits, command, fallback);
    }

    public Fix orElse(Optional<Fix> narrower) {
        return new Fix(kind, title, risk, edits, command, narrower.orElse(null));
    }

    /** Adds one of the options that the command tables name. The risk goes on after the command's name. */
    public static Optional<Fix> adding(Invocation command, Function<Behaviour.Options, String> which, String risk) {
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
