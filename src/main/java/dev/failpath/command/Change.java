package dev.failpath.command;

import dev.failpath.source.Text;
import org.jspecify.annotations.Nullable;

/**
 * What a command does to one thing on its target.
 *
 * @param kind such as {@code path} or {@code user}; things of different kinds never meet
 * @param detail the text that is searched for or written, if the verb has one
 */
public record Change(
        Verb verb, String kind, Text name, @Nullable Text detail) {
    public static final String PATH = "path";

    /** A path whose shape is known is also a thing of one of these kinds. */
    public static final String FILE = "file";

    public static final String FOLDER = "folder";

    /** Whether the name is a path, which starts from the working folder. */
    public boolean namesPath() {
        return kind.equals(PATH) || kind.equals(FILE) || kind.equals(FOLDER);
    }

    /** In the order in which they take effect. */
    public enum Verb {
        /** Its status tells whether the thing exists. */
        TESTS,
        /** Its status tells whether the file holds the detail. */
        SEARCHES,
        /** Fails if the thing is absent. */
        NEEDS,
        /** Removes the thing, and fails if it is absent. */
        DELETES,
        /** Removes the thing if it is there. */
        CLEARS,
        /** Makes the thing, and fails if it exists. */
        CREATES,
        /** Makes the thing if it is not there. */
        ENSURES,
        /** Puts a copy of the path that the detail names there. */
        COPIES,
        /** Makes the folder, and anything inside it. */
        FILLS,
        /** Changes a file in place, to the same end on each run. */
        EDITS,
        /** Replaces the contents of a file. */
        WRITES,
        /** Adds to a file, again on each run. */
        APPENDS,
        /** Makes one more of the thing on each run. */
        ADDS,
        /** Makes a file executable. */
        PREPARES;

        /** Whether it can go wrong on what an earlier run left. */
        public boolean mayConflict() {
            return this == NEEDS
                    || this == DELETES
                    || this == CREATES
                    || this == COPIES
                    || this == APPENDS
                    || this == ADDS;
        }

        /** Whether doing it a second time fails, or adds to the first. */
        public boolean isUnrepeatable() {
            return this == DELETES || this == CREATES || this == APPENDS || this == ADDS;
        }

        /** Whether the thing is missing, or unfit for use, if the command fails. */
        public boolean makes() {
            return compareTo(CREATES) >= 0 && this != EDITS;
        }
    }
}
