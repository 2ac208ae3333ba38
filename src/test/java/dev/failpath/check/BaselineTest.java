package dev.failpath.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaselineTest {
    private static final String OLD = Samples.localExec("set -e; useradd one");

    @TempDir
    Path folder;

    @BeforeEach
    void acceptTheOldFault() {
        Samples.write(folder, "a/main.tf", OLD);
        assertThat(Cli.run(folder, "--write-baseline", "old.json").status()).isZero();
    }

    /** The fixture is a file that a release has written, and is never to be changed. */
    @Test
    void versionOneHidesEveryPlaceThatItListsAndIsWhatIsWritten() {
        Path stored = Samples.FIXTURES.resolve("formats/version-1");
        Samples.exec(folder, "cp", "-R", stored.toAbsolutePath().toString(), "copy");

        // Of `./one; ./two`, it lists only the first.
        assertThat(Cli.run(folder.resolve("copy")).out())
                .contains("If `two` fails")
                .endsWith("Checked 3 provisioners and 1 pipeline in 2 files: 1 warning. The baseline hides 4.\n");
        Cli.run(folder.resolve("copy"), "--write-baseline", "baseline.json");
        assertThat(Samples.read(folder.resolve("copy/baseline.json")).lines())
                .containsAll(
                        Samples.read(stored.resolve("baseline.json")).lines().toList());
        assertThat(Cli.run(folder.resolve("copy")).out()).endsWith("no findings. The baseline hides 5.\n");
    }

    @Test
    void anEntrySurvivesMovedLinesAndReformatting() {
        Samples.write(
                folder,
                "a/main.tf",
                "\uFEFF# new\r\n\r\n"
                        + OLD.replace("\"set -e; useradd one\"", "<<-SH\n set -e\n useradd   \"one\"\nSH"));
        Samples.write(
                folder,
                "old.json",
                "\uFEFF" + Samples.read(folder.resolve("old.json")).replace("\n", "\r\n"));

        assertThat(Cli.findings(folder, "--baseline", "old.json")).isEmpty();
    }

    @Test
    void itHidesNoSecondCopy() {
        Samples.write(folder, "a/main.tf", OLD.replace(" one", " one; useradd two") + OLD.replace("step", "copy"));
        Samples.write(folder, "b/main.tf", OLD);

        assertThat(Cli.findings(folder, "--baseline", "old.json"))
                .containsExactly(
                        "not-idempotent a/main.tf:3", "not-idempotent a/main.tf:8", "not-idempotent b/main.tf:3");
    }

    @Test
    void aNewCommandInAScriptThatChecksNothingIsANewFault() {
        String old = IntStream.range(0, 50).mapToObj("./step%d; "::formatted).collect(Collectors.joining());
        Samples.write(folder, "a/main.tf", Samples.localExec(old + "echo done"));
        Cli.run(folder, "--write-baseline", "old.json");
        Samples.write(folder, "a/main.tf", Samples.localExec(old + "./added; echo done"));

        assertThat(Cli.report(folder, "--baseline", "old.json").get("findings"))
                .singleElement()
                .satisfies(finding -> assertThat(finding.get("message").asText())
                        .isEqualTo("If `added` fails, the step still succeeds"));
    }

    @Test
    void aDeletedSetEIsANewFault() {
        Samples.write(folder, "a/main.tf", Samples.localExec("set -e; ./one | tee log; ./two; echo done"));
        Cli.run(folder, "--write-baseline", "old.json");
        Samples.write(folder, "a/main.tf", Samples.localExec("./one | tee log; ./two; echo done"));

        assertThat(Cli.run(folder, "--baseline", "old.json").out())
                .contains("If `two` fails", "1 warning")
                .doesNotContain("If `one`", "also:");
    }

    @Test
    void whatIsNewIsWeighedWithoutWhatIsAccepted() {
        Samples.write(folder, "a/main.tf", Samples.localExec("./one; echo done"));
        Cli.run(folder, "--write-baseline", "old.json");
        Samples.write(folder, "a/main.tf", Samples.localExec("chown app data; ./one; echo done"));

        assertThat(Cli.run(folder, "--baseline", "old.json").out())
                .startsWith("note[masked-failure] a/main.tf:3:16: If `chown` fails,");
    }

    @Test
    void onlyARunThatCoversAnEntryCallsItFixedOrDropsIt() {
        Samples.write(folder, "b/main.tf", Samples.localExec("true"));
        Samples.write(folder, "a/main.tf", Samples.localExec("true"));

        Cli.run(folder, "b", "--write-baseline", "old.json");

        assertThat(Cli.report(folder, "b", "--baseline", "old.json")
                        .at("/summary/mended")
                        .asInt())
                .isZero();
        assertThat(Cli.run(folder, "--baseline", "old.json").out()).contains("1 of its entries is fixed and can go");
    }

    @Test
    void aSyntaxErrorMendsNothing() {
        Samples.write(folder, "a/broken.tf", "locals {");

        Cli.run(folder, "--write-baseline", "old.json");
        Samples.write(folder, "a/broken.tf", "");

        assertThat(Cli.findings(folder, "--baseline", "old.json")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"version": 2, "entries": []}   | A later one needs a later failpath
            {"version": 1, "entries": [{}]} | has no valid `file`
            <<<<<<< HEAD                    | not valid JSON
            """)
    void aFaultyOneIsRefusedAndNotOverwritten(String text, String message) {
        Path file = Samples.write(folder, "old.json", text);

        assertThat(Cli.run(folder, "--baseline", "old.json").err()).contains("old.json:1", message);
        assertThat(Cli.run(folder, "--write-baseline", "old.json").status()).isEqualTo(2);
        assertThat(file).hasContent(text);
    }

    @Test
    void anEntryHidesEveryVariantOfItsCommand() {
        Samples.write(
                folder,
                "a/main.tf",
                OLD.replace("useradd", "${var.sudo} useradd") + "variable \"sudo\" { default = \"\" }\n");
        Samples.write(folder, "a/prod.tfvars", "sudo = \"sudo\"\n");

        assertThat(Cli.findings(folder)).isNotEmpty();
        assertThat(Cli.findings(folder, "--baseline", "old.json")).isEmpty();
    }
}
