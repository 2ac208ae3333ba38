package dev.failpath.command;

import dev.failpath.source.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a command does to one object on its machine.
 *
 * @param detail the text that is searched for or written, if the verb has one
 * @param ofArchive the path stands for all the files that an archive unpacks to, whose names are unknown
 */
public record ObjectUse(
        Verb verb, ObjectKind kind, Text name, @Nullable Text detail, boolean ofArchive) {
    /** Whether the name is a path, which is resolved against the working folder. */
    public boolean namesPath() {
        return kind instanceof ObjectKind.OfPath;
    }

    /** Returns the use of a copy's source, which is of the same kind as the copy. */
    public ObjectUse source() {
        return new ObjectUse(Verb.NEEDS, kind, detail == null ? name : detail, null, false);
    }

    /** What the command does to the object. Each verb is a key of the tables. */
    public enum Verb {
        /** Tells by its status whether the object exists. */
        TESTS,
        /** Tells by its status whether the file holds the detail. */
        SEARCHES,
        /** Fails if the object is absent. */
        NEEDS,
        /** Removes the object, and fails if it is absent. */
        DELETES,
        /** Removes the object if it is there. */
        CLEARS,
        /** Makes the object, and fails if it exists. */
        CREATES,
        /** Makes the object if it is not there. */
        ENSURES,
        /** Makes the object a copy of the path that the detail names. */
        COPIES,
        /** Makes the folder, and anything inside it. */
        FILLS,
        /** Changes a file in place, to the same end on each run. */
        EDITS,
        /** Replaces the contents of a file. */
        WRITES,
        /** Adds to a file, again on each run. */
        APPENDS,
        /** Makes one more of the object on each run. */
        ADDS,
        /** Makes a file executable. */
        PREPARES,
        /** Puts the detail inside the path if that is a folder, and otherwise in its place. */
        NESTS,
        /** Leaves the file as it is if it exists, and writes to another name. */
        SPARES,
        /** Loses what the object holds for good, as formatting a disk or replacing a key does. */
        DESTROYS;

        /** The order in which one command's changes take effect: {@code mv a b} deletes before it copies. */
        static final List<Verb> IN_ORDER_OF_EFFECT = List.of(
                TESTS, SEARCHES, NEEDS, DELETES, CLEARS, CREATES, ENSURES, COPIES, FILLS, EDITS, WRITES, APPENDS, ADDS,
                PREPARES, NESTS, SPARES, DESTROYS);

        /** Whether the command fails if the object is not in the state that it expects. */
        public boolean failsOnConflict() {
            return this == NEEDS || this == DELETES || this == CREATES;
        }

        /** Whether the change can go wrong on what an earlier run left. */
        public boolean mayConflict() {
            return this == NEEDS
                    || this == DELETES
                    || this == CREATES
                    || this == COPIES
                    || this == APPENDS
                    || this == ADDS
                    || mattersOnlyOnRerun();
        }

        /** Whether the verb only says what a rerun comes to. Another verb says what the command does to the object. */
        public boolean mattersOnlyOnRerun() {
            return this == NESTS || this == SPARES || this == DESTROYS;
        }

        /** Whether making the change a second time fails, or adds to the first. */
        public boolean isUnrepeatable() {
            return this == DELETES || this == CREATES || this == APPENDS || this == ADDS;
        }

        /** Whether the object is missing, or unfit for use, if the command fails. */
        public boolean makes() {
            return switch (this) {
                case CREATES, ENSURES, COPIES, FILLS, WRITES, APPENDS, ADDS, PREPARES -> true;
                case TESTS, SEARCHES, NEEDS, DELETES, CLEARS, EDITS, NESTS, SPARES, DESTROYS -> false;
            };
        }
    }
}
