package dev.failpath.report;

import dev.failpath.source.Span;
import java.io.File;
import java.nio.file.Path;

/** Writes file names as reports show them. */
public final class FileNames {
    private FileNames() {}

    /** Returns the path of the span's file from {@code base}, with forward slashes on every system. */
    public static String relative(Path base, Span span) {
        String path = base.relativize(span.file().path()).toString().replace(File.separatorChar, '/');
        return path.isEmpty() ? "." : path;
    }
}
