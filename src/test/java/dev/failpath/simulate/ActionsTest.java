package dev.failpath.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.RealProviders;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Actions as steps of a simulation. Each step of the module logs its name, and fails if {@code var.failing} is that. */
class ActionsTest {
    private static final String MODULE = Samples.read(Samples.FIXTURES.resolve("actions/main.tf"));
    private static final String SEED = """
            action "local_command" "seed" {
              config {
                command = "sh"
                arguments = ["-c", <<-EOT
                  %s
                EOT
                ]
              }
            }
            resource "terraform_data" "app" {
              lifecycle {
                action_trigger {
                  events  = [%s]
                  actions = [action.local_command.seed]
                }
              }
            }
            """;

    @TempDir
    Path folder;

    private JsonNode scenario(String... arguments) {
        Cli run = Cli.run(
                folder,
                Stream.concat(Stream.of("simulate", ".", "--format=json"), Stream.of(arguments))
                        .toArray(String[]::new));
        assertThat(run.err()).isEmpty();
        return run.json().get("scenarios").get(0);
    }

    private static List<String> actionsOf(JsonNode run) {
        return run.get("actions")
                .valueStream()
                .map(action -> action.get("action").asText().replaceAll(".*\"(.*)\".*", "$1"))
                .toList();
    }

    @Test
    void aFailureAfterTheCreateTaintsNothingAndOnlyInvokeMakesUpForIt() {
        Samples.write(folder, "main.tf", MODULE);

        JsonNode scenario = scenario("--fail", "terraform_data.app:after_create:1");

        assertThat(scenario.get("verdict").asText()).isEqualTo("silent");
        assertThat(scenario.at("/runs/0/exit").asInt()).isOne();
        assertThat(scenario.at("/runs/0/state").valueStream().map(JsonNode::asText))
                .containsExactly("present", "present");
        assertThat(scenario.at("/runs/0/provisioners")).hasSize(1);
        assertThat(actionsOf(scenario.at("/runs/1"))).isEmpty();
        assertThat(scenario.get("waysOut").findValuesAsText("command"))
                .containsExactly(
                        "terraform apply -invoke='action.local_command.log[\"seed\"]'",
                        "terraform apply -invoke='action.local_command.log[\"announce\"]'");
    }

    @Test
    void aFailureBeforeTheCreateMakesNothingAndRunsAgain() {
        Samples.write(folder, "main.tf", MODULE);

        JsonNode scenario = scenario("--fail", "terraform_data.app:before_create");

        assertThat(scenario.get("verdict").asText()).isEqualTo("recovers");
        assertThat(scenario.get("blocks").asInt()).isOne();
        assertThat(scenario.at("/runs/0/state")).isEmpty();
        assertThat(actionsOf(scenario.at("/runs/1"))).containsExactly("prepare", "seed", "announce");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "main.tf:1",
                "main.tf:5",
                "main.tf line 14",
                "action.local_command.seed",
                "terraform_data.app",
                "terraform_data.app:after_create:1:end"
            })
    void failTakesEveryNameOfAnAction(String name) {
        Samples.write(folder, "main.tf", SEED.formatted("psql -f seed.sql", "after_create"));

        assertThat(scenario("--fail", name).at("/runs/0/actions/0/result").asText())
                .isEqualTo("failed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"terraform_data.app:1", "terraform_data.app:after_create:2", "terraform_data.app:before_update"})
    void aStepThatIsNotThereIsAnErrorThatListsTheSteps(String name) {
        Samples.write(folder, "main.tf", SEED.formatted("true", "after_create"));

        Cli run = Cli.run(folder, "simulate", ".", "--fail", name);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("terraform_data.app:after_create:1 (main.tf:1)");
    }

    @ParameterizedTest
    @CsvSource({
        "curl -fO https://example.com/a, after_create, silent",
        "curl -fO https://example.com/a, after_update, silent",
        "curl -fO https://example.com/a, before_update, recovers",
        "mkdir out && psql -f a.sql, before_create, stuck",
        "mkdir out && psql -f a.sql, before_update, stuck",
        "psql -f a.sql; echo done, before_create, silent"
    })
    void checkAndTheSurveyAgree(String script, String event, String consequence) {
        Samples.write(folder, "main.tf", SEED.formatted(script, event));

        assertThat(scenario().get("verdict").asText()).isEqualTo(consequence);
        assertThat(Cli.report(folder).get("findings").findValuesAsText("consequence"))
                .containsOnly(consequence);
    }

    @Test
    void onlyAnActionThatRunsFirstCannotReadItsResource() {
        Samples.write(folder, "main.tf", SEED.formatted("psql ${terraform_data.app.id}", "after_create"));
        assertThat(scenario().get("verdict").asText()).isEqualTo("silent");

        Samples.write(folder, "main.tf", SEED.formatted("psql ${terraform_data.app.id}", "before_create"));
        assertThat(Cli.run(folder, "simulate", ".").err()).contains("dependency cycle");
    }

    @Test
    void aStateWithTheObjectIsTakenForWhatTheFailureHasLeft() {
        Samples.write(folder, "main.tf", SEED.formatted("psql -f seed.sql", "after_create"));
        Samples.write(folder, "state.json", """
                {"version": 4, "resources": [{"mode": "managed", "type": "terraform_data", "name": "app", "instances": [{"attributes": {"id": "1"}}]}]}
                """);

        JsonNode scenario = scenario("--state", "state.json", "--fail", "main.tf:14");

        assertThat(scenario.get("waysOut").findValuesAsText("command"))
                .containsExactly("terraform apply -invoke=action.local_command.seed");
    }

    /** {@code change} is what makes the failing run differ from the deployment before it, if there is one. */
    @ParameterizedTest
    @CsvSource({
        "prepare, before_create:1, ''",
        "install, 1, ''",
        "seed, after_create:1, ''",
        "drain, before_update:1, -var=release=2",
        "resume, after_update:1, -var=release=2",
        "prepare, before_create:1, -replace=terraform_data.app"
    })
    void terraformRunsTheSameActionsAndLeavesTheSameState(String failing, String step, String change) {
        Samples.write(folder, "main.tf", MODULE);
        RealProviders terraform = RealProviders.in(folder);
        String name = "terraform_data.app:" + step;
        JsonNode scenario = change.startsWith("-replace")
                ? scenario("--fail", name, "--replace", "terraform_data.app")
                : scenario("--fail", name);
        if (!change.isEmpty()) {
            assertThat(terraform.run("apply -auto-approve").status()).isZero();
        }

        for (int i = 0; i < 2; i++) {
            Path log = Samples.write(folder, "actions.log", "");
            String options = i == 0 ? change + " -var=failing=" + failing : change.startsWith("-var") ? change : "";
            Samples.Finished real = terraform.run("apply -auto-approve " + options);

            JsonNode run = scenario.get("runs").get(i);
            assertThat(run.get("exit").asInt()).as(real.output()).isEqualTo(real.status());
            assertThat(actionsOf(run)).isEqualTo(Samples.read(log).lines().toList());
            JsonNode state = new Cli(0, Samples.read(folder.resolve("terraform.tfstate")), "").json();
            assertThat(run.get("state").valueStream().map(JsonNode::asText))
                    .containsExactlyElementsOf(state.get("resources")
                            .valueStream()
                            .map(resource -> resource.at("/instances/0/status").asText("present"))
                            .toList());
        }
    }
}
