package dev.failpath.flow.trace;

import dev.failpath.command.Change;
import dev.failpath.secret.Secrets;

/**
 * A command that goes wrong when it runs on what an earlier run left.
 *
 * @param action its position among the steps that were run
 * @param change what it does to which thing; the verb says how it goes wrong
 * @param isObserved the script looks at the status of that failure, as it would for a lock
 */
public record RerunConflict(int action, Invocation command, Change change, boolean isObserved) {
    /** If not, the second run succeeds and repeats the effect. */
    public boolean fails() {
        return change.verb().compareTo(Change.Verb.CREATES) <= 0;
    }

    /** Completes a sentence that starts with the command's name. */
    public String explain() {
        String thing = objectName();
        return switch (change.verb()) {
            case CREATES -> "fails on a rerun, because " + thing + " exists by then";
            case APPENDS -> "adds the same text to " + thing + " again on every rerun";
            case COPIES -> "overwrites the backup with the edited file on a rerun";
            case ADDS -> "makes one more " + change.kind() + " on every rerun";
            default -> "fails on a rerun, because " + thing + " is gone by then";
        };
    }

    /** Only a short, plain name helps the reader. */
    public String objectName() {
        String name = Secrets.BUILT_IN.name(change.name()).strip();
        boolean isPlain = name.matches("[^\\s`]{1,80}");
        if (change.kind().equals(Change.PATH)) {
            return isPlain ? "`" + name + "`" : "the file";
        }
        return "the " + change.kind() + (isPlain ? " `" + name + "`" : "");
    }
}
