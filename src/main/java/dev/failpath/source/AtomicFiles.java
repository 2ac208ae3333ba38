package dev.failpath.source;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Replaces a file atomically, so that a full disk or a killed process leaves the old file whole. */
public final class AtomicFiles {
    private AtomicFiles() {}

    /** Writes the text to a file, and keeps the file's mode, its owner and the symbolic links to it. */
    public static void write(Path path, String text) throws IOException {
        boolean exists = Files.exists(path);
        Path target = exists ? path.toRealPath() : path;
        if (exists && !Files.isRegularFile(target)) {
            Files.writeString(target, text);
            return;
        }
        if (exists && !Files.isWritable(target)) {
            throw new AccessDeniedException(path.toString());
        }
        Path temporary =
                target.resolveSibling(".failpath-" + ProcessHandle.current().pid() + ".tmp");
        try {
            if (exists) {
                Files.copy(target, temporary, StandardCopyOption.COPY_ATTRIBUTES);
            } else {
                Files.createFile(temporary);
            }
            Files.writeString(temporary, text);
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    /** Whether the file has several hard links. False where the file system does not tell. */
    public static boolean hasHardLinks(Path file) {
        try {
            return Files.getAttribute(file, "unix:nlink") instanceof Integer names && names > 1;
        } catch (IOException | UnsupportedOperationException | IllegalArgumentException unknown) {
            return false;
        }
    }

    /** The reason for an I/O error in a few words, without the path: "permission denied". */
    public static String reasonOf(IOException problem) {
        if (problem instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (problem instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        return String.valueOf(
                problem instanceof FileSystemException system ? system.getReason() : problem.getMessage());
    }
}
