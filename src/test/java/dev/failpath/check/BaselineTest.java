package dev.failpath.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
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
    void versionOneOpensAndIsWhatIsWritten() {
        Path stored = Samples.FIXTURES.resolve("formats/version-1");
        Samples.exec(folder, "cp", "-R", stored.toAbsolutePath().toString(), "copy");

        assertThat(Cli.run(folder.resolve("copy")).out())
                .isEqualTo("Checked 3 provisioners and 1 pipeline in 2 files: no findings. The baseline hides 4.\n");
        Cli.run(folder.resolve("copy"), "--write-baseline", "again.json");
        assertThat(folder.resolve("copy/again.json")).hasSameBinaryContentAs(stored.resolve("baseline.json"));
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
    void aNewLineInAScriptThatChecksNothingIsNoNewFault() {
        Samples.write(folder, "a/main.tf", Samples.localExec("./one; ./two; ./three"));
        Cli.run(folder, "--write-baseline", "old.json");
        Samples.write(folder, "a/main.tf", Samples.localExec("./zero; ./one; ./two; ./three"));

        assertThat(Cli.findings(folder, "--baseline", "old.json")).isEmpty();
    }

    @Test
    void onlyARunThatCoversAnEntryCallsItMendedOrDropsIt() {
        Samples.write(folder, "b/main.tf", Samples.localExec("true"));
        Samples.write(folder, "a/main.tf", Samples.localExec("true"));

        Cli.run(folder, "b", "--write-baseline", "old.json");

        assertThat(Cli.report(folder, "b", "--baseline", "old.json")
                        .at("/summary/mended")
                        .asInt())
                .isZero();
        assertThat(Cli.run(folder, "--baseline", "old.json").out()).contains("1 of its entries is mended and can go");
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
}
