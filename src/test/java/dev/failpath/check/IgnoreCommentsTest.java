package dev.failpath.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How far an ignore comment reaches, and what only looks like one. */
class IgnoreCommentsTest {
    private static final String COMMENT = "# failpath-ignore: masked-failure";

    @TempDir
    Path folder;

    private List<String> findingsIn(String script) {
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec("@")
                        .replace(
                                "\"@\"",
                                "<<-SH\n" + script.replace('~', '\n').replace("IGNORE", COMMENT) + "\necho done\nSH"));
        return Cli.findings(folder);
    }

    @Test
    void aCommentAfterACommandCoversThatCommand() {
        assertThat(findingsIn("./one IGNORE~./two")).containsExactly("masked-failure main.tf:5");
        assertThat(findingsIn("./one~./two IGNORE")).containsExactly("masked-failure main.tf:4");
        assertThat(findingsIn("source a || true # failpath-ignore: bashism~[[ -f a ]]"))
                .contains("bashism main.tf:5");
    }

    @Test
    void aCommentOnTheProvisionerCoversItAll() {
        Samples.write(folder, "step.sh", "./one\n./two\n");
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec("sh step.sh; ./three; echo done")
                        .replace("  provisioner", COMMENT + "\n  provisioner"));

        assertThat(Cli.scriptFindings(folder)).isEmpty();
    }

    @Test
    void aCommentCoversTheScriptThatItsCommandRunsAndNoOther() {
        Samples.write(folder, "a.sh", "./one\necho a\n");
        Samples.write(folder, "b.sh", "./two\necho b\n");
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec("@").replace("\"@\"", "<<-SH\nsh a.sh\nsh b.sh " + COMMENT + "\nSH"));

        assertThat(Cli.scriptFindings(folder)).containsExactly("masked-failure a.sh:1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "./one 'IGNORE'",
                "./one \"see IGNORE\"",
                "./one a\\IGNORE",
                "./one 'first~# failpath-ignore-file: masked-failure~last'",
                "./one <<EOF~# failpath-ignore-file: masked-failure~EOF"
            })
    void quotedTextIsNoComment(String script) {
        assertThat(findingsIn(script)).containsExactly("masked-failure main.tf:4");
    }

    @Test
    void aStringThatIsNoScriptHoldsNoComment() {
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec("./one; echo done")
                        + "variable \"a\" {\n  description = \"# failpath-ignore-file: masked-failure\"\n}\n");

        assertThat(Cli.findings(folder)).containsExactly("masked-failure main.tf:3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bash <<EOF~./one IGNORE~echo~EOF", "sh -c './one IGNORE~echo'"})
    void aCommentInAnyScriptThatRunsCounts(String script) {
        assertThat(findingsIn(script)).isEmpty();
    }
}
