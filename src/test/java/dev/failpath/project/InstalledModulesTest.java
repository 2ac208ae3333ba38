package dev.failpath.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InstalledModulesTest {
    private static final String SOURCE = "acme/net/aws";
    private static final String INSTALLED = ".terraform/modules/net/main.tf";
    private static final String ON_CALL = "not-idempotent main.tf:1";
    private static final String STEP =
            Samples.localExec("${var.step}") + "variable \"step\" { default = \"mkdir out\" }\n";

    @TempDir
    Path folder;

    @BeforeEach
    void aRootWithOneInstalledModule() {
        Samples.write(folder, "main.tf", call("net", SOURCE, ""));
        Samples.write(folder, INSTALLED, STEP);
        manifest(".terraform", entry("net", "registry.terraform.io/" + SOURCE, ".terraform/modules/net"));
    }

    @Test
    void aFindingIsANoteOnTheCallWithNoFix() {
        JsonNode report = Cli.report(folder);
        JsonNode finding = report.at("/findings/0");

        assertThat(Cli.findings(folder)).containsExactly(ON_CALL);
        assertThat(finding.get("severity").asText()).isEqualTo("note");
        assertThat(finding.get("consequence").asText()).isEqualTo("stuck");
        assertThat(finding.has("fix")).isFalse();
        assertThat(finding.get("path").findValuesAsText("file"))
                .startsWith("main.tf")
                .endsWith(INSTALLED);
        assertThat(report.at("/summary/unreadModules").asInt()).isZero();
        assertThat(Cli.run(folder, "--fix", "--unsafe-fixes").status()).isZero();
        assertThat(Samples.read(folder.resolve(INSTALLED))).isEqualTo(STEP);
    }

    @Test
    void eachCallGetsOneNoteForARuleByItsOwnArguments() {
        Samples.write(
                folder,
                ".terraform/modules/net/more.tf",
                Samples.localExec("${var.step}2").replace("\"step\"", "\"more\""));
        Samples.write(folder, "quiet.tf", call("quiet", SOURCE, "step = \"echo \""));
        manifest(
                ".terraform",
                entry("net", SOURCE, ".terraform/modules/net"),
                entry("quiet", SOURCE, ".terraform/modules/net"));

        assertThat(Cli.findings(folder)).containsExactly(ON_CALL);
        assertThat(Cli.report(folder).at("/findings/0/related").findValuesAsText("file"))
                .singleElement()
                .asString()
                .startsWith(".terraform/");
    }

    @Test
    void aLevelNeverRaisesTheNoteButOffHidesIt() {
        Samples.write(folder, ".failpath.yaml", "rules: {not-idempotent: error}");
        assertThat(Cli.run(folder).status()).isZero();
        assertThat(Cli.run(folder, "--fail-on", "note").status()).isOne();

        Samples.write(folder, ".failpath.yaml", "overrides: [{paths: [main.tf], rules: {not-idempotent: off}}]");
        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void aCommentOnTheCallHidesTheNoteAndIsUnusedOnlyIfTheModuleWasRead() {
        Samples.write(
                folder,
                "main.tf",
                "# failpath-ignore: not-idempotent\n" + call("net", SOURCE, "") + Samples.localExec("true"));
        assertThat(Cli.findings(folder)).isEmpty();

        Samples.write(folder, INSTALLED, Samples.localExec("true"));
        assertThat(Cli.findings(folder)).containsExactly("unused-suppression main.tf:1");

        manifest(".terraform");
        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void theAuthorsCommentsCountAndAreNeverUnused() {
        Samples.write(folder, INSTALLED, "# failpath-ignore: not-idempotent, no-such-rule\n" + STEP);

        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void aBaselineEntryOutlivesAnUpgradeAndARunWithoutInit() {
        Cli.run(folder, "--write-baseline", "old.json");
        Samples.write(folder, INSTALLED, "\n" + Samples.localExec("mkdir other"));
        assertThat(Cli.findings(folder, "--baseline", "old.json")).isEmpty();

        manifest(".terraform");
        assertThat(Cli.report(folder, "--baseline", "old.json")
                        .at("/summary/mended")
                        .asInt())
                .isZero();

        Samples.write(folder, "main.tf", "");
        assertThat(Cli.report(folder, "--baseline", "old.json")
                        .at("/summary/mended")
                        .asInt())
                .isOne();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            acme/net/aws//sub                     | registry.opentofu.org/acme/net/aws//sub              | true
            Corp.example/acme/net/aws             | corp.example/acme/net/aws                            | true
            github.com/acme/net                   | git::https://github.com/acme/net.git                 | true
            github.com/acme/net.git//a/?ref=v1    | git::https://github.com/acme/net.git//a?ref=v1       | true
            github.com/acme/net/a/b               | git::https://github.com/acme/net.git//a/b            | true
            git@host:acme/n.git?ref=a/b&depth=1   | git::ssh://git@host/acme/n.git?depth=1&ref=a%2Fb     | true
            b.s3-eu-west-1.amazonaws.com/n.zip    | s3::https://s3-eu-west-1.amazonaws.com/b/n.zip       | true
            /srv/net                              | file:///srv/net                                      | true
            corp.example/acme/net/aws             | registry.terraform.io/acme/net/aws                   | false
            acme/net/aws//sub                     | registry.terraform.io/acme/net/aws                   | false
            git::https://host/n.git?ref=v2        | git::https://host/n.git?ref=v1                       | false
            git::ssh://host/n.git                 | git::https://host/n.git                              | false
            """)
    void anEntryCountsOnlyForTheSameSource(String written, String recorded, boolean isRead) {
        Samples.write(folder, "main.tf", call("net", written, ""));
        manifest(".terraform", entry("net", recorded, ".terraform/modules/net"));

        assertRead(isRead);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.4.2            | 1.4.2      | true
            = v1.4           | 1.4.0      | true
            ~> 1.2           | 1.4.2      | true
            ~> 1             | 2.0.0      | true
            >= 1.2, < 1.10   | 1.9.0      | true
            2.0.0-rc1        | 2.0.0-rc1  | true
            ~> 1.2.0         | 1.4.2      | false
            ~> 1.2           | 2.0.0      | false
            > 1, != 1.4.2    | 1.4.2      | false
            >= 1.0           | 2.0.0-rc1  | false
            >= 1.0           | ''         | false
            newest           | 1.4.2      | false
            """)
    void anEntryCountsOnlyInsideTheConstraint(String constraint, String version, boolean isRead) {
        Samples.write(folder, "main.tf", call("net", SOURCE, "version = \"" + constraint + "\""));
        manifest(
                ".terraform",
                entry("net", SOURCE, ".terraform/modules/net").replace("}", ",\"Version\":\"" + version + "\"}"));

        assertRead(isRead);
    }

    @ParameterizedTest
    @CsvSource({"other, .terraform/modules/net", "net, .terraform/modules/gone", "net, .terraform/modules", "net, ''"})
    void anEntryNeedsItsKeyAndItsFolder(String key, String dir) {
        manifest(".terraform", entry(key, SOURCE, dir));

        assertRead(false);
    }

    @Test
    void nothingOutsideTheProjectIsRead() throws IOException {
        Path project = folder.resolve("project");
        Samples.write(project, "main.tf", call("net", SOURCE, ""));
        Files.createSymbolicLink(project.resolve("link"), folder.resolve(".terraform/modules/net"));

        for (String dir : List.of("../.terraform/modules/net", folder + "/.terraform/modules/net", "link")) {
            manifest("project/.terraform", entry("net", SOURCE, dir));
            assertThat(Cli.run(project).out()).as(dir).contains("No provisioners", "1 called module was not read");
        }
        assertThat(Cli.run(project, Map.of("TF_DATA_DIR", "../.terraform")).out())
                .contains("1 called module was not read");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theDataFolderReplacesDotTerraformAndIsNotTheUsersCode(boolean isAbsolute) {
        String data = isAbsolute ? folder.resolve("data").toString() : "data";
        Samples.write(folder, "data/modules/net/main.tf", Samples.localExec("curl -fsSO https://example.com/a"));
        manifest("data", entry("net", SOURCE, data + "/modules/net"));

        assertThat(Cli.run(folder, Map.of("TF_DATA_DIR", data), "--format=json")
                        .json()
                        .get("findings")
                        .valueStream()
                        .map(Cli::brief))
                .containsExactly("missing-retry main.tf:1");
    }

    @Test
    void aLocalModuleIsResolvedThroughEachRoot() {
        Samples.write(folder, "main.tf", "");
        Samples.write(folder, "app/main.tf", call("net", SOURCE, ""));
        for (String root : List.of("a", "b")) {
            Samples.write(folder, root + "/main.tf", call(root, "../app", ""));
            manifest(root + "/.terraform", entry(root + ".net", SOURCE, ".terraform/modules/" + root + ".net"));
        }
        Samples.write(folder, "a/.terraform/modules/a.net/main.tf", STEP);
        Samples.write(
                folder, "b/.terraform/modules/b.net/main.tf", Samples.localExec("curl -fsSO https://example.com/a"));
        Samples.commit(folder);

        for (String path : List.of(".", "app", "app/main.tf")) {
            assertThat(Cli.findings(folder, path))
                    .as(path)
                    .containsExactly("missing-retry app/main.tf:1", "not-idempotent app/main.tf:1");
        }
    }

    @Test
    void theCallsOfAnInstalledModuleAreFollowedOrCounted() {
        Samples.write(
                folder,
                INSTALLED,
                call("sub", "./sub", "") + call("gone", "acme/gone/aws", "") + call("self", "./", ""));
        Samples.write(folder, ".terraform/modules/net/sub/main.tf", call("deep", "acme/deep/aws", ""));
        Samples.write(folder, ".terraform/modules/net.sub.deep/main.tf", STEP);
        manifest(
                ".terraform",
                entry("net", SOURCE, ".terraform/modules/net"),
                entry("net.sub.deep", "acme/deep/aws", ".terraform/modules/net.sub.deep"));

        assertThat(Cli.findings(folder)).containsExactly(ON_CALL);
        assertThat(Cli.report(folder).at("/summary/unreadModules").asInt()).isEqualTo(2);
    }

    @Test
    void theRootsEnvironmentsReachTheModule() {
        Samples.write(
                folder, "main.tf", call("net", SOURCE, "step = var.step") + "variable \"step\" { default = \"true\" }");
        Samples.write(folder, "env/prod.tfvars", "step = \"mkdir out\"");
        Samples.write(folder, "env/dev.tfvars", "step = \"echo\"");

        assertThat(Cli.report(folder).findValuesAsText("name")).containsExactly("env/prod.tfvars");
        assertThat(Cli.findings(folder, "env/prod.tfvars")).containsExactly(ON_CALL);
        assertThat(Cli.findings(folder, "env/dev.tfvars")).isEmpty();
    }

    @Test
    void anInstalledScriptThatTheUserRunsIsFoundThroughAnOutput() {
        Samples.write(folder, INSTALLED, "output \"script\" { value = \"${path.module}/up.sh\" }");
        Samples.write(folder, ".terraform/modules/net/up.sh", "mkdir out\n");
        Samples.write(folder, "own.tf", Samples.localExec("sh ${module.net.script}"));

        assertThat(Cli.scriptFindings(folder)).containsExactly(ON_CALL);
    }

    @Test
    void theGraphGoesThroughTheModule() {
        Samples.write(
                folder,
                "main.tf",
                call("net", SOURCE, "id = terraform_data.step.id")
                        + Samples.localExec("kubectl delete ns app").replace("command", "when = destroy\ncommand"));
        Samples.write(folder, INSTALLED, """
                variable "id" {}
                resource "terraform_data" "user" {
                  input = var.id
                  lifecycle {
                    create_before_destroy = true
                  }
                }
                """);

        assertThat(Cli.run(folder).out()).contains("warning[skipped-cleanup]", "module.net.terraform_data.user");
    }

    @Test
    void aSimulationFailsAStepInTheModule() {
        Cli run = Cli.run(folder, "simulate", "--fail", "module.net.terraform_data.step:1");

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out())
                .contains("module.net.terraform_data.step", "tainted")
                .doesNotContain("counts as one object");
    }

    @Test
    void aSyntaxErrorInTheModuleIsANoteToo() {
        Samples.write(folder, INSTALLED, STEP + "{");

        assertThat(Cli.findings(folder)).containsExactly("syntax-error main.tf:1");
        assertThat(Cli.run(folder).status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "[]", "{\"Modules\": 1}"})
    void aFaultyManifestIsNamedAndCountsAsNone(String text) {
        Samples.write(folder, ".terraform/modules/modules.json", text);
        Cli run = Cli.run(folder);

        assertThat(run.status()).isZero();
        assertThat(run.err()).contains("modules.json is no valid manifest");
        assertThat(run.out()).contains("1 called module was not read");
    }

    @Test
    void whatTheEngineInstallsIsRead(@TempDir Path upstream) {
        String engine = Samples.engine().orElse(null);
        assumeTrue(engine != null, "neither terraform nor tofu is on the PATH");
        Samples.write(upstream, "outer/main.tf", call("inner", "../inner", ""));
        Samples.write(upstream, "inner/main.tf", Samples.localExec("sh ${path.module}/up.sh"));
        Samples.write(upstream, "inner/up.sh", "mkdir out\n");
        Samples.commit(upstream);
        String source = "git::file://" + upstream + "//outer/";
        Path project = folder.resolve("project");
        Samples.write(project, "main.tf", call("app", "./app/", ""));
        Samples.write(project, "app/main.tf", call("net", source, ""));

        for (String data : List.of(".terraform", "data")) {
            Samples.Finished init = Samples.exec(
                    project, "env", "CHECKPOINT_DISABLE=1", "TF_DATA_DIR=" + data, engine, "init", "-input=false");
            assertThat(init.status()).as(init.output()).isZero();
            assertThat(Cli.run(project, Map.of("TF_DATA_DIR", data), "--verbose")
                            .out())
                    .contains("note[not-idempotent]", "--> app/main.tf:1", data + "/modules/app.net/inner/up.sh:1")
                    .doesNotContain("not read", "warning");
        }
        Samples.write(project, "app/main.tf", call("net", source + "?ref=other", ""));
        assertThat(Cli.run(project, "main.tf").out()).contains("1 called module was not read");
    }

    private void assertRead(boolean isRead) {
        JsonNode report = Cli.report(folder);
        assertThat(report.get("findings")).hasSize(isRead ? 1 : 0);
        assertThat(report.at("/summary/unreadModules").asInt()).isEqualTo(isRead ? 0 : 1);
    }

    private void manifest(String dataFolder, String... entries) {
        Samples.write(
                folder, dataFolder + "/modules/modules.json", "{\"Modules\":[" + String.join(",", entries) + "]}");
    }

    private static String entry(String key, String source, String dir) {
        return "{\"Key\":\"%s\",\"Source\":\"%s\",\"Dir\":\"%s\"}".formatted(key, source, dir);
    }

    private static String call(String name, String source, String arguments) {
        return "module \"%s\" {\n  source = \"%s\"\n  %s\n}\n".formatted(name, source, arguments);
    }
}
