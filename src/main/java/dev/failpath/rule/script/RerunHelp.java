package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;

/** Words the advice that lets a command run a second time. */
final class RerunHelp {
    private RerunHelp() {}

    static String forConflict(RerunConflict conflict) {
        ObjectUse.Verb verb = conflict.use().verb();
        Behaviour.Advice tables = conflict.command().behaviour().advice();
        // A refused move fails as if it created its destination, and is the only such conflict with a source.
        boolean isRefusedMove = verb == ObjectUse.Verb.CREATES && conflict.use().detail() != null;
        if ((verb.mattersOnlyOnRerun() || isRefusedMove)
                && !tables.leftoverFix().isEmpty()) {
            return tables.leftoverFix();
        }
        String advice = verb == ObjectUse.Verb.COPIES ? "" : tables.rerunFix();
        if (!advice.isEmpty()) {
            return advice;
        }
        return verb == ObjectUse.Verb.DELETES || verb == ObjectUse.Verb.NEEDS
                ? "Run it only if " + conflict.objectName() + " is still there."
                : "Look first, and run it only if " + conflict.objectName() + " is not there yet.";
    }

    /** Returns the advice for a command whose failure is about to count, and which fails when there is nothing to do. */
    static String forHarmlessFailure(Invocation command) {
        String advice = command.behaviour().advice().rerunFix();
        return "`" + command.label() + "` may fail when there is nothing left to do, so let it accept just that"
                + (advice.isEmpty() ? ": look first, and run it only if there is work." : ". " + advice);
    }
}
