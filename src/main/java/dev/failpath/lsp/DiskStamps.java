package dev.failpath.lsp;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Remembers how the files and folders that a check has looked at were then. Not every editor reports changes on disk, and
 * none knows which files a script reads.
 */
final class DiskStamps {
    private final Map<Path, Optional<Stamp>> stamps = new ConcurrentHashMap<>();

    private record Stamp(
            FileTime modified, long size, @Nullable Object fileKey, boolean isExecutable) {}

    /** Call it before the path is read, so that a change during the read is seen afterwards. */
    void observe(Path path) {
        stamps.computeIfAbsent(path, DiskStamps::stampOf);
    }

    boolean hasChanged() {
        return stamps.entrySet().stream()
                .anyMatch(known -> !stampOf(known.getKey()).equals(known.getValue()));
    }

    private static Optional<Stamp> stampOf(Path path) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            return Optional.of(new Stamp(
                    attributes.lastModifiedTime(), attributes.size(), attributes.fileKey(), Files.isExecutable(path)));
        } catch (IOException absent) {
            return Optional.empty();
        }
    }
}
