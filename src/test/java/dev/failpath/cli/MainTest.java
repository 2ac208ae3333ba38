package dev.failpath.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Starts failpath in a JVM of its own, from the compiled classes and with no JVM option, as an IDE does. */
class MainTest {
    /** The jar's manifest and the launchers name this class, so it cannot move without them. */
    private static final String ENTRY_POINT = "dev.failpath.cli.Main";

    @TempDir
    Path folder;

    @TempDir
    Path copyOfClasses;

    @ParameterizedTest
    @ValueSource(strings = {"pom.xml", "bin/failpath", "src/dist/failpath"})
    void theBuildAndTheLaunchersNameTheEntryPoint(String file) {
        assertThat(Main.class.getName()).isEqualTo(ENTRY_POINT);
        assertThat(Samples.read(Path.of(file))).contains(ENTRY_POINT);
    }

    @Test
    void theCommandTablesAreReadFromTheClassPath() throws Exception {
        Samples.write(folder, "main.tf", Samples.localExec("mkdir out"));

        assertThat(run(classes(), "check").out()).contains("not-idempotent");
    }

    @ParameterizedTest
    @ValueSource(strings = {"check", "simulate"})
    void aMissingCommandTableIsOneLineAndStatusTwo(String command) throws Exception {
        Samples.write(folder, "main.tf", Samples.localExec("mkdir out"));
        try (Stream<Path> files = Files.walk(classes())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = copyOfClasses.resolve(classes().relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        Files.delete(copyOfClasses.resolve("rules/commands/git.yaml"));

        assertThat(run(copyOfClasses, command))
                .isEqualTo(new Cli(
                        2,
                        "",
                        "failpath: the file rules/commands/git.yaml is not on the class path;"
                                + " build or install failpath again\n"));
    }

    @Test
    void checkLoadsNoClassOfTheLanguageServer() throws Exception {
        Samples.write(folder, "main.tf", Samples.localExec("mkdir out"));

        assertThat(run(classes(), "check", "-verbose:class").out())
                .contains("dev.failpath.check.Check ")
                .doesNotContain("dev.failpath.lsp.", "org.eclipse.lsp4j.", "com.google.gson.");
    }

    private static Path classes() throws URISyntaxException {
        return Path.of(
                Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    private Cli run(Path classes, String command, String... jvmOptions) throws IOException, InterruptedException {
        Stream<String> libraries = Stream.of(
                        System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.endsWith(".jar"));
        String classPath =
                Stream.concat(Stream.of(classes.toString()), libraries).collect(Collectors.joining(File.pathSeparator));
        Path out = copyOfClasses.resolve("out.txt");
        Path err = copyOfClasses.resolve("err.txt");
        ProcessBuilder java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        classPath,
                        ENTRY_POINT,
                        command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        java.command().addAll(1, List.of(jvmOptions));
        // The JVM announces on standard error any options that it takes from the environment.
        java.environment().clear();
        return new Cli(java.start().waitFor(), Samples.read(out), Samples.read(err));
    }
}
