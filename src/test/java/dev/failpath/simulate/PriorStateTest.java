package dev.failpath.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the report on a state that a failed run has left. */
class PriorStateTest {
    private static final String MODULE = """
            resource "terraform_data" "node" {
              count = 2
              lifecycle { create_before_destroy = true }
              provisioner "local-exec" {
                command = "set -e; mkdir work; ./install"
              }
              provisioner "local-exec" {
                when    = destroy
                command = "set -e; rm lock; ./leave"
              }
            }
            resource "terraform_data" "smoke" {
              depends_on = [terraform_data.node]
              provisioner "local-exec" { command = "./smoke" }
            }
            """;

    private static final String STATE = """
            {"version": 4, "resources": [{"mode": "managed", "type": "terraform_data", "name": "node", "instances": [
              {"index_key": 0, "attributes": {}},
              {"index_key": 1, "status": "tainted", "attributes": {}},
              {"index_key": 1, "deposed": "0a1b2c3d", "attributes": {}}]}]}
            """;

    private static final String SHOWN_STATE = """
            {"format_version": "1.0", "values": {"root_module": {"resources": [
              {"address": "terraform_data.node[0]", "values": {}},
              {"address": "terraform_data.node[1]", "tainted": true, "values": {}},
              {"address": "terraform_data.node[1]", "deposed_key": "0a1b2c3d", "values": {}}]}}}
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeModuleAndState() {
        Samples.write(folder, "main.tf", MODULE);
        Samples.write(folder, "state.json", STATE);
    }

    @ParameterizedTest
    @ValueSource(strings = {STATE, SHOWN_STATE})
    void theReportLeadsWithTheState(String state) {
        Samples.write(folder, "state.json", state);

        assertThat(simulate().out()).startsWith("""
                        The state:
                           Tainted: terraform_data.node[1].
                           Deposed: an old object of terraform_data.node[1].
                           The next apply replaces terraform_data.node[1]; creates terraform_data.smoke; destroys what is deposed.
                           It skips the cleanups of terraform_data.node[1], as Terraform runs none for a tainted object.
                           It skips the cleanups of terraform_data.node[1], as Terraform runs none for a deposed object.
                           terraform_data.node[1]:1 starts over: if the failed run got past `mkdir` (main.tf:5), it fails on a rerun, because `work` exists by then.
                        """).doesNotContain("ADDRESS");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "json", "markdown", "html"})
    void eachFormatHasWaysOutToPaste(String format) {
        assertThat(simulate("--format", format, "--limit", "1").out())
                .contains("remove `work`", "terraform untaint 'terraform_data.node[1]'", "also destroys the deposed");
    }

    @Test
    void jsonHasThePriorState() {
        JsonNode state = simulate("--format=json").json().get("priorState");

        assertThat(state.get("tainted")).hasToString("[\"terraform_data.node[1]\"]");
        assertThat(state.get("deposed")).hasToString("{\"terraform_data.node[1]\":1}");
        assertThat(state.at("/next/changes/terraform_data.smoke").asText()).isEqualTo("created");
        assertThat(state.get("skippedCleanups").findValuesAsText("reason")).containsExactly("tainted", "deposed");
        assertThat(state.get("unrepeatable").findValuesAsText("location")).containsExactly("main.tf:5");
        assertThat(state.at("/waysOut/0/command").asText()).isEqualTo("terraform apply");
    }

    @Test
    void oneApplyIsOfferedForAllTaintedObjects() {
        Samples.write(
                folder, "state.json", STATE.replace("\"index_key\": 0,", "\"index_key\": 0, \"status\": \"tainted\","));

        assertThat(simulate("--format=json").json().at("/priorState/waysOut").findValuesAsText("command"))
                .containsOnlyOnce("terraform apply")
                .contains("terraform untaint 'terraform_data.node[0]'", "terraform untaint 'terraform_data.node[1]'");
    }

    @Test
    void noApplyIsOfferedThatTerraformRefuses() {
        Samples.write(folder, "main.tf", MODULE.replace("create_before_destroy", "prevent_destroy"));

        assertThat(simulate().out())
                .contains("The next apply is refused", "terraform untaint")
                .doesNotContain("terraform apply");
    }

    @Test
    void noApplyIsOfferedBeforeADestroy() {
        assertThat(simulate("--destroy", "--format=json")
                        .json()
                        .at("/priorState/waysOut")
                        .findValuesAsText("command"))
                .contains("terraform untaint 'terraform_data.node[1]'")
                .doesNotContain("terraform apply");
    }

    @Test
    void onlyAnApplyForgetsTheObjectOfARemovedBlock() {
        Samples.write(folder, "main.tf", """
                removed {
                  from = terraform_data.node
                  lifecycle { destroy = false }
                  provisioner "local-exec" {
                    when    = destroy
                    command = "./leave"
                  }
                }
                """);

        assertThat(simulate("--format=json")
                        .json()
                        .at("/priorState/skippedCleanups")
                        .findValuesAsText("reason"))
                .containsExactly("forgotten", "forgotten", "deposed");
        assertThat(simulate("--destroy", "--format=json")
                        .json()
                        .at("/priorState/skippedCleanups")
                        .findValuesAsText("reason"))
                .containsExactly("tainted", "deposed");
        assertThat(simulate("--destroy").out()).doesNotContain("only dropped", "only forgets");
        assertThat(simulate().out()).contains("forgets what is tainted or deposed");
    }

    @Test
    void theStateOfAnotherModuleIsPointedOut() {
        Samples.write(folder, "state.json", STATE.replace("node", "other"));

        assertThat(simulate("--format=json").json().at("/priorState/waysOut")).isEmpty();
        assertThat(simulate().out()).contains("declares no object of the state");
    }

    @ParameterizedTest
    @ValueSource(strings = {"main.tf:4", "terraform_data.node[1]:1"})
    void theFailingRunIsTheOneThatLeftTheState(String fault) {
        JsonNode run = simulate("--fail", fault, "--format=json").json().at("/scenarios/0/runs/0");

        assertThat(run.get("state"))
                .hasToString("{\"terraform_data.node[0]\":\"present\",\"terraform_data.node[1]\":\"tainted\"}");
        assertThat(run.get("deposed")).hasToString("{\"terraform_data.node[1]\":1}");
        assertThat(run.get("skipped")).hasToString("[\"terraform_data.smoke\"]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mkdir work; ./install    | stuck
            mkdir work; ls ready     | stuck
            mkdir work; cd there     | stuck
            mkdir work; [ -f ready ] | stuck
            ./install; mkdir work    | recovers
            mkdir -p work; ./install | recovers
            """)
    void aStepMayHaveFailedAnywhereInItsScript(String script, String verdict) {
        Samples.write(folder, "main.tf", MODULE.replace("mkdir work; ./install", script));
        JsonNode scenario =
                simulate("--fail", "main.tf:4", "--format=json").json().at("/scenarios/0");

        assertThat(scenario.get("verdict").asText()).isEqualTo(verdict);
        assertThat(scenario.at("/waysOut/0/command").asText()).isEqualTo("terraform apply");
    }

    @Test
    void aBlockOnOneLineMayHaveFailedAnywhereToo() {
        Samples.write(folder, "main.tf", """
                resource "terraform_data" "node" {
                  count = 2
                  provisioner "local-exec" { command = "set -e; mkdir work; ./install" }
                }
                """);

        assertThat(simulate("--fail", "main.tf line 3").out()).contains("stuck:", "remove `work`");
    }

    @Test
    void theOtherTaintedInstancesOfABlockHaveLeftTheirWorkToo() {
        Samples.write(folder, "main.tf", MODULE.replace("mkdir work", "mkdir work${count.index}"));
        Samples.write(
                folder, "state.json", STATE.replace("\"index_key\": 0,", "\"index_key\": 0, \"status\": \"tainted\","));
        JsonNode scenario =
                simulate("--fail", "main.tf:4", "--format=json").json().at("/scenarios/0");

        assertThat(scenario.at("/runs/1/state/terraform_data.node[1]").asText()).isEqualTo("tainted");
        assertThat(scenario.at("/waysOut/0/cost").asText()).contains("remove `work0`", "remove `work1`");
    }

    @Test
    void aWayOutNamesTheCommandIfItCannotNameTheObject() {
        Samples.write(folder, "main.tf", MODULE.replace("mkdir work", "mkdir 'my work'"));

        assertThat(simulate().out()).contains("remove what `mkdir` made (main.tf:5)");
    }

    @Test
    void aCommentFoldsTheWaysOut() {
        assertThat(simulate("--format=markdown").out())
                .containsSubsequence("<details><summary>Ways out", "terraform untaint", "</details>", "The worst");
    }

    @Test
    void aStepThatFailsWithoutAFaultLeadsTheSurveyAndTheWaysOut() {
        String block = """
                resource "terraform_data" "%s" {
                  triggers_replace = { zone = "new" }
                  provisioner "local-exec" {
                    when    = destroy
                    command = "./leave ${self.triggers_replace.zone}"
                  }
                }
                """;
        String object = """
                {"address": "terraform_data.%s", "values": {"triggers_replace": {"%s": "old"}}}""";
        Samples.write(folder, "main.tf", block.formatted("fine") + block.formatted("stale"));
        Samples.write(folder, "state.json", """
                {"format_version": "1.0", "values": {"root_module": {"resources": [%s, %s]}}}
                """.formatted(
                        object.formatted("fine", "zone"), object.formatted("stale", "region")));

        assertThat(simulate("--format=json").json().at("/scenarios/0/fail/0").asText())
                .isEqualTo("terraform_data.stale:1");
        assertThat(simulate().out()).containsOnlyOnce("Ways out of");
        assertThat(simulate("--fail", "terraform_data.fine").out()).contains("read the missing key");
    }

    @Test
    void aStateWithoutItsEnvironmentIsPointedOut() {
        Samples.write(folder, "variables.tf", "variable \"size\" { default = 1 }");
        Samples.write(folder, "prod.tfvars", "size = 2");

        assertThat(Cli.run(folder, "simulate", "--state", "state.json").err())
                .contains("use no environment", "--var-file: prod.tfvars");
        assertThat(simulate("--var-file", "prod.tfvars").out()).contains("apply -var-file=prod.tfvars");
    }

    @Test
    void aCleanupThatNoApplyRunsHasFailedInADestroy() {
        assertThat(simulate("--fail", "terraform_data.node[0]:2").out())
                .contains("1. terraform destroy fails", "put back `lock`", "is taken to be a destroy");
    }

    @Test
    void aStepOfAMissingObjectFailsInTheNextRun() {
        assertThat(simulate("--fail", "terraform_data.smoke").out())
                .contains("Suppose step 1 of terraform_data.smoke", "replaced: terraform_data.node[1]");
    }

    private Cli simulate(String... options) {
        Cli run = Cli.run(
                folder,
                Stream.concat(Stream.of("simulate", "--state", "state.json"), Stream.of(options))
                        .toArray(String[]::new));
        assertThat(run.err()).isEmpty();
        return run;
    }
}
