package dev.failpath.flow;

import dev.failpath.command.Change;

/**
 * A command that goes wrong when it runs on what an earlier run left.
 *
 * @param step its position among the steps that were run
 * @param change what it does to which thing; the verb says how it goes wrong
 */
public record Repeat(int step, Invocation command, Change change) {
    /** If not, the second run succeeds and repeats the effect. */
    public boolean fails() {
        return change.verb().compareTo(Change.Verb.CREATES) <= 0;
    }
}
