package dev.failpath.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests what {@code simulate} prints, and its exit status. */
class SimulationReportsTest {
    private static final Path PIPELINES = Samples.FIXTURES.resolve("pipelines");
    private static final Path ROLLOUT = Samples.FIXTURES.resolve("rollout");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            infra --fail-on silent,hangs                                | 1 | found 2 silent
            infra --fail-on hangs --fail-on stuck                       | 1 | found 1 stuck
            infra --fail-on stuck --limit 1                             | 1 | found 1 stuck
            infra --fail-on hangs,stranded                              | 0 | ''
            infra --fail-on stuck --fail terraform_data.agent:1         | 0 | ''
            whole.yaml --fail-on hangs,stranded --limit 1 --format html | 1 | found 1 stranded
            whole.yaml --fail-on silent                                 | 0 | ''
            whole.yaml --fail-on hangs                                  | 0 | can never match here
            """)
    void aVerdictOfFailOnGivesStatusOne(String arguments, int status, String message) {
        Cli run = simulate(PIPELINES, arguments);

        assertThat(run.status()).isEqualTo(status);
        assertThat(run.err()).contains(message).hasLineCount(message.isEmpty() ? 0 : 1);
        assertThat(run.out()).isNotEmpty();
    }

    @Test
    void aLimitKeepsTheWorst() {
        JsonNode whole = simulate(PIPELINES, "infra --format=json").json();
        JsonNode limited = simulate(PIPELINES, "infra --format=json --limit 2").json();

        assertThat(limited.get("scenarios")).containsExactly(whole.at("/scenarios/0"), whole.at("/scenarios/1"));
        assertThat(limited.get("omitted").asInt())
                .isEqualTo(whole.get("scenarios").size() - 2);
        assertThat(simulate(PIPELINES, "infra --format=json --limit 99").json()).isEqualTo(whole);
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "json", "markdown", "mermaid", "html"})
    void everyFormatSaysWhatALimitLeavesOut(String format) {
        assertThat(simulate(PIPELINES, "whole.yaml --limit 1 --format " + format)
                        .out())
                .contains("keeps the worst 1 of 2 failures, and has left out 1");
    }

    @Test
    void aCleanupIsLabelledAndSkippedObjectsAreListed() {
        Samples.write(folder, "main.tf", """
                resource "terraform_data" "net" {}
                resource "terraform_data" "node" {
                  triggers_replace = terraform_data.net.id
                  provisioner "local-exec" { command = "./join" }
                  provisioner "local-exec" {
                    when    = destroy
                    command = "./leave"
                  }
                }
                resource "terraform_data" "app" { triggers_replace = terraform_data.node.id }
                resource "terraform_data" "dns" { input = terraform_data.node.id }
                """);

        JsonNode replacing = simulate(
                        folder, "--format=json --fail terraform_data.node:1 --replace terraform_data.node")
                .json()
                .at("/scenarios/0");

        assertThat(simulate(folder, "").out())
                .contains("terraform_data.node:2 (destroy)")
                .doesNotContain("node:1 (destroy)");
        assertThat(simulate(folder, "--format=json --fail terraform_data.node:2")
                        .json()
                        .at("/scenarios/0/cleanup")
                        .asBoolean())
                .isTrue();
        assertThat(replacing.at("/runs/0/skipped")).hasToString("[\"terraform_data.dns\"]");
        assertThat(replacing.at("/runs/0/notRecreated")).hasToString("[\"terraform_data.app\"]");
        assertThat(simulate(folder, "--format=markdown --destroy").out())
                .contains("terraform destroy", "- 1 step: `terraform_data.node:2` (destroy)");
    }

    @Test
    void aRerunThatKeepsOldFilesIsWordedAsTheRerun() {
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec("set -e; wget https://example.com/main/crds.yaml; kubectl apply -f crds.yaml"));

        assertThat(simulate(folder, "--fail terraform_data.step:end").out())
                .contains(
                        "silent: the next apply reports success, but keeps the old files",
                        "remove `./crds.yaml` (main.tf:3), then apply")
                .doesNotContain("the work is not done");
    }

    @Test
    void aWayOutNamesEachObstacleAndItsMachine() {
        Samples.write(folder, "main.tf", """
                resource "terraform_data" "step" {
                  connection { host = "192.0.2.1" }
                  provisioner "remote-exec" {
                    inline = ["set -e", "useradd app", "cd /opt", "mkdir app", "ssh db1 mkdir /srv/app"]
                  }
                }
                """);

        assertThat(simulate(folder, "--fail terraform_data.step:end --engine opentofu")
                        .out())
                .contains("""
                           tofu apply
                              on the host `192.0.2.1`, remove the user `app` (main.tf:4), remove `app` in `/opt` (main.tf:4), \
                        and on `db1`, remove `/srv/app` (main.tf:4), then apply""");
    }

    @Test
    void aWayOutNamesAVariableButNotItsValue() {
        Samples.write(folder, "main.tf", "variable \"pin\" {}\n" + Samples.localExec("docker push app"));

        assertThat(simulate(folder, "--fail terraform_data.step --times always --var pin=4711")
                        .out())
                .contains("add -var for `pin`")
                .doesNotContain("4711");
    }

    @Test
    void anInstalledModuleIsNoRootBelow() {
        Samples.write(folder, "infra/main.tf", "module \"net\" { source = \"git::https://example.com/net.git\" }");
        Samples.write(folder, "infra/.terraform/modules/net/main.tf", Samples.localExec("./push"));
        Samples.write(folder, "infra/.terraform/modules/modules.json", """
                {"Modules": [{"Key": "net", "Source": "git::https://example.com/net.git", "Dir": ".terraform/modules/net"}]}
                """);

        assertThat(simulate(folder, "").err()).endsWith("below it: infra\n");
    }

    @Test
    void aFolderThatIsNoRootNamesTheRootsBelowIt() {
        Samples.write(folder, "modules/app/main.tf", Samples.localExec("./push"));
        Samples.write(folder, "envs/prod/main.tf", "module \"app\" { source = \"../../modules/app\" }");
        Samples.write(folder, "envs/test/main.tf", Samples.localExec("./push"));
        Samples.write(folder, "ci/release.yaml", Samples.read(PIPELINES.resolve("whole.yaml")));
        Samples.commit(folder);

        assertThat(simulate(folder, "").status()).isEqualTo(2);
        assertThat(simulate(folder, "").err())
                .endsWith("below it: envs/prod, envs/test; pipelines below it: ci/release.yaml\n");
        assertThat(simulate(folder, "modules").err()).endsWith("that call a module below it: envs/prod\n");

        Samples.write(folder, "versions.tf", "terraform {}");
        assertThat(simulate(folder, "").err()).contains("makes no resource", "envs/prod, envs/test");
    }

    @Test
    void aCommentStaysSmall() {
        Samples.write(
                folder,
                "main.tf",
                IntStream.range(0, 400)
                        .mapToObj(i -> Samples.localExec("set -e; mkdir work" + i + "; docker push app")
                                .replace(
                                        "\"step\" {",
                                        "\"r" + i + "\" {\n"
                                                + (i == 0 ? "" : "input = terraform_data.r" + (i - 1) / 2 + ".id")))
                        .collect(Collectors.joining()));

        String comment = simulate(folder, "--format=markdown").out();

        assertThat(comment)
                .hasSizeLessThan(4000)
                .contains("400 stuck", "400 steps", "795 more failures", "and 390 more resources");
        assertThat(comment.lines().count()).isLessThan(50);
    }

    @Test
    void aCommentDrawsOnlyWhatTheFailuresTouch() {
        String comment = simulate(ROLLOUT, "--format=markdown").out();

        assertThat(comment.substring(comment.indexOf("```mermaid")))
                .contains("data.agent", "data.dns")
                .doesNotContain("bucket");
    }

    @Test
    void theDocsShowRealOutput() {
        String text = simulate(ROLLOUT, "--fail main.tf:6").out();

        assertThat(Samples.read(Path.of("docs/simulate.md")))
                .contains(simulate(ROLLOUT, "--format=markdown").out(), text.substring(text.indexOf("Ways out:")));
    }

    @Test
    void aPipelineHasACommentToo() {
        assertThat(simulate(PIPELINES, "whole.yaml --format=markdown").out())
                .contains(
                        "- 2 steps: `deploy.apply`, `deploy.smoke_test`",
                        "1. **destroys** `deploy.smoke_test`",
                        "n0 --> n1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "@team #12 GH-1 :tada: www.example.com",
                "<img src=x> </details> &amp; *a* _b_ $c$ ~~d~~",
                "` [a](https://example.com) `` ![b](c)",
                "\\n```\\n# title \\\\` | a",
                "a\\\"] @team [\\\"b"
            })
    void theUsersTextStaysInCodeSpans(String text) {
        String file = "(@team) [a]`b`.tf";
        Samples.write(
                folder,
                file,
                Samples.localExec("set -e; mkdir '@team<b>'; ./www.example.com")
                        .replace("{\n  prov", "{\n for_each = toset([\"" + text + "\"])\n prov"));

        for (String[] arguments : List.of(
                new String[] {"simulate", "--format=markdown"},
                new String[] {"simulate", "--format=markdown", "--fail", file + ":3", "--times=always"})) {
            String comment = Cli.run(folder, arguments).out();
            String prose = comment.replaceAll("(?ms)^```mermaid$.*?^```$", "")
                    .replaceAll("(?<!`)(`+)(?!`).*?(?<!`)\\1(?!`)", "CODE")
                    .replaceAll("(?m)^(### |</details>$|<details><summary>[\\w ]+</summary>$)|\\*\\*", "");

            assertThat(prose)
                    .contains("stuck")
                    .matches("[A-Za-z0-9 \n.,;:()'=-]+")
                    .doesNotContain("www.", "GH-1", ":tada");
        }
    }

    private static Cli simulate(Path folder, String arguments) {
        return Cli.run(folder, ("simulate " + arguments).split(" "));
    }
}
