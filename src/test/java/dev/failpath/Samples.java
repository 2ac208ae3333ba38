package dev.failpath;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failpath.project.options.ReadOptions;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Small inputs for tests. */
public final class Samples {
    public static final Path FIXTURES = Path.of("test-fixtures");

    private Samples() {}

    public static Path write(Path folder, String name, String text) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }

    public static void writeProgram(Path folder, String name, String script) {
        if (!write(folder, name, "#!/bin/sh\n" + script + "\n").toFile().setExecutable(true)) {
            throw new IllegalStateException("cannot make " + name + " executable");
        }
    }

    /** Commits all that the folder holds, in a repository of its own. */
    public static void commit(Path folder) {
        Finished git = exec(
                folder,
                "sh",
                "-ec",
                "git init -q; git add -A; git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -q --allow-empty -m earlier");
        if (git.status() != 0) {
            throw new IllegalStateException(git.output());
        }
    }

    public static boolean isInstalled(String program) {
        return !pathOf(program).isEmpty();
    }

    public static Optional<String> engine() {
        return Stream.of("terraform", "tofu").filter(Samples::isInstalled).findFirst();
    }

    public static String pathOf(String program) {
        return exec(Path.of("."), "sh", "-c", "command -v " + program).output().strip();
    }

    public static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }

    public static List<Path> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }

    /** A module whose line 3 runs the command, which is written as the inside of an HCL string. */
    public static String localExec(String command) {
        return """
                resource "terraform_data" "step" {
                  provisioner "local-exec" {
                    command = "%s"
                  }
                }
                """.formatted(command);
    }

    /** A module that runs {@code step.sh} on another host. */
    public static String remoteScript() {
        return """
                resource "terraform_data" "step" {
                  connection {
                    host = "192.0.2.1"
                  }
                  provisioner "remote-exec" {
                    script = "step.sh"
                  }
                }
                """;
    }

    public static Text text(String chars) {
        return Text.written(new SourceFile(Path.of("sample.tf"), chars).whole());
    }

    /** Runs a program to its end. Its errors are joined to its output. */
    public static Finished exec(Path folder, String... command) {
        try {
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Finished(process.waitFor(), output);
        } catch (IOException | InterruptedException problem) {
            throw new IllegalStateException(problem);
        }
    }

    public record Finished(int status, String output) {}

    /** The options of a run in this folder that has none. */
    public static ReadOptions readOptions(Path workingFolder) {
        return new ReadOptions(
                workingFolder,
                null,
                List.of(),
                Map.of(),
                null,
                null,
                ReadOptions.DEFAULT_DATA_FOLDER,
                Rules.ids(),
                warning -> {});
    }
}
