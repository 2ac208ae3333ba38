package dev.failpath.flow.trace;

import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.secret.Secrets;

/**
 * A command that goes wrong when it runs on what an earlier run left.
 *
 * @param step the position of the command's step among the steps that were run
 * @param use what the command does to which object; the verb says how it goes wrong
 * @param isObserved the script tests the status of that failure, as it would for a lock
 */
public record RerunConflict(int step, Invocation command, ObjectUse use, boolean isObserved) {
    /** Whether the command fails on the rerun. Otherwise it succeeds and repeats its effect. */
    public boolean fails() {
        return use.verb().failsOnConflict();
    }

    /** Completes a sentence that starts with the command's name. */
    public String explain() {
        String object = objectName();
        return switch (use.verb()) {
            case CREATES -> "fails on a rerun, because " + object + " exists by then";
            case APPENDS -> "adds the same text to " + object + " again on every rerun";
            case COPIES -> "overwrites the backup with the edited file on a rerun";
            case ADDS -> "makes one more " + use.kind().word() + " on every rerun";
            case NESTS -> "does not replace " + object + " on a rerun, so the old folder stays in use";
            case SPARES -> "keeps " + object + " of an earlier run, and saves the new file under another name";
            case DESTROYS -> explainLoss(object);
            default -> "fails on a rerun, because " + object + " is gone by then";
        };
    }

    /** Programs refuse to format a device that is mounted, and nothing protects a file. */
    private String explainLoss(String object) {
        if (use.kind() == ObjectKind.OfPath.CONTENTS) {
            return "deletes " + object + " on a rerun, because the script has mounted it by then";
        }
        return use.namesPath()
                ? "makes " + object + " anew on every rerun, and the old one is lost"
                : "destroys " + object + " on a rerun, unless it is in use by then";
    }

    /** Returns the object as a message names it. The name is left out unless it is short and plain. */
    public String objectName() {
        String name = shownName();
        boolean isPlain = namesObject();
        if (use.kind() == ObjectKind.OfPath.PATH) {
            return isPlain ? "`" + name + "`" : "the file";
        }
        if (use.kind() == ObjectKind.OfPath.CONTENTS) {
            return "the data in " + (isPlain ? "`" + name + "`" : "the folder");
        }
        return "the " + use.kind().word().replace('-', ' ') + (isPlain ? " `" + name + "`" : "");
    }

    /** Whether {@link #objectName} holds the object's name. */
    public boolean namesObject() {
        return shownName().matches("[^\\s`]{1,80}") && !shownName().contains("***");
    }

    private String shownName() {
        return Secrets.BUILT_IN.forMessage(use.name()).strip();
    }
}
