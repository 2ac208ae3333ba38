package dev.failpath.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Files that ship inside the jar. */
public final class Bundled {
    private Bundled() {}

    /** Asking the class instead of its module would search the whole JDK first. */
    public static String read(String name) {
        try (InputStream in = Bundled.class.getModule().getResourceAsStream(name)) {
            if (in == null) {
                throw new MissingResourceError(name);
            }
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }
}
