package dev.failpath.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that {@code --fail} takes what Terraform's error prints. */
class FaultNameTest {
    private static final String MODULE = """
            variable "zones" {}
            resource "terraform_data" "node" {
              count = 3
              provisioner "local-exec" {
                command = "docker push app"
              }
            }
            resource "terraform_data" "sh" {
              provisioner "local-exec" {
                when    = destroy
                command = "docker push old"
              }
            }
            module "zone" {
              source   = "./zone"
              for_each = var.zones
            }
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeModule() {
        Samples.write(folder, "infra/main.tf", MODULE);
        Samples.write(folder, "infra/zone/main.tf", Samples.localExec("docker push zone"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            infra/main.tf:4 => apply terraform_data.node[0]
            main.tf:4 => apply terraform_data.node[0]
            main.tf:4:end => apply terraform_data.node[0]
            main.tf line 9 => destroy terraform_data.sh
            on zone/main.tf line 2, in resource "terraform_data" "step": => apply module.zone[*].terraform_data.step
            terraform_data.node[2] => apply terraform_data.node[2]
            terraform_data.node[2]:end => apply terraform_data.node[2]
            with terraform_data.node[1], => apply terraform_data.node[1]
            terraform_data.sh => destroy terraform_data.sh
            module.zone["a.b:1"].terraform_data.step => apply module.zone[*].terraform_data.step
            """)
    void theStepFails(String fault, String expected) {
        assertThat(failedStep(simulate("--fail", fault))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"main.tf:4", "main.tf:5"})
    void aLineOfSeveralInstancesSaysWhichWasTaken(String line) {
        assertThat(simulate("--fail", line).at("/notes/0").asText())
                .isEqualTo(line + " belongs to 3 steps, and terraform_data.node[0]:1 was taken."
                        + " --fail also takes terraform_data.node[1]:1, terraform_data.node[2]:1.");
    }

    @Test
    void anInstanceThatRunsIsPreferred() {
        assertThat(failedStep(simulate("--fail", "main.tf:4", "--replace", "terraform_data.node[2]")))
                .isEqualTo("apply terraform_data.node[2]");
    }

    @Test
    void aKeyThatTheUserGivesIsInTheWaysOut() {
        JsonNode report = simulate("--fail", "module.zone[\"eu\"].terraform_data.step", "--times", "always");

        assertThat(report.at("/scenarios/0/waysOut").findValuesAsText("command"))
                .contains("terraform -chdir=infra untaint 'module.zone[\"eu\"].terraform_data.step'");
    }

    private static String failedStep(JsonNode report) {
        JsonNode run = report.at("/scenarios/0/runs/0");
        return run.get("operation").asText() + " "
                + run.get("provisioners")
                        .valueStream()
                        .filter(step -> step.get("result").asText().equals("failed"))
                        .map(step -> step.get("address").asText())
                        .collect(Collectors.joining(" "));
    }

    private JsonNode simulate(String... arguments) {
        Cli run = Cli.run(
                folder,
                Stream.concat(Stream.of("simulate", "infra", "--format=json"), Stream.of(arguments))
                        .toArray(String[]::new));
        assertThat(run.err()).isEmpty();
        return run.json();
    }
}
