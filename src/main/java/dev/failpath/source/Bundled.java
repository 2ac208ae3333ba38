package dev.failpath.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Reads the files that ship inside the jar. */
public final class Bundled {
    private Bundled() {}

    /**
     * Reads a file by its name on the class path. It asks the module, because asking the class would search the whole
     * JDK first.
     */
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
