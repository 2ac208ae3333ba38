package dev.failpath.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FixTest {
    private static final Path FIXES = Samples.FIXTURES.resolve("fixes");

    @TempDir
    Path folder;

    static Stream<Path> cases() {
        return Samples.list(FIXES).stream();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theFixesGiveTheRecordedFilesAndSettle(Path fixture) {
        for (Path file : Samples.list(fixture.resolve("before"))) {
            Samples.write(folder, file.getFileName().toString(), Samples.read(file));
        }

        Cli.run(folder, "--fix", "--unsafe-fixes");

        assertThat(Samples.list(fixture.resolve("after")))
                .isNotEmpty()
                .allSatisfy(
                        file -> assertThat(folder.resolve(file.getFileName())).hasSameBinaryContentAs(file));
        assertThat(Cli.run(folder, "--fix", "--unsafe-fixes").err())
                .isEqualTo("failpath: applied 0 fixes in 0 files\n");
        Samples.engine()
                .ifPresent(engine -> assertThat(
                                Samples.exec(folder, engine, "fmt", "-check").status())
                        .isZero());
    }

    @Test
    void onlyWhatTerraformRejectsIsFixedUnasked() {
        String script = Samples.localExec("mkdir out; curl -o f https://example.com/f");
        Path file = Samples.write(folder, "main.tf", script.replace("  }\n", "    ignore_errors = false\n  }\n"));

        Cli run = Cli.run(folder, "--fix");

        assertThat(run.status()).isOne();
        assertThat(run.err()).contains("applied 1 fix in 1 file", "read `terraform plan`");
        assertThat(file).hasContent(script);
    }

    @Test
    void oneRunAppliesEveryFixOfALongScript() {
        Samples.write(folder, "main.tf", Samples.remoteScript());
        Samples.write(
                folder,
                "step.sh",
                IntStream.range(0, 300)
                        .mapToObj("mkdir d%d\n"::formatted)
                        .collect(Collectors.joining("", "set -e\n", "")));

        Cli run = Cli.run(folder, "--fix", "--unsafe-fixes");

        assertThat(run.err()).contains("applied 300 fixes");
        assertThat(run.status()).isZero();
    }

    @Test
    void aScriptKeepsItsMarkItsLineEndsItsModeAndItsLinks() throws IOException {
        Path script = Samples.write(folder, "real/step.sh", "\uFEFF./build\r\nmkdir é");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-x---"));
        Files.createSymbolicLink(folder.resolve("step.sh"), script);
        Samples.write(folder, "main.tf", Samples.remoteScript());

        Cli.run(folder, "--fix", "--unsafe-fixes");

        assertThat(Samples.read(script)).isEqualTo("\uFEFFset -e\r\n./build\r\nmkdir -p é");
        assertThat(Files.getPosixFilePermissions(script)).isEqualTo(PosixFilePermissions.fromString("rwxr-x---"));
        assertThat(folder.resolve("step.sh")).isSymbolicLink();
        assertThat(Samples.list(folder.resolve("real"))).containsExactly(script);
    }

    @Test
    void aFileThatIsNotUtf8IsLeftAlone() throws IOException {
        Path script = Files.writeString(folder.resolve("step.sh"), "# café\nmkdir out\n", ISO_8859_1);
        Samples.write(folder, "main.tf", Samples.remoteScript());

        assertThat(Cli.run(folder, "--fix", "--unsafe-fixes").status()).isOne();
        assertThat(Files.readString(script, ISO_8859_1)).isEqualTo("# café\nmkdir out\n");
    }

    @Test
    void theDiffWritesNothingAndGitAppliesIt() {
        String before = "\uFEFF" + Samples.localExec("mkdir out").strip().replace("\n", "\r\n");
        Path file = Samples.write(folder, "my module/main.tf", before);

        Samples.write(
                folder,
                "fixes.diff",
                Cli.run(folder, "--diff", "--unsafe-fixes").out());

        assertThat(Samples.read(file)).isEqualTo(before);
        assertThat(Samples.exec(folder, "git", "apply", "fixes.diff").status()).isZero();
        assertThat(Samples.read(file)).isEqualTo(before.replace("mkdir", "mkdir -p"));
    }

    @Test
    void sarifHasOnlyTheFixesThatHoldUp() {
        Samples.write(folder, "a/main.tf", Samples.localExec("mkdir out"));
        Samples.write(folder, "b/main.tf", Samples.localExec("sh -c './one; ./two'"));

        JsonNode results = Cli.run(folder, "--format=sarif").json().at("/runs/0/results");

        assertThat(results.at("/0/fixes/0/artifactChanges/0/replacements/0/insertedContent/text")
                        .asText())
                .isEqualTo("    command = \"mkdir -p out\"\n");
        assertThat(results.at("/1/ruleId").asText()).isEqualTo("masked-failure");
        assertThat(results.get(1).has("fixes")).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"3, 0, 3", "9, 1, 3", "1, 0, 1"})
    void aFixedRetryRetriesAndGivesUpUnderTheRealEngine(int succeedsOn, int status, int attempts) {
        assumeTrue(Samples.engine().isPresent(), "neither terraform nor tofu is on the PATH");
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec(
                                "set -e; echo tried >> log; [ $(wc -l < log) -ge " + succeedsOn + " ]; true # the end")
                        .replace("command", "retry_count = 2\nretry_interval = 0\ncommand"));

        Cli.run(folder, "--fix");

        assertThat(Samples.exec(
                                folder,
                                "env",
                                "CHECKPOINT_DISABLE=1",
                                Samples.engine().orElseThrow(),
                                "apply",
                                "-auto-approve")
                        .status())
                .isEqualTo(status);
        assertThat(Samples.read(folder.resolve("log"))).hasLineCount(attempts);
    }
}
