package dev.failpath.consequence;

import dev.failpath.command.Conventions;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the backups that a script makes only in case someone wants them, as in {@code cp keys keys.bak; echo x >> keys}.
 * A backup is not spare if a later command names it, or removes the original.
 */
final class SpareBackups {
    private SpareBackups() {}

    static Set<Invocation> in(Trace trace) {
        Set<Invocation> spare = new HashSet<>();
        Set<String> namedLater = new HashSet<>();
        Set<MachineObject> removedLater = new HashSet<>();
        for (int i = trace.commands().size() - 1; i >= 0; i--) {
            Invocation command = trace.commands().get(i);
            List<ObjectUse> uses = command.behaviour().objectUses();
            for (ObjectUse use : uses) {
                if (use.verb() == ObjectUse.Verb.DELETES || use.verb() == ObjectUse.Verb.CLEARS) {
                    removedLater.add(command.objectOf(use));
                }
            }
            for (ObjectUse use : uses) {
                if (isBackup(use)
                        && !namedLater.contains(use.name().show())
                        && !removedLater.contains(command.objectOf(use.source()))) {
                    spare.add(command);
                }
            }
            command.words().forEach(word -> namedLater.add(word.show()));
        }
        return spare;
    }

    private static boolean isBackup(ObjectUse use) {
        return use.verb() == ObjectUse.Verb.COPIES
                && Conventions.isBackupOf(
                        use.source().name().chars(), use.name().chars());
    }
}
