package dev.failpath.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests what a pipeline's step passes to its run: the condition of a retry, targets, and variable files. */
class StepInputsTest {
    private static final String MODULE = """
            variable "nodes" { default = 1 }
            resource "terraform_data" "net" {}
            resource "terraform_data" "node" {
              count = var.nodes
              input = terraform_data.net.id
              provisioner "local-exec" { command = "./join" }
            }
            resource "terraform_data" "app" {
              depends_on = [terraform_data.node]
              provisioner "local-exec" { command = "./deploy" }
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            false                                | 1 | the condition of its retry is false
            <+pipeline.variables.env> == "test"  | 1 | the condition of its retry is false
            <+pipeline.variables.env> == "prod"  | 0 | a retry gets past it
            <+step.exitCode> == 137              | 0 | A retry's condition that is not known is taken to hold
            """)
    void aRetryNeedsItsCondition(String condition, int exit, String sentence) {
        JsonNode report =
                simulate("retryCount: 2", "retryCount: 2, condition: '" + condition + "'", "--fail", "deploy.apply");

        assertThat(report.at("/scenarios/0/runs/0/exit").asInt()).isEqualTo(exit);
        assertThat(report.toString()).contains(sentence);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            targets: [terraform_data.node]                                                   | net node[0]
            targets: [terraform_data.app]                                                    | net node[0] app
            targets: <+input>                                                                | net node[0] app
            varFiles: [varFile: {type: Inline, spec: {content: "nodes = 2 # two"}}]          | net node[0] node[1] app
            varFiles: [varFile: {spec: {content: '{"nodes": 2}'}}]                           | net node[0] node[1] app
            varFiles: [varFile: {spec: {content: nodes = <+pipeline.variables.size>}}]       | net node[0] node[1] app
            varFiles: [varFile: {spec: {content: nodes = "<+env.variables.size>"}}]          | net node[*] app
            varFiles: [varFile: {spec: {content: nodes = <+<+env.name>.length()>}}]          | net node[*] app
            varFiles: [varFile: {spec: {store: {spec: {paths: [env/prod.tfvars]}}}}]         | net node[0] node[1] node[2] app
            varFiles: [varFile: {spec: {store: {spec: {paths: [env/prod.tfvars]}}}}, varFile: {spec: {content: nodes = 2}}] | net node[0] node[1] app
            varFiles: [varFile: {spec: {content: nodes = 3}}]@targets: ["terraform_data.node[1]"] | net node[1]
            """)
    void theModuleGetsTheTargetsAndVariables(String settings, String objects) {
        assertThat(objectsOf(withSettings(settings, "--fail", "infra/main.tf:6")))
                .containsExactlyInAnyOrder(objects.split(" "));
    }

    @Test
    void theCommandLineBeatsTheStep() {
        assertThat(objectsOf(withSettings(
                        "varFiles: [varFile: {spec: {content: nodes = 3}}]",
                        "--fail",
                        "terraform_data.app",
                        "--var",
                        "nodes=0")))
                .containsExactlyInAnyOrder("net", "app");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<+input>",
                "[varFile: {spec: {content: nodes = = 3}}]",
                "[varFile: {spec: {store: {spec: {paths: [../gone.tfvars]}}}}]"
            })
    void aFileThatCannotBeReadIsNoted(String files) {
        assertThat(withSettings("varFiles: " + files, "--fail", "terraform_data.app")
                        .get("notes")
                        .toString())
                .contains("The variable file at release.yaml:", "is taken to set nothing");
    }

    @Test
    void aStepOutsideTheTargetsIsUnreached() {
        JsonNode report = withSettings("targets: [terraform_data.node]", "--fail", "terraform_data.app:1");

        assertThat(report.at("/scenarios/0/verdict").asText()).isEqualTo("unreached");
        assertThat(report.at("/notes/0").asText()).isEqualTo("The fault is outside the targets of deploy.apply.");
    }

    private static List<String> objectsOf(JsonNode report) {
        JsonNode run = report.at("/scenarios/0/runs/0/terraform");
        return Stream.concat(
                        run.get("state").propertyStream().map(Map.Entry::getKey),
                        run.get("skipped").valueStream().map(JsonNode::asText))
                .map(address -> address.replace("terraform_data.", ""))
                .toList();
    }

    /** An {@code @} in the settings starts another line. */
    private JsonNode withSettings(String settings, String... arguments) {
        return simulate("configFiles:", (settings + "@configFiles:").replace("@", "\n" + " ".repeat(24)), arguments);
    }

    private JsonNode simulate(String text, String replacement, String... arguments) {
        Samples.write(folder, "infra/main.tf", MODULE);
        Samples.write(folder, "env/prod.tfvars", "nodes = 3\n");
        Samples.write(
                folder,
                "release.yaml",
                Samples.read(Samples.FIXTURES.resolve("pipelines/retried.yaml")).replace(text, replacement)
                        + "  variables: [{name: env, value: prod}, {name: size, value: 2}]\n");
        Cli run = Cli.run(
                folder,
                Stream.concat(Stream.of("simulate", "release.yaml", "--format=json"), Stream.of(arguments))
                        .toArray(String[]::new));
        assertThat(run.err()).isEmpty();
        return run.json();
    }
}
