package dev.failpath.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineTest {
    private static final Path PIPELINES = Samples.FIXTURES.resolve("pipelines");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            three.yaml --after one-and-two.yaml --fail deploy.apply                         | reapply ["module.one","module.two"] ["module.three"] | partial
            three.yaml --after one-and-two.yaml --after three.yaml --fail deploy.smoke_test | reapply ["module.three"] ["module.one","module.two"] | partial
            three.yaml --after whole.yaml --fail deploy.smoke_test                          | reapply ["infra"] [] | restores
            three.yaml --after twice.yaml --fail deploy.smoke_test                          | destroy [] []        | destroys
            three.yaml --fail deploy.smoke_test                                             | destroy [] []        | destroys
            three.yaml --fail deploy.apply                                                  | skip [] []           | stranded
            stateless.yaml --fail deploy.smoke_test                                         | impossible [] []     | stranded
            workspace.yaml --after whole.yaml --fail deploy.smoke_test                      | reapply ["infra"] ["infra in the workspace prod"] | partial
            unknown.yaml --fail prod.smoke_test                                             | destroy [] []        | destroys
            twice.yaml --fail deploy.smoke_test                                             | reapply ["network"] [] | partial
            """)
    void aRollbackGoesByTheRecords(String arguments, String rollback, String verdict) {
        JsonNode scenario = simulate(arguments).at("/scenarios/0");

        assertThat(scenario.at("/runs/0/rollbacks"))
                .singleElement()
                .extracting(
                        each -> each.get("action").asText() + " " + each.get("restores") + " " + each.get("outside"))
                .isEqualTo(rollback);
        assertThat(scenario.get("verdict").asText()).isEqualTo(verdict);
    }

    @Test
    void theTextSaysWhatIsOutsideAndWhatIsUncertain() {
        assertThat(run("three.yaml --after one-and-two.yaml --after three.yaml --fail deploy.smoke_test")
                        .out())
                .contains("which restores module.three; module.one, module.two are outside it.");
        assertThat(run("three.yaml --fail deploy.smoke_test").out())
                .contains("destroys `stack`, since it has no earlier deployment [2023].", "Nothing here was observed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            deploy.provision                  | provision:failed page
            deploy.probe                      | provision apply probe:failed other undo_net undo_app page
            deploy.probe --error Timeout      | provision apply probe:failed other alert page
            deploy.probe --error Verification | provision apply probe:failed other
            deploy.notify                     | provision apply probe other notify:ignored run smoke_test
            verify.smoke_test                 | provision apply probe other notify run smoke_test:failed undo undo_net undo_app
            deploy.alert                      | provision apply probe other notify run smoke_test
            """)
    void theStrategyDecidesWhatRunsAndInWhichOrder(String fault, String steps) {
        assertThat(simulate("stages.yaml --fail " + fault)
                        .at("/scenarios/0/runs/0/steps")
                        .valueStream()
                        .filter(step -> !step.get("result").asText().equals("skipped"))
                        .map(step -> (step.get("address").asText() + ":"
                                        + step.get("result").asText())
                                .replaceAll("^\\w+\\.|:ok", "")))
                .containsExactly(steps.split(" "));
    }

    @ParameterizedTest
    @CsvSource({
        "deploy.apply, 0",
        "deploy.apply --times 2, 0",
        "deploy.apply --times 3, 1",
        "terraform_data.agent:1, 0",
        "terraform_data.agent:1 --times 3, 1",
        "infra/main.tf:1, 0",
        "infra/main.tf:6, 1"
    })
    void aRetryHelpsUnlessItIsUsedUpOrTerraformIsStuck(String fault, int exit) {
        assertThat(simulate("retried.yaml --fail " + fault)
                        .at("/scenarios/0/runs/0/exit")
                        .asInt())
                .isEqualTo(exit);
    }

    @Test
    void anIgnoredPlanFailsItsApplyAndADestroyIsNoRecovery() {
        JsonNode scenario = simulate("unplanned.yaml --fail deploy.plan").at("/scenarios/0");

        assertThat(scenario.at("/runs/0/steps").findValuesAsText("result"))
                .containsExactly("ignored", "failed", "ok", "skipped");
        assertThat(scenario.get("verdict").asText()).isEqualTo("destroys");
    }

    @Test
    void aFailedProvisionerLeadsOnToTheRollback() {
        JsonNode run = simulate("whole.yaml --after whole.yaml --fail terraform_data.agent:1")
                .at("/scenarios/0/runs/0");

        assertThat(run.at("/terraform/state/terraform_data.agent").asText()).isEqualTo("tainted");
        assertThat(run.at("/steps/0/result").asText()).isEqualTo("failed");
        assertThat(run.at("/rollbacks/0/action").asText()).isEqualTo("reapply");
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform_data.agent:2", "infra/main.tf:20"})
    void anIgnoredOrMaskedErrorStartsNoRollback(String fault) {
        JsonNode scenario = simulate("whole.yaml --fail " + fault).at("/scenarios/0");

        assertThat(scenario.get("verdict").asText()).isEqualTo("silent");
        assertThat(scenario.at("/runs/0/rollbacks")).isEmpty();
        assertThat(scenario.at("/runs/0/events").toString()).contains("no rollback ever starts");
    }

    @Test
    void theSurveyRanksTheWorstFirst() {
        assertThat(simulate("whole.yaml")
                        .get("scenarios")
                        .valueStream()
                        .map(each -> each.get("verdict").asText() + " "
                                + each.at("/fail/0").asText()))
                .containsExactly("destroys deploy.smoke_test", "stranded deploy.apply");
        assertThat(run("whole.yaml --format mermaid").out()).contains("n0 --> n1", "n1 --> n2", "destroys, blocks 0");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            whole.yaml --fail deploy.aply => no such step: deploy.aply; the nearest are deploy.apply, deploy.smoke_test
            whole.yaml --fail deploy.undo => deploy.undo is in rollbackSteps
            whole.yaml --fail terraform_data.agnt:1 => the nearest are terraform_data.agent
            twice.yaml --fail terraform_data.agent:1 => no Apply or Destroy has a folderPath that is a module in this project
            whole.yaml --error Timeuot => no such error type: Timeuot; the nearest are Timeout
            whole.yaml --after infra/main.tf => infra/main.tf holds no Harness pipeline
            whole.yaml --after gone.yaml => no such file or folder: gone.yaml
            whole.yaml --destroy => --destroy needs a module
            ../rules/syntax-error/pipelines/tab.yaml => tab.yaml:3: YAML cannot be indented with a tab
            """)
    void badInputIsOneLineAndStatusTwo(String arguments, String message) {
        Cli run = run(arguments);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message).hasLineCount(1);
    }

    private static Cli run(String arguments) {
        return Cli.run(PIPELINES, ("simulate " + arguments).split(" "));
    }

    private static JsonNode simulate(String arguments) {
        Cli run = run(arguments + " --format=json");
        assertThat(run.err()).isEmpty();
        return run.json();
    }
}
