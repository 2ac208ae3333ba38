package dev.failpath.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A project on disk. A file is known by its real path, so a finding in a linked file stands in the link's target.
 *
 * @param root a real path
 */
public record DiskTree(Path root) implements FileTree {
    private static final int LARGEST_FILE_MIB = 8;

    @Override
    public SourceFile read(Path file) throws UnreadableException {
        try {
            Path real = inside(file);
            BasicFileAttributes attributes = Files.readAttributes(real, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw new UnreadableException("is not a regular file");
            }
            if (attributes.size() > LARGEST_FILE_MIB << 20) {
                throw new UnreadableException("is larger than the limit of " + LARGEST_FILE_MIB + " MiB");
            }
            return new SourceFile(real, new String(Files.readAllBytes(real), UTF_8));
        } catch (IOException problem) {
            throw explain(file, problem);
        }
    }

    @Override
    public Optional<Path> locate(Path path) {
        try {
            return Optional.of(inside(path));
        } catch (IOException | UnreadableException absent) {
            return Optional.empty();
        }
    }

    @Override
    public List<Path> list(Path folder) throws UnreadableException {
        try (Stream<Path> entries = Files.list(inside(folder))) {
            return entries.sorted().toList();
        } catch (IOException problem) {
            throw explain(folder, problem);
        }
    }

    private Path inside(Path path) throws IOException, UnreadableException {
        // The first test keeps a report from telling whether a file outside exists.
        if (path.normalize().startsWith(root)) {
            Path real = path.toRealPath();
            if (real.startsWith(root)) {
                return real;
            }
        }
        throw new UnreadableException("lies outside the project");
    }

    private static UnreadableException explain(Path path, IOException problem) {
        if (problem instanceof AccessDeniedException) {
            return new UnreadableException("may not be read (permission denied)");
        }
        try {
            return UnreadableException.dangling(path, Files.readSymbolicLink(path));
        } catch (IOException notALink) {
            return explain(problem);
        }
    }

    private static UnreadableException explain(IOException problem) {
        if (problem instanceof NoSuchFileException) {
            return UnreadableException.missing();
        }
        String cause = problem instanceof FileSystemException system ? system.getReason() : problem.getMessage();
        return new UnreadableException("cannot be read (" + cause + ")");
    }
}
