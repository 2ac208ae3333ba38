package dev.failpath.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StandardInputTest {
    private static final String FAULTY = Samples.localExec("mkdir out");
    private static final String SOUND = Samples.localExec("mkdir -p out");

    @TempDir
    Path folder;

    private Cli run(String text, String... arguments) {
        return Cli.runWithInput(folder, text.getBytes(UTF_8), arguments);
    }

    @Test
    void theTextTakesThePlaceOfTheSavedFile() {
        Samples.write(folder, "app/main.tf", FAULTY);
        Cli saved = Cli.run(folder, "app/main.tf");
        assertThat(run(SOUND, "--stdin-filename", "app/main.tf").status()).isZero();

        Samples.write(folder, "app/main.tf", SOUND);
        assertThat(run(FAULTY, "check", "--stdin-filename", "app/main.tf", "-")).isEqualTo(saved);
    }

    @Test
    void theFileAndItsFolderNeedNotExist() {
        assertThat(run(FAULTY, "--stdin-filename", "new/main.tf", "--format", "concise")
                        .out())
                .startsWith("new/main.tf:3:16: warning[not-idempotent]");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aNewFolderOutsideTheProjectIsAProjectOfItsOwn(@TempDir Path elsewhere) {
        assertThat(run(
                                FAULTY,
                                "--stdin-filename",
                                elsewhere.resolve("new/main.tf").toString())
                        .out())
                .startsWith("warning[not-idempotent]");
    }

    @Test
    void aScriptIsCheckedAsItsModuleRunsIt() {
        Samples.write(folder, "main.tf", Samples.remoteScript());
        Samples.write(folder, "step.sh", "#!/bin/sh\n");

        assertThat(run("#!/bin/sh\nmkdir out\n", "--stdin-filename", "step.sh", "--format", "concise")
                        .out())
                .contains("step.sh:2:1: warning[not-idempotent]");
    }

    @Test
    void fixPrintsTheTextAndWritesNoFile() {
        String other = FAULTY.replace("\"step\"", "\"other\"").replace("out", "logs");
        Path saved = Samples.write(folder, "main.tf", FAULTY);
        Path neighbour = Samples.write(folder, "other.tf", other);

        Cli run =
                run("\uFEFF" + FAULTY.replace("\n", "\r\n"), "--stdin-filename", "main.tf", "--fix", "--unsafe-fixes");

        assertThat(run.out()).isEqualTo("\uFEFF" + SOUND.replace("\n", "\r\n"));
        assertThat(run.err()).contains("applied 1 fix", "--> other.tf:3").doesNotContain("--> main.tf");
        assertThat(saved).hasContent(FAULTY);
        assertThat(neighbour).hasContent(other);
    }

    @Test
    void textThatHasNoFixComesBackAsItWas() {
        assertThat(run(FAULTY, "--stdin-filename", "main.tf", "--fix").out()).isEqualTo(FAULTY);
        assertThat(run("resource \"half", "--stdin-filename", "main.tf", "--fix")
                        .out())
                .isEqualTo("resource \"half");
    }

    @Test
    void diffIsAgainstTheText() {
        assertThat(run(FAULTY, "--stdin-filename", "main.tf", "--diff", "--unsafe-fixes")
                        .out())
                .startsWith("--- a/main.tf")
                .contains("\n+    command = \"mkdir -p out\"\n");
    }

    @Test
    void fixPrintsNothingForBytesThatItWouldDamage() {
        assertThat(Cli.runWithInput(
                        folder,
                        ("# é\n" + FAULTY).getBytes(StandardCharsets.ISO_8859_1),
                        "--stdin-filename=main.tf",
                        "--fix"))
                .isEqualTo(new Cli(
                        2, "", "failpath: standard input is not valid UTF-8, so --fix cannot print it unharmed\n"));
    }
}
