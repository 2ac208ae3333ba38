package dev.failpath.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewOnlyTest {
    private static final String OLD = Samples.localExec("mkdir out");
    private static final String NEW = Samples.localExec("mkdir other").replace("\"step\"", "\"next\"");

    @TempDir
    Path folder;

    private List<String> newFindings(String... paths) {
        return Cli.findings(
                folder,
                Stream.concat(Stream.of("--since=HEAD", "--new-only"), Stream.of(paths))
                        .toArray(String[]::new));
    }

    private void shell(String script) {
        Samples.Finished run = Samples.exec(folder, "sh", "-ec", script);
        assertThat(run.status()).as(run.output()).isZero();
    }

    @Test
    void anOldFindingStaysHiddenWhenItsLinesMove() {
        Samples.write(folder, "main.tf", OLD);
        Samples.commit(folder);
        Samples.write(folder, "main.tf", "\n\n" + OLD.replace("  ", "\t").replace("\n", "\r\n"));
        assertThat(Cli.run(folder, "--since", "HEAD", "--new-only"))
                .isEqualTo(new Cli(0, "Checked 1 provisioner in 1 file: no new findings. --new-only hides 1.\n", ""));

        Samples.write(folder, "main.tf", NEW + OLD);
        assertThat(newFindings()).containsExactly("not-idempotent main.tf:3");
        assertThat(Cli.report(folder, "--since=HEAD", "--new-only")
                        .at("/summary/inRevision")
                        .asInt())
                .isOne();
    }

    @ParameterizedTest
    @CsvSource({
        "git mv app/main.tf app/step.tf, .",
        "mv app web, .",
        "git mv app web, web",
        "mv app web, web/main.tf",
        "cat app/main.tf >> app/other.tf; : > app/main.tf, app"
    })
    void anOldFindingStaysHiddenInAnotherFile(String move, String path) {
        Samples.write(folder, "app/main.tf", OLD);
        Samples.write(folder, "app/other.tf", "");
        Samples.commit(folder);
        shell(move);

        assertThat(Cli.findings(folder, path)).hasSize(1);
        assertThat(newFindings(path)).isEmpty();
    }

    @Test
    void aRenamedScriptKeepsItsOldFindings() {
        Samples.write(folder, "main.tf", Samples.remoteScript());
        Samples.write(folder, "step.sh", "#!/bin/sh\nmkdir out\n");
        Samples.commit(folder);
        shell("mv step.sh setup.sh");
        Samples.write(folder, "main.tf", Samples.remoteScript().replace("step.sh", "setup.sh"));

        assertThat(Cli.scriptFindings(folder)).containsExactly("not-idempotent setup.sh:2");
        assertThat(newFindings("--disable=missing-trigger", "setup.sh")).isEmpty();
    }

    @Test
    void aBrokenLinkStaysOldInARenamedFolder() {
        shell("mkdir app; ln -s ../gone.tf app/main.tf");
        Samples.commit(folder);
        shell("mv app web");

        assertThat(Cli.findings(folder)).containsExactly("unread-file web/main.tf:1");
        assertThat(newFindings()).isEmpty();
    }

    @Test
    void aCopyOfAModuleIsNewWhetherTrackedOrNot() {
        Samples.write(folder, "app/main.tf", OLD);
        Samples.commit(folder);
        shell("cp -r app tracked; git add tracked; cp -r app untracked");

        assertThat(newFindings())
                .containsExactly("not-idempotent tracked/main.tf:3", "not-idempotent untracked/main.tf:3");
    }

    @ParameterizedTest
    @CsvSource({"terraform.tfvars, .", "values/common.tfvars, --var-file=values/common.tfvars"})
    void aChangedValueMakesAFindingInAnUnchangedFile(String file, String argument) {
        Samples.write(folder, "main.tf", Samples.localExec("mkdir ${var.flags} out") + "variable \"flags\" {}\n");
        Samples.write(folder, file, "flags = \"-p\"\n");
        Samples.commit(folder);
        Samples.write(folder, file, "flags = \"-v\"\n");

        assertThat(newFindings(argument)).containsExactly("not-idempotent main.tf:3");
    }

    @Test
    void aNewEnvironmentDoesNotMakeItsModulesOldFindingsNew() {
        Samples.write(folder, "main.tf", OLD + "variable \"size\" {}\n");
        Samples.commit(folder);
        Samples.write(folder, "env/prod.tfvars", "size = 3\n");

        assertThat(Cli.findings(folder, "env/prod.tfvars")).hasSize(1);
        assertThat(newFindings("env/prod.tfvars")).isEmpty();
    }

    @Test
    void aNoteThatTheChangeMakesAWarningIsNew() {
        Samples.write(folder, "main.tf", Samples.remoteScript());
        Samples.write(folder, "step.sh", "#!/bin/sh\n./one\n");
        Samples.commit(folder);
        assertThat(Cli.findings(folder)).containsExactly("missing-trigger main.tf:6");
        assertThat(newFindings()).isEmpty();

        Samples.write(folder, "step.sh", "#!/bin/sh\n./two\n");
        assertThat(newFindings()).containsExactly("missing-trigger main.tf:6");
    }

    @Test
    void aLostExecuteBitIsNew() {
        Samples.write(folder, "main.tf", Samples.localExec("./step.sh"));
        Samples.writeProgram(folder, "step.sh", "true");
        Samples.commit(folder);
        shell("chmod -x step.sh; git add step.sh");

        assertThat(newFindings("--disable=missing-trigger")).isNotEmpty().isEqualTo(Cli.scriptFindings(folder));
    }

    @Test
    void theBaselineAndTheRevisionDoNotEachHideACopy() {
        Samples.write(folder, "main.tf", Samples.localExec("./one; ./two"));
        Cli.run(folder, "--write-baseline", "old.json");
        Samples.commit(folder);
        Samples.write(folder, "main.tf", Samples.localExec("./one; ./one; ./two"));

        assertThat(newFindings("--baseline=old.json", "--disable=missing-trigger"))
                .containsExactly("masked-failure main.tf:3");
    }

    @Test
    void onlyNewFindingsAreFixed() {
        Samples.write(folder, "main.tf", OLD);
        Samples.commit(folder);
        Samples.write(folder, "main.tf", OLD + NEW);

        assertThat(Cli.run(folder, "--hook", "--new-only", "--fix", "--unsafe-fixes", "main.tf")
                        .status())
                .isZero();
        assertThat(folder.resolve("main.tf")).hasContent(OLD + NEW.replace("mkdir", "mkdir -p"));
    }

    @Test
    void withNoCommitEverythingIsNew() {
        Samples.write(folder, "main.tf", OLD);
        shell("git init -q");

        assertThat(newFindings()).containsExactly("not-idempotent main.tf:3");
    }

    @Test
    void aShallowCloneMustFetchTheRevisionFirst() {
        Path origin = folder.resolve("origin");
        Samples.write(origin, "main.tf", OLD);
        Samples.commit(origin);
        shell("git -C origin branch base");
        Samples.write(origin, "main.tf", OLD + NEW);
        Samples.commit(origin);
        shell("git clone -q --depth 1 \"file://$PWD/origin\" clone");
        Path clone = folder.resolve("clone");
        assertThat(Cli.run(clone, "--since", "base", "--new-only"))
                .isEqualTo(new Cli(
                        2, "", "failpath: --since: git knows no revision base; in a shallow clone, fetch it first\n"));

        shell("git -C clone fetch -q --depth 1 origin base:base");
        assertThat(Cli.findings(clone, "--since", "base", "--new-only")).containsExactly("not-idempotent main.tf:8");
    }

    @Test
    void anotherScriptWithOneOfTheSameLinesIsNew() {
        Samples.write(folder, "main.tf", Samples.remoteScript());
        Samples.write(folder, "step.sh", "#!/bin/sh\nmkdir out\necho a\necho b\n");
        Samples.commit(folder);
        shell("rm step.sh");
        Samples.write(folder, "db.sh", "#!/bin/sh\nmkdir out\necho c\necho d\n");
        Samples.write(folder, "main.tf", Samples.remoteScript().replace("step.sh", "db.sh"));

        assertThat(newFindings()).contains("masked-failure db.sh:2");
    }

    @ParameterizedTest
    @CsvSource({"git config core.autocrlf true, 0", "echo '*.sh eol=crlf' > .git/info/attributes, 0", "true, 1"})
    void lineEndsAreOldOnlyIfTheCheckoutMakesThem(String setting, int count) {
        Samples.write(folder, "main.tf", Samples.remoteScript());
        Samples.write(folder, "step.sh", "#!/bin/sh\ntrue\n");
        Samples.commit(folder);
        shell("mkdir -p .git/info; " + setting);
        Samples.write(folder, "step.sh", "#!/bin/sh\r\ntrue\r\n# more\r\n");

        assertThat(newFindings())
                .filteredOn(finding -> finding.startsWith("crlf-script"))
                .hasSize(count);
    }

    @Test
    void aSubmoduleIsComparedWithTheCommitThatTheRevisionRecords() {
        Samples.write(folder, "main.tf", "");
        Samples.commit(folder);
        Samples.write(folder, "vendor/main.tf", OLD);
        Samples.commit(folder.resolve("vendor"));
        assertThat(newFindings()).containsExactly("not-idempotent vendor/main.tf:3");

        Samples.commit(folder);
        assertThat(newFindings()).isEmpty();

        Samples.write(folder, "vendor/main.tf", NEW + OLD);
        Samples.commit(folder.resolve("vendor"));
        assertThat(newFindings()).containsExactly("not-idempotent vendor/main.tf:3");
        assertThat(Cli.findings(folder)).hasSize(2);
    }
}
