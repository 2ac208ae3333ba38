package dev.failpath.rule;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.Invocation;
import dev.failpath.source.Edit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Edits that mend a finding.
 *
 * @param title completes "the fix is to ..."
 * @param risk why it is not safe; empty if it is
 */
public record Fix(String title, String risk, List<Edit> edits) {
    static final String CHANGES_FAILURE = "it changes what happens on a failure";

    /** Goes on with the argument's name. */
    public static final String REPLACES = "it can replace live infrastructure, because the text also feeds ";

    public boolean isSafe() {
        return risk.isEmpty();
    }

    public Fix risking(String worse) {
        return new Fix(title, worse, edits);
    }

    public Fix with(List<Edit> others) {
        return new Fix(title, risk, others);
    }

    /** Adds one of the options that the command tables name. */
    static Optional<Fix> adding(Invocation command, Function<Behaviour.Options, String> which, String risk) {
        return Optional.ofNullable(command.behaviour().advice().options())
                .flatMap(options -> options.slot()
                        .insert(which.apply(options), command.span())
                        .map(edit -> new Fix("add `" + which.apply(options) + "`", risk, List.of(edit))));
    }
}
