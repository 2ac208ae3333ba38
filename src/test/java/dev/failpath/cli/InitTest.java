package dev.failpath.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeModule() {
        Samples.write(folder, "app/main.tf", Samples.localExec("mkdir out"));
    }

    @Test
    void theNextRunIsGreenUntilThereIsANewFinding() {
        Samples.commit(folder);
        Cli init = Cli.run(folder.resolve("app"), "init");

        assertThat(init.status()).isZero();
        assertThat(init.out())
                .contains("Wrote ../.failpath.yaml", "- id: failpath", "uses: OWNER/failpath@v" + Commands.version());
        assertThat(Cli.findings(folder)).isEmpty();

        Samples.write(folder, "web/main.tf", Samples.localExec("mkdir out"));
        assertThat(Cli.run(folder, "init").out()).startsWith("Kept .failpath-baseline.json");
        assertThat(Cli.findings(folder)).containsExactly("not-idempotent web/main.tf:3");
    }

    @Test
    void theCommentedExamplesWork() {
        Cli.run(folder, "init");
        Samples.write(
                folder,
                ".failpath.yaml",
                Samples.read(folder.resolve(".failpath.yaml")).replaceAll("(?m)^# (?=rules:|  |exclude:)", ""));
        Samples.write(folder, "web/main.tf", Samples.localExec("./one; ./two"));
        Samples.write(folder, "vendor/main.tf", Samples.localExec("./one; ./two"));

        assertThat(Cli.report(folder).findValuesAsText("severity")).containsExactly("error");
    }

    @Test
    void aConfigurationIsKeptAndHonoured() {
        Path own = Samples.write(folder, ".failpath.yml", "exclude: [app]\n");

        assertThat(Cli.run(folder, "init").out())
                .contains("which is empty", "Kept .failpath.yml. To use the baseline, add this line");
        assertThat(own).hasContent("exclude: [app]\n");
        assertThat(folder.resolve(".failpath.yaml")).doesNotExist();
    }

    @Test
    void theBaselineGoesWhereTheConfigurationSays() {
        Samples.write(folder, ".failpath.yaml", "baseline: ci/accepted.json\n");

        assertThat(Cli.run(folder, "init").out()).contains("Wrote ci/accepted.json");
        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void aDamagedBaselineIsKeptAndNoConfigurationNamesIt() {
        Path baseline = Samples.write(folder, ".failpath-baseline.json", "notes");

        assertThat(Cli.run(folder, "init").status()).isEqualTo(2);
        assertThat(baseline).hasContent("notes");
        assertThat(folder.resolve(".failpath.yaml")).doesNotExist();
    }

    @Test
    void aProjectOnGitlabGetsItsJob() {
        Samples.write(folder, ".gitlab-ci.yml", "");

        assertThat(Cli.run(folder, "init").out()).contains("--report gitlab=").doesNotContain("GitHub Actions");
    }

    @Test
    void aFolderNamedInitMakesTheBareCommandAmbiguous() {
        Samples.write(folder, "init/main.tf", Samples.localExec("mkdir out"));

        Cli bare = Cli.run(folder, "init");

        assertThat(bare.status()).isEqualTo(2);
        assertThat(bare.err()).contains("`failpath init .`", "`failpath check init`");
        assertThat(Samples.list(folder)).allMatch(Files::isDirectory);
        assertThat(Cli.run(folder, "init", ".").status()).isZero();
    }

    @Test
    void aSyntaxErrorThatTheBaselineHidesIsNamed() {
        Samples.write(folder, "broken/main.tf", Samples.localExec("true") + "resource \"x\" {\n");

        assertThat(Cli.run(folder, "init").err()).contains("broken/main.tf:", "is not checked");
    }
}
