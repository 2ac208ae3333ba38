package dev.failpath.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HookTest {
    private static final String CLEANUP =
            Samples.localExec("licencectl return").replace("command", "when = destroy\ncommand");

    @TempDir
    Path folder;

    @Test
    void withNoFileOnlyTheModulesThatLostOneAreChecked() {
        Samples.write(folder, "shrunk/seat.tf", CLEANUP);
        Samples.write(folder, "shrunk/main.tf", "locals {}");
        Samples.write(folder, "gone é/main.tf", CLEANUP);
        Samples.write(folder, "faulty/main.tf", Samples.localExec("mkdir out"));
        Samples.commit(folder);
        assertThat(Cli.scriptFindings(folder, "--hook")).isEmpty();

        assertThat(Samples.exec(folder, "git", "rm", "-qr", "shrunk/seat.tf", "gone é")
                        .status())
                .isZero();

        assertThat(Cli.scriptFindings(folder, "--hook"))
                .containsExactly("dropped-cleanup gone é/main.tf:1", "dropped-cleanup shrunk/main.tf:1");
    }

    @Test
    void theOrderOfTheFlagAndTheFilesDoesNotMatter() {
        Samples.write(folder, "a/seat.tf", CLEANUP);
        Samples.write(folder, "@b/main.tf", Samples.localExec("mkdir out"));
        Samples.commit(folder);
        Samples.write(folder, "a/seat.tf", "locals {}");

        Cli flagFirst = Cli.run(folder, "--hook", "a/seat.tf", "@b/main.tf");

        assertThat(flagFirst.out()).contains("dropped-cleanup", "not-idempotent");
        assertThat(Cli.run(folder, "a/seat.tf", "@b/main.tf", "--hook")).isEqualTo(flagFirst);
        assertThat(Cli.run(folder, "a/seat.tf", "@b/main.tf"))
                .isEqualTo(Cli.run(folder, "--", "a/seat.tf", "@b/main.tf"))
                .isNotEqualTo(flagFirst);
    }

    @Test
    void theFirstCommitWorks() {
        Samples.write(folder, "main.tf", Samples.localExec("mkdir out"));
        Samples.exec(folder, "git", "init", "-q");

        assertThat(Cli.scriptFindings(folder, "--hook", "main.tf")).containsExactly("not-idempotent main.tf:3");
    }

    @Test
    void preCommitsRevisionIsUsedUnlessSinceIsGiven() {
        Samples.write(folder, "main.tf", CLEANUP);
        Samples.commit(folder);
        Samples.write(folder, "main.tf", "");
        Samples.commit(folder);
        Map<String, String> range = Map.of("PRE_COMMIT_FROM_REF", "HEAD~1");
        Map<String, String> checkout = Map.of("PRE_COMMIT_FROM_REF", "HEAD~1", "PRE_COMMIT_CHECKOUT_TYPE", "1");

        assertThat(Cli.run(folder, range, "--hook", "main.tf").out()).contains("dropped-cleanup");
        assertThat(Cli.run(folder, range, "--hook", "--since=HEAD", "main.tf").status())
                .isZero();
        assertThat(Cli.run(folder, range, "main.tf").status()).isZero();
        assertThat(Cli.run(folder, checkout, "--hook", "main.tf").status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "setup",
                "-x.sh",
                "-h",
                "--fix",
                "--",
                "--hook",
                "@up",
                ".up",
                "rules",
                "up.inc",
                "up.yml",
                "-d/up.md"
            })
    void aScriptIsCheckedWhateverItsName(String name) {
        Samples.write(folder, "main.tf", Samples.localExec("sh ./" + name));
        Samples.write(folder, name, "useradd app\n");
        Samples.commit(folder);

        assertThat(Cli.scriptFindings(folder, "--hook", name)).containsExactly("not-idempotent " + name + ":1");
    }

    @Test
    void aScriptThatAnotherSourcesIsChecked() {
        Samples.write(folder, "main.tf", Samples.localExec("sh up.inc"));
        Samples.write(folder, "up.inc", ". ./lib/users.lib\n");
        Samples.write(folder, "lib/users.lib", "useradd app\n");
        Samples.commit(folder);

        assertThat(Cli.scriptFindings(folder, "--hook", "lib/users.lib"))
                .containsExactly("not-idempotent lib/users.lib:1");
    }

    @Test
    void aDeletedScriptMeansTheModulesThatUsedIt() throws IOException {
        for (String module : List.of("a", "b")) {
            Samples.write(folder, module + "/main.tf", Samples.localExec("mkdir out; sh ./up"));
            Samples.write(folder, module + "/up", "true\n");
        }
        Samples.commit(folder);
        Files.delete(folder.resolve("a/up"));

        assertThat(Cli.scriptFindings(folder, "--hook"))
                .contains("unread-script a/main.tf:3")
                .allMatch(finding -> finding.contains(" a/"));
    }

    @Test
    void unrelatedFilesAreQuietAndHaveNoModuleParsed() throws IOException {
        Samples.write(folder, "main.tf", Samples.localExec("mkdir out"));
        Samples.write(folder, "README.md", "pipeline:\n  identifier: quoted\n  stages: [\n");
        Samples.write(folder, "program", "\0ELF");
        Samples.write(folder, "huge.yaml", "a: b\n".repeat(2 << 20));
        Files.createSymbolicLink(folder.resolve("dangling.yaml"), Path.of("gone"));
        Files.createSymbolicLink(folder.resolve("up"), Path.of(".."));
        Samples.commit(folder);

        assertThat(Cli.run(folder, "--hook", "README.md", "program", "huge.yaml", "dangling.yaml", "up"))
                .isEqualTo(new Cli(0, "No provisioners, scripts or pipelines to check.\n", ""));
        assertThat(Cli.scriptReport(folder, "--hook", "README.md", "program", "huge.yaml")
                        .at("/summary/files")
                        .asInt())
                .isZero();
    }
}
