package dev.failpath.source;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The files of one project. Nothing outside its root can be read through it. */
public interface FileTree {
    int LARGEST_FILE_MIB = 8;

    static void checkSize(long bytes) throws UnreadableException {
        if (bytes > LARGEST_FILE_MIB << 20) {
            throw UnreadableException.refused(
                    "is larger than the limit of " + LARGEST_FILE_MIB + " MiB",
                    "Move the data in it to a file of its own.");
        }
    }

    Path root();

    SourceFile read(Path file) throws UnreadableException;

    /**
     * Reads a file, or returns empty if it cannot be read. It serves callers that leave the reporting of unreadable
     * files to others.
     */
    default Optional<SourceFile> find(Path file) {
        try {
            return Optional.of(read(file));
        } catch (UnreadableException unreadable) {
            return Optional.empty();
        }
    }

    /** Follows the links in a path. Returns empty if the path leads to nothing, or out of the project. */
    Optional<Path> locate(Path path);

    /** Whether a checkout may lack a path that users have: git ignores it, or it lies in a submodule. */
    default boolean isLeftOutOfGit(Path path) {
        return false;
    }

    /** Whether git holds the file, or is about to, without an execute bit. */
    default boolean lacksExecuteBit(Path file) {
        return false;
    }

    /** The entries of a folder, sorted by name. */
    List<Path> list(Path folder) throws UnreadableException;

    /**
     * Lists the regular files down to {@code depth} levels below a folder, as paths relative to that folder. Throws
     * unless it can list them all.
     */
    default List<String> filesUnder(Path folder, int depth) throws UnreadableException {
        throw new UnreadableException("cannot be searched");
    }
}
