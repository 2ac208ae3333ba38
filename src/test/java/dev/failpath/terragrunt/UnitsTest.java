package dev.failpath.terragrunt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnitsTest {
    private static final String MODULE =
            Samples.localExec("mkdir ${var.flags} /opt/out") + "\nvariable \"flags\" {\n  default = \"-v\"\n}\n";
    private static final String FINDING = "not-idempotent m/main.tf:3";

    @TempDir
    Path folder;

    private static String unit(String inputs) {
        return "terraform {\n  source = \"../..//m\"\n}\ninputs = " + inputs + "\n";
    }

    @BeforeEach
    void writeProject() {
        Samples.write(folder, "m/main.tf", MODULE);
        Samples.write(folder, "live/dev/terragrunt.hcl", unit("{ flags = \"-p\", unknown = 1 }"));
    }

    private List<String> environments(String... arguments) {
        return Cli.scriptReport(folder, arguments).findValues("environments").stream()
                .flatMap(list -> list.findValuesAsText("name").stream())
                .toList();
    }

    @Test
    void aModuleIsCheckedInItsUnitsAndNotWithItsDefaults() {
        assertThat(Cli.scriptFindings(folder)).isEmpty();

        Samples.write(folder, ".failpath.yaml", "hosts: {terragrunt: off}\n");
        assertThat(Cli.scriptFindings(folder)).containsExactly(FINDING);
    }

    @Test
    void aFindingNamesItsUnitsEvenIfTheirInputsReadTheSame() {
        Samples.write(
                folder,
                "root.hcl",
                "inputs = { flags = basename(get_terragrunt_dir()) == \"dev\" ? \"-p\" : \"-v\" }\n");
        for (String name : List.of("dev", "prod", "test")) {
            Samples.write(
                    folder,
                    "live/" + name + "/terragrunt.hcl",
                    "include {\n  path = \"../../root.hcl\"\n}\n" + unit("{}"));
        }
        Samples.commit(folder);

        assertThat(environments()).containsExactly("live/prod", "live/test");
        assertThat(environments("m/main.tf")).containsExactly("live/prod", "live/test");
        assertThat(environments("--hook", "root.hcl")).containsExactly("live/prod", "live/test");
        assertThat(environments("--hook", "live/prod/terragrunt.hcl")).containsExactly("live/prod");
        assertThat(environments("live/test")).containsExactly("live/test");
        assertThat(Cli.scriptFindings(folder, "--hook", "live/dev/terragrunt.hcl"))
                .isEmpty();
    }

    @Test
    void variableFilesOverrideInputs() {
        Samples.write(folder, "m/terraform.tfvars", "flags = \"-v\"\n");
        assertThat(Cli.scriptFindings(folder)).containsExactly(FINDING);

        Samples.write(folder, "live/dev/terraform.tfvars", "");
        assertThat(Cli.scriptFindings(folder)).isEmpty();

        Samples.write(folder, "live/dev/terraform.tfvars", "flags = \"-v\"\n");
        assertThat(Cli.scriptFindings(folder, "live/dev/terraform.tfvars")).containsExactly(FINDING);
        assertThat(Cli.scriptFindings(folder, "--var", "flags=-p")).isEmpty();
    }

    @Test
    void extraArgumentsPassVariableFiles() {
        Samples.write(folder, "common.tfvars", "flags = \"-v\"\n");
        Samples.write(
                folder, "live/dev/terragrunt.hcl", unit("{ flags = \"-p\" }").replaceFirst("}", """
                extra_arguments "files" {
                  commands           = get_terraform_commands_that_need_vars()
                  optional_var_files = [find_in_parent_folders("common.tfvars"), "none.tfvars"]
                }
                }"""));

        assertThat(Cli.scriptFindings(folder)).containsExactly(FINDING);
    }

    @Test
    void aUnitBesideItsTerraformFilesNeedsNoSource() {
        Samples.write(folder, "here/main.tf", MODULE);
        Samples.write(folder, "here/terragrunt.hcl", "inputs = { flags = \"-p\" }\n");

        assertThat(Cli.scriptFindings(folder)).isEmpty();
        assertThat(Cli.scriptFindings(folder, "here/main.tf")).isEmpty();
    }

    @Test
    void aScriptInInputsIsReportedAndIgnoredInEachUnit() {
        Samples.write(folder, "m/main.tf", Samples.localExec("${var.script}") + "\nvariable \"script\" {}\n");
        String inputs = "merge(dependency.a.outputs, {\n  script = \"mkdir /opt/out\"\n})";
        Samples.write(folder, "live/dev/terragrunt.hcl", unit(inputs));
        Samples.write(folder, "live/prod/terragrunt.hcl", unit(inputs));
        assertThat(Cli.run(folder, "check").out()).contains("live/dev/terragrunt.hcl:5", "live/prod/terragrunt.hcl:5");

        Samples.write(
                folder,
                "live/dev/terragrunt.hcl",
                unit(inputs.replace("out\"", "out\" # failpath-ignore: not-idempotent")));
        assertThat(Cli.scriptFindings(folder)).containsExactly("not-idempotent live/prod/terragrunt.hcl:5");
    }

    @Test
    void aPathInInputsLeadsToItsScript() {
        Samples.write(folder, "m/main.tf", Samples.localExec("sh ${var.script}") + "\nvariable \"script\" {}\n");
        Samples.write(folder, "live/dev/terragrunt.hcl", unit("{ script = \"${get_terragrunt_dir()}/a.sh\" }"));
        Samples.write(folder, "live/dev/a.sh", "mkdir /opt/out\n");

        assertThat(Cli.scriptFindings(folder)).containsExactly("not-idempotent live/dev/a.sh:1");
    }

    @Test
    void aGeneratedVariableIsDeclaredAndGetsItsInput() {
        Samples.write(folder, "m/main.tf", Samples.localExec("mkdir ${var.flags} /opt/${local.name}"));
        Samples.write(folder, "live/dev/terragrunt.hcl", unit("{ flags = \"-p\" }") + """
                generate "common" {
                  path      = "common.tf"
                  if_exists = "overwrite"
                  contents  = <<-EOT
                    variable "flags" {}
                    locals {
                      name = "${get_env("NAME")}"
                    }
                  EOT
                }
                """);

        assertThat(Cli.scriptFindings(folder)).isEmpty();
        assertThat(Cli.run(folder, "simulate", "live/dev").status()).isZero();
    }

    @Test
    void aSecretInputIsMasked() {
        Samples.write(
                folder,
                "m/main.tf",
                Samples.localExec("mkdir /opt/${var.a.password} && ${var.a.script}")
                        + "\nvariable \"a\" {\n  type = any\n}\n");
        Samples.write(
                folder,
                "live/dev/terragrunt.hcl",
                unit("{ a = { password = \"hunter2xyz\", script = \"useradd app\" } }"));

        for (String format : List.of("text", "json", "sarif")) {
            assertThat(Cli.run(folder, "check", "--format", format).out())
                    .contains("not-idempotent")
                    .doesNotContain("hunter2xyz");
        }
    }

    @Test
    void aUnitIsSimulatedWithItsInputs() {
        Samples.write(
                folder,
                "m/main.tf",
                Samples.localExec("set -e; mkdir ${var.flags} /opt/out; deploy") + "\nvariable \"flags\" {}\n");
        Samples.write(folder, "live/prod/terragrunt.hcl", unit("{ flags = \"-v\" }"));

        assertThat(Cli.run(folder, "simulate", "live/dev", "--fail-on", "stuck").status())
                .isZero();
        Cli stuck = Cli.run(folder, "simulate", "live/prod/terragrunt.hcl", "--fail-on", "stuck");
        assertThat(stuck.status()).isEqualTo(1);
        assertThat(stuck.out())
                .contains("terragrunt run --working-dir live/prod -- ")
                .doesNotContain("-chdir");
    }

    @Test
    void aUnitWithNoModuleOrASyntaxErrorCannotBeSimulated() {
        Samples.write(
                folder, "remote/terragrunt.hcl", "terraform {\n  source = \"git::https://example.com/m.git\"\n}\n");
        Samples.write(folder, "broken/terragrunt.hcl", "inputs = {\n");

        assertThat(Cli.run(folder, "simulate", "remote").err())
                .contains("remote/terragrunt.hcl runs no module of the project");
        assertThat(Cli.run(folder, "simulate", "broken").err()).contains("broken/terragrunt.hcl:");
    }
}
