package dev.failpath.host;

import dev.failpath.source.Note;
import org.jspecify.annotations.Nullable;

/**
 * When a host's script runs again.
 *
 * @param reusesMachine a rerun may find what the first run left; false if every run gets a new machine
 * @param cause what makes the script run again, as a note of a failure path
 * @param refusal the setting that keeps the script from running again after a failure, if there is one
 */
public record RerunPolicy(
        boolean reusesMachine, Note cause, @Nullable Refusal refusal) {
    /** A setting such as {@code prevent_destroy}, and the advice for running the script in spite of it. */
    public record Refusal(FailurePolicy.Setting setting, String help) {}
}
