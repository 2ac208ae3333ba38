package dev.failpath.source;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** Wraps a bug in failpath itself, and names the user's file or folder that failpath was working on. */
public final class Crash extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Path path;

    public Crash(Path place, Throwable cause) {
        super(null, cause, false, false);
        this.path = place;
    }

    /** Runs work that throws nothing on purpose, and turns whatever it does throw into a crash that names the file. */
    public static <T> T attributedTo(Path file, Supplier<T> work) {
        try {
            return work.get();
        } catch (Crash | CancellationException passing) {
            throw passing;
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError cause) {
            throw new Crash(file, cause);
        }
    }

    public Path path() {
        return path;
    }

    /**
     * The exception's class and its place in failpath's source, for a bug report. The message is left out, because it
     * may quote a secret.
     */
    public static String describe(Throwable problem) {
        Throwable cause = problem instanceof Crash && problem.getCause() != null ? problem.getCause() : problem;
        return cause.getClass().getSimpleName()
                + Arrays.stream(cause.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("dev.failpath") && frame.getFileName() != null)
                        .findFirst()
                        .map(frame -> " in " + frame.getFileName() + ":" + frame.getLineNumber())
                        .orElse("");
    }

    /** Says which file the crash was on, by its path from the folder, and that its module has no result. */
    public String messageFrom(Path folder) {
        return "internal error on " + Path.of(".").resolve(folder.relativize(path()))
                + ", whose module was not checked: " + describe(this);
    }
}
