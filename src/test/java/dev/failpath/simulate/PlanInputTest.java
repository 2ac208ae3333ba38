package dev.failpath.simulate;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the files that users pass to {@code --plan} and {@code --state}: the wrong ones, and the right ones as they are saved. */
class PlanInputTest {
    private static final String MODULE = """
            resource "terraform_data" "app" {
              for_each = toset(["\u00e9"])
              provisioner "local-exec" { command = "./deploy" }
            }
            """;

    private static final String PLAN = """
            {"format_version": "1.2", "errored": false, "variables": {"word": {"value": "canary"}},
             "resource_changes": [{"address": "terraform_data.app[\\"\u00e9\\"]", "change": {"actions": ["create"]}}],
             "configuration": {"root_module": {"resources": [{"address": "terraform_data.app",
               "provisioners": [{"type": "local-exec", "expressions": {"command": {"constant_value": "./deploy"}}}]}]}}}
            """;

    private static final String STATE = """
            {"version": 4, "serial": 1, "resources": [{"mode": "managed", "type": "terraform_data", "name": "app",
              "instances": [{"index_key": "\u00e9", "status": "tainted", "attributes": {"id": "canary"}}]}]}
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeModule() {
        Samples.write(folder, "main.tf", MODULE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            --plan  | ~~                                                      | is empty                     | terraform show -json tfplan
            --state | ~~                                                      | is empty                     | terraform state pull
            --plan  | {"@level": "info", "type": "version"} {"a": "canary"}   | events                       | terraform show -json tfplan
            --state | {"@level": "info", "type": "version"} {"a": "canary"}   | events                       | terraform state pull
            --plan  | {"encrypted_data": "canary", "meta": {}}                | is encrypted                 | tofu show -json
            --state | {"serial": 1, "encrypted_data": "canary"}               | is encrypted                 | tofu state pull
            --plan  | {"remote_plan_format": 1, "run_id": "canary"}           | HCP Terraform                | terraform show -json
            --plan  | {"format_version": "2.0", "resource_changes": []}       | format_version 2.0           | terraform show -json tfplan
            --plan  | {"format_version": "canary"}                            | an unknown format_version    | terraform show -json tfplan
            --state | {"version": 3, "serial": 1, "modules": []}              | another version than 4       | terraform state pull
            --state | {"version": 3, "serial": 1, "backend": {"a": "canary"}} | the settings of a backend    | terraform state pull
            --plan  | {"name": "canary"}                                      | neither a plan nor a state   | terraform show -json tfplan
            --plan  | ["canary"]                                              | does not start with a JSON   | terraform show -json tfplan
            --plan  | canary will be created                                  | does not start with a JSON   | terraform show -json tfplan
            --plan  | {"variables": canary}                                   | not valid JSON on line 1     | terraform show -json tfplan
            --state | {"resources": "canary\\q"}                              | not valid JSON on line 1     | terraform state pull
            --plan  | {"resource_changes": [{"address": "canary"}]}           | without a valid address      | terraform show -json
            --plan  | {"resource_changes": [{"address": "a.b", "change": {"actions": ["canary"]}}]} | an action | terraform show -json
            """)
    void aWrongFileIsRefusedWithTheRightCommand(String option, String text, String cause, String command) {
        assertRefused(simulate(option, text), cause, command);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--plan", "--state"})
    void aBinaryPlanIsRefused(String option) {
        assertRefused(simulate(option, "PK\3\4canary"), "is a binary plan", "`terraform ");
    }

    @Test
    void aPlanAndAStateAreToldApart() {
        assertRefused(simulate("--plan", STATE), "belongs after --state", "terraform show -json tfplan");
        assertRefused(simulate("--state", PLAN), "belongs after --plan", "terraform state pull");
    }

    @Test
    void anErroredPlanIsRefused() {
        assertRefused(simulate("--plan", PLAN.replace("false", "true")), "ended in an error", "terraform plan -out");
    }

    @ParameterizedTest
    @CsvSource({"terraform_data.app, terraform_data.web", "./deploy, ./canary", "local-exec, remote-exec"})
    void aPlanOfAnotherConfigurationIsRefused(String here, String there) {
        assertRefused(simulate("--plan", PLAN.replace(here, there)), "another configuration", "terraform plan -out");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--plan", "--state"})
    void aFileThatIsCutOffAnywhereIsRefused(String option) {
        String whole = cleanFileOf(option).replace("false", "0").strip();
        for (int length = 1; length < whole.length(); length += 3) {
            assertRefused(simulate(option, whole.substring(0, length)), "ends in the middle", "`terraform ");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--plan", "--state"})
    void theLinesOfAWrapperAreNamed(String option) {
        String clean = cleanFileOf(option);
        for (String wrapped : List.of(
                "[command]/opt/terraform-bin show -json\n" + clean,
                "12:00:01 STDOUT terraform: " + clean,
                clean + "::debug::stdout: canary\n",
                clean + clean)) {
            assertRefused(simulate(option, wrapped), "terraform_wrapper: false", "`terraform ");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--plan", "--state"})
    void theWayOfSavingOrPassingChangesNothing(String option) throws IOException {
        Cli clean = simulate(option, cleanFileOf(option));
        String saved = "\uFEFF" + cleanFileOf(option).replace("\n", "\r\n");

        assertThat(clean.out()).contains("terraform_data.app[\"\u00e9\"]:1");
        for (byte[] bytes : List.of(saved.getBytes(UTF_8), saved.getBytes(UTF_16LE), saved.getBytes(UTF_16BE))) {
            Files.write(folder.resolve("saved.json"), bytes);
            assertThat(Cli.run(folder, "simulate", option, "saved.json")).isEqualTo(clean);
            assertThat(Cli.runWithInput(folder, bytes, "simulate", option, "-")).isEqualTo(clean);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --plan -                                      | standard input is empty
            --plan - --state -                            | only one of --plan and --state
            --plan none.json                              | no such file: none.json
            --state .                                     | is a folder
            --plan plan.json --destroy                    | to `terraform plan`
            --plan plan.json --replace terraform_data.app | to `terraform plan`
            """)
    void optionsThatCannotWorkAreRefused(String options, String message) {
        Samples.write(folder, "plan.json", PLAN);

        assertRefused(Cli.run(folder, ("simulate " + options).split(" ")), message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--state=state.json", "--since=HEAD"})
    void aPlanDecidesTheRunBesideAnotherStartingPoint(String option) {
        Samples.write(folder, "state.json", "{\"version\": 4, \"serial\": 0, \"resources\": []}");
        Cli alone = simulate("--plan", PLAN);
        Samples.commit(folder);

        assertThat(Cli.run(folder, "simulate", "--plan", "input.json", option)).isEqualTo(alone);
    }

    private static String cleanFileOf(String option) {
        return option.equals("--plan") ? PLAN : STATE;
    }

    private Cli simulate(String option, String text) {
        Samples.write(folder, "input.json", text);
        return Cli.run(folder, "simulate", option, "input.json");
    }

    private static void assertRefused(Cli run, String... phrases) {
        assertThat(run.err()).contains(phrases).doesNotContain("canary", "Exception");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
    }
}
