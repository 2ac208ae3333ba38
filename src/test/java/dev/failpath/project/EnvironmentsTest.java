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
import org.junit.jupiter.params.provider.ValueSource;

class EnvironmentsTest {
    private static final String STEP = "variable \"step\" { default = \"true\" }\n";
    private static final String FAULTY = "step = \"mkdir prod\"\n";
    private static final String IN_PROD = "not-idempotent env/prod.tfvars:1";

    @TempDir
    Path folder;

    @BeforeEach
    void aModuleThatRunsItsVariable() {
        Samples.write(folder, "main.tf", Samples.localExec("${var.step}") + STEP);
    }

    @ParameterizedTest
    @ValueSource(strings = {"prod.tfvars", "env/prod.tfvars", "env/eu/terraform.tfvars", "env/prod.tfvars.json"})
    void aFileIsCheckedWhetherItOrItsModuleIsNamed(String file) {
        Samples.write(folder, file, file.endsWith(".json") ? "{\"step\": \"mkdir prod\"}" : FAULTY);

        for (String path : List.of(file, "main.tf", ".")) {
            assertThat(Cli.findings(folder, path)).as(path).containsExactly("not-idempotent " + file + ":1");
        }
    }

    @Test
    void eachNamedFileIsAnEnvironmentOfItsOwn() {
        Samples.write(folder, "terraform.tfvars", "step = \"mkdir default\"");
        Samples.write(folder, "env/dev.tfvars", "step = \"mkdir dev\"");
        Samples.write(folder, "env/prod.tfvars", FAULTY);

        assertThat(Cli.findings(folder, "env/prod.tfvars")).containsExactly(IN_PROD);
        assertThat(Cli.report(folder, "env/prod.tfvars", "env/dev.tfvars").findValuesAsText("file"))
                .contains("env/dev.tfvars", "env/prod.tfvars")
                .doesNotContain("terraform.tfvars");
        assertThat(Cli.report(folder, "env/prod.tfvars", "main.tf").findValuesAsText("file"))
                .contains("terraform.tfvars", "env/prod.tfvars");
    }

    @Test
    void aSimulationTakesAFileForItsModuleAndValues() {
        Samples.write(folder, "env/prod.tfvars", "step = \"kubectl apply -f x.yaml || true\"");

        assertThat(Cli.run(folder, "simulate", "env/prod.tfvars"))
                .isEqualTo(Cli.run(folder, "simulate", "--var-file", "env/prod.tfvars"))
                .isNotEqualTo(Cli.run(folder, "simulate"));
    }

    @Test
    void theUsersChoiceOfValuesWins() {
        Samples.write(folder, "env/prod.tfvars", FAULTY);
        Samples.write(folder, "env/dev.tfvars", "step = \"true\"");

        assertThat(Cli.findings(folder, "--var", "step=true")).isEmpty();
        assertThat(Cli.findings(folder, "--var-file", "env/dev.tfvars")).isEmpty();
        Samples.write(folder, ".failpath.yaml", "var-files: [env/dev.tfvars]");
        assertThat(Cli.findings(folder)).isEmpty();
        assertThat(Cli.findings(folder, "env/prod.tfvars")).containsExactly(IN_PROD);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "step = var.step",
                "step = local.all.step",
                "step = local.all[\"step\"]",
                "step = terraform_data.held.output",
                "for_each = toset([var.step])\nstep = each.key"
            })
    void aCalledModuleGetsTheEnvironmentsOfItsRoot(String arguments) {
        Samples.write(folder, "m/main.tf", Samples.localExec("${var.step}") + STEP);
        Samples.write(folder, "main.tf", STEP + """
                locals {
                  all = { other = 1, step = var.step }
                }
                resource "terraform_data" "held" {
                  input = var.step
                }
                module "m" {
                  source = "./m"
                  %s
                }
                """.formatted(arguments));
        Samples.write(folder, "env/prod.tfvars", FAULTY);

        assertThat(Cli.findings(folder)).singleElement().asString().startsWith("not-idempotent");
        assertThat(Cli.findings(folder, "env/prod.tfvars")).isEqualTo(Cli.findings(folder));
    }

    @Test
    void inAHookAConfiguredFileMeansEveryModule() {
        Samples.write(folder, "other/main.tf", Samples.localExec("useradd app"));
        Samples.write(folder, "env/prod.tfvars", FAULTY);
        Samples.write(folder, ".failpath.yaml", "var-files: [env/prod.tfvars]");
        Samples.commit(folder);

        assertThat(Cli.findings(folder, "--hook", "env/prod.tfvars"))
                .containsExactly(IN_PROD, "not-idempotent other/main.tf:3");
    }

    @Test
    void aRootThatItsExampleCallsKeepsItsEnvironments() {
        Samples.write(folder, "example/main.tf", "module \"m\" { source = \"../\" }");
        Samples.write(folder, "env/prod.tfvars", FAULTY);

        assertThat(Cli.findings(folder)).containsExactly(IN_PROD);
    }

    @Test
    void aFileBelongsToTheNearestModuleOnly() {
        Samples.write(folder, "other/main.tf", STEP);
        Samples.write(folder, "other/env/prod.tfvars", FAULTY);

        assertThat(Cli.findings(folder)).isEmpty();
        assertThat(Cli.findings(folder, "other/env/prod.tfvars")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bucket = \"state\"\nstep = \"mkdir prod\"",
                "unknown = 1",
                "step = \"mkdir ${NAME}\"",
                "step = \"mkdir prod\"\nterragrunt {\n}",
                "{{ values }}"
            })
    void aFileThatIsNoInputStaysQuiet(String text) {
        Samples.write(folder, "env/other.tfvars", text);
        Samples.commit(folder);

        assertThat(Cli.findings(folder)).isEmpty();
        assertThat(Cli.findings(folder, "--hook", "env/other.tfvars")).isEmpty();
        assertThat(Cli.run(folder, "env/other.tfvars").err()).contains("env/other.tfvars was not used");
    }

    @Test
    void aNamedFileWithASyntaxErrorIsReported() {
        Samples.write(folder, "env/prod.tfvars", "step = [");

        assertThat(Cli.findings(folder, "env/prod.tfvars")).containsExactly("syntax-error env/prod.tfvars:1");
    }

    @Test
    void oneEnvironmentDoesNotVouchForTheOthersInABaseline() {
        Samples.write(folder, "main.tf", Samples.localExec("${var.step == \"true\" ? \"mkdir a\" : \"true\"}") + STEP);
        Samples.write(folder, "env/prod.tfvars", "step = \"other\"");
        Cli.run(folder, "--write-baseline", "old.json");

        assertThat(Cli.report(folder, "--baseline", "old.json")
                        .at("/summary/baselined")
                        .asInt())
                .isOne();
        assertThat(Cli.report(folder, "--baseline", "old.json", "env/prod.tfvars")
                        .at("/summary/mended")
                        .asInt())
                .isZero();
    }

    @Test
    void environmentsThatGiveTheSameScriptsAreRunOnce() {
        Samples.write(folder, "size.tf", "variable \"size\" {}");
        Samples.write(folder, "env/a.tfvars", "size = 1");
        Samples.write(folder, "env/b.tfvars", FAULTY + "size = 2");
        Samples.write(folder, "env/c.tfvars", FAULTY + "size = 3");
        Project project =
                Projects.open(List.of(folder), Samples.readOptions(folder)).get(0);

        assertThat(project.asRoots(project.root())).hasSize(4);
        assertThat(project.callChains(project.root())).hasSize(2);
    }
}
