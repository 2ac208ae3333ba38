package dev.failpath.report;

import dev.failpath.source.Span;
import java.io.File;
import java.nio.file.Path;

/** How reports name files. */
final class Places {
    private Places() {}

    /** With forward slashes on every system. */
    static String relative(Path base, Span span) {
        String path = base.relativize(span.file().path()).toString().replace(File.separatorChar, '/');
        return path.isEmpty() ? "." : path;
    }
}
