package dev.failpath.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** Connects the command line to the process. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Preload.start();
        // Java 17 cannot tell whether the output alone is a terminal, so the launcher says.
        boolean coloured = Boolean.getBoolean("failpath.terminal")
                && System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
                && !"dumb".equals(System.getenv("TERM"));
        Console console = new Console(
                Path.of("").toAbsolutePath(),
                System.getenv(),
                System.in,
                writerOf(FileDescriptor.out),
                new PrintWriter(writerOf(FileDescriptor.err), true),
                coloured,
                Boolean.getBoolean("failpath.progress") && !"dumb".equals(System.getenv("TERM")));
        System.exit(new Commands(console).run(List.of(arguments)));
    }

    private static Writer writerOf(FileDescriptor stream) {
        return new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8));
    }
}
