package dev.failpath.rule.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A process that the test started, and the file that takes its output. */
record Child(Process process, Path log) {
    /** Only a broken case waits this long. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    static Child start(Path folder, Path log, List<String> command) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        process.getOutputStream().close();
        return new Child(process, log);
    }

    /** Waits until the condition holds or patience runs out. The caller asserts on what it then finds. */
    static void await(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean() && System.nanoTime() - start < PATIENCE.toNanos()) {
            pause(Duration.ofMillis(50));
        }
    }

    static void pause(Duration duration) {
        try {
            Thread.sleep(duration.toMillis());
        } catch (InterruptedException problem) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(problem);
        }
    }

    void awaitExit() {
        await(() -> !process.isAlive());
    }

    /** Returns whether the process printed the text before it ended. */
    boolean awaitOutput(String text) {
        await(() -> !process.isAlive() || output().contains(text));
        return output().contains(text);
    }

    /** Returns the output so far, whose last character may be incomplete. */
    String output() {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }

    /** Ends the process and its descendants. They are listed first, because an orphan is no longer a descendant. */
    void end() {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
            awaitExit();
        }
    }
}
