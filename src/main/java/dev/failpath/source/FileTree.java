package dev.failpath.source;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The files of one project. Nothing outside its root can be read through it. */
public interface FileTree {
    Path root();

    SourceFile read(Path file) throws UnreadableException;

    /** The path with its links followed. Empty if it leads to nothing, or out of the project. */
    Optional<Path> locate(Path path);

    /** The entries of a folder, sorted by name. */
    List<Path> list(Path folder) throws UnreadableException;
}
