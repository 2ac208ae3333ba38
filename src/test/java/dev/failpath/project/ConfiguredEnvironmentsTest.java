package dev.failpath.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfiguredEnvironmentsTest {
    private static final String NAMED = """
            environments:
              infra:
                prod: [../vars/common.tfvars, ../vars/prod.tfvars]
                staging: [../vars/common.tfvars, ../vars/staging.tfvars]
            """;
    private static final String VARIABLES = "variable \"make\" {}\nvariable \"option\" {}\n";

    @TempDir
    Path folder;

    @BeforeEach
    void aRootWhoseStepCannotRunTwiceInProd() {
        Samples.write(folder, "infra/main.tf", Samples.localExec("${var.make} ${var.option} out") + VARIABLES);
        Samples.write(folder, "vars/common.tfvars", "make = \"mkdir\"\noption = \"-p\"");
        Samples.write(folder, "vars/prod.tfvars", "\uFEFFoption = \"-v\"\r\n");
        Samples.write(folder, "vars/staging.tfvars", "");
        Samples.write(folder, ".failpath.yaml", NAMED);
    }

    @Test
    void aFindingNamesTheEnvironmentsThatItHoldsIn() {
        assertThat(Cli.report(folder).get("findings"))
                .singleElement()
                .satisfies(finding -> assertThat(finding.get("environments"))
                        .hasToString("[{\"name\":\"prod\",\"root\":\"infra\"}]"));

        Samples.write(folder, "vars/staging.tfvars", "option = \"-v\"");
        assertThat(environments()).containsExactly("prod", "staging");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "sarif", "github", "gitlab", "junit"})
    void everyFormatNamesThem(String format) {
        assertThat(Cli.run(folder, "--format", format).out()).containsIgnoringCase("environments: prod of infra");
    }

    @Test
    void sarifHasThemAsAPropertyAndANoteOnItsLine() {
        assertThat(Cli.run(folder, "--format=sarif")
                        .json()
                        .at("/runs/0/results/0/properties/environments/0/name")
                        .asText())
                .isEqualTo("prod");

        Samples.write(folder, ".failpath.yaml", NAMED + "rules: {not-idempotent: note}");
        assertThat(Cli.run(folder).out()).contains("(stuck) [prod of infra]\n");
    }

    @Test
    void inAListEachFileIsAnEnvironmentOverTheCommonFiles() {
        Samples.write(folder, "infra/env/eu/a.tfvars", "option = \"-v\"");
        Samples.write(folder, "infra/env/b.tfvars.json", "{\"option\": \"-v\"}");
        Samples.write(folder, "infra/env/c.tfvars", "");
        Samples.write(folder, "infra/unlisted.tfvars", "option = \"-v\"");
        Samples.write(
                folder, ".failpath.yaml", "var-files: [vars/common.tfvars]\nenvironments: {'inf*': ['env/**/*']}");

        assertThat(environments()).containsExactly("env/b.tfvars.json", "env/eu/a.tfvars");
    }

    @Test
    void aWildcardSkipsAutomaticFilesAndThoseOfABackend() {
        Samples.write(folder, "infra/terraform.tfvars", "make = \"mkdir\"\noption = \"-v\"");
        Samples.write(folder, "infra/backend.tfvars", "bucket = \"state\"");
        Samples.write(folder, "infra/dev.tfvars", "");
        Samples.write(folder, ".failpath.yaml", "environments: {infra: '*.tfvars'}");

        assertThat(environments()).containsExactly("dev.tfvars");
    }

    @Test
    void aFindingDoesNotHoldWhereItsModuleHasNoInstance() {
        Samples.write(folder, "infra/main.tf", VARIABLES + """
                module "app" {
                  source = "../app"
                  count  = var.option == "-v" ? 1 : 0
                }
                """);
        Samples.write(folder, "app/main.tf", Samples.localExec("mkdir out"));

        assertThat(environments()).containsExactly("prod");
    }

    @Test
    void aNamedFileSelectsTheEnvironmentsThatItIsIn() {
        Samples.commit(folder);

        assertThat(environments("vars/staging.tfvars")).isEmpty();
        assertThat(environments("vars/prod.tfvars")).containsExactly("prod");
        assertThat(environments("--hook", "vars/common.tfvars")).containsExactly("prod");
    }

    @Test
    void theCommandLineWins() {
        assertThat(Cli.findings(folder, "--var", "option=-p")).isEmpty();
        assertThat(Cli.findings(folder, "--var-file", "vars/common.tfvars")).isEmpty();
    }

    @Test
    void aSimulationTakesAllTheFilesOfOneEnvironment() {
        assertThat(Cli.run(folder, "simulate", "vars/prod.tfvars"))
                .isEqualTo(Cli.run(
                        folder,
                        "simulate",
                        "infra",
                        "--var-file",
                        "vars/common.tfvars",
                        "--var-file",
                        "vars/prod.tfvars"));
        assertThat(Cli.run(folder, "simulate", "vars/common.tfvars").err())
                .contains("vars/common.tfvars is in 2 environments");
    }

    @Test
    void aBrokenFileIsReportedAndLeavesTheOtherEnvironments() {
        Samples.write(folder, "vars/staging.tfvars", "option = [");

        assertThat(Cli.findings(folder)).hasSize(2).contains("syntax-error vars/staging.tfvars:1");
        assertThat(Cli.run(folder, "simulate", "vars/prod.tfvars").status()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {infra: [env/*.tfvars]}             | `env/*.tfvars` matches no variable file for the root module `infra`
            {infra: {prod: [main.tf]}}          | `main.tf` matches no variable file
            {infra: [../../*.tfvars]}           | matches no variable file
            {vars: [prod.tfvars]}               | `vars` matches no folder with a module
            {infra: []}                         | this takes variable files
            {infra: {prod: {files: a.tfvars}}}  | this takes variable files
            [vars/prod.tfvars]                  | maps root modules to their variable files
            """)
    void aFaultyEntryStopsTheRun(String value, String message) {
        Samples.write(folder, ".failpath.yaml", "environments: " + value);
        Cli run = Cli.run(folder);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(".failpath.yaml:1: ", message);
    }

    private List<String> environments(String... arguments) {
        return Cli.report(folder, arguments).findValuesAsText("name");
    }
}
