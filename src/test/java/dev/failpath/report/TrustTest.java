package dev.failpath.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a stranger's files cannot bring into a report. */
class TrustTest {
    private static final String SECRET = "hunter2";

    @TempDir
    Path folder;

    static Stream<String> commands() {
        return Stream.of(
                        Stream.of("text", "json", "sarif", "github", "gitlab", "junit")
                                .map("check --format "::concat),
                        Stream.of("text", "json", "markdown", "mermaid", "html").map("simulate --format "::concat),
                        Stream.of("check --diff --unsafe-fixes"))
                .flatMap(Function.identity());
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aSensitiveValueIsInNoOutput(String command) {
        Samples.write(folder, "terraform.tfvars", "given = \"hunter2\"\n");
        Samples.write(folder, "main.tf", """
        resource "terraform_data" "step" {
          provisioner "local-exec" {
            command = "set -e; mkdir out ${var.key} ${var.given} ${var.flag}; useradd ${sensitive("hunter2")}"
          }
        }
        variable "key" {
          default   = "hunter2"
          sensitive = true
        }
        variable "given" { sensitive = true }
        variable "flag" { ephemeral = true }
        """);

        assertThat(outputOf(command + " --var flag=hunter2"))
                .containsAnyOf("main.tf", "flowchart")
                .doesNotContain(SECRET);
    }

    @Test
    void aPasswordInAMapIsNotQuoted() {
        Samples.write(folder, "main.tf", """
        resource "terraform_data" "step" {
          provisioner "local-exec" {
            environment = { PASSWORD = "hunter2" }
            command     = "useradd app"
          }
        }
        """);

        assertThat(outputOf("simulate --format html")).contains("PASSWORD").doesNotContain(SECRET);
    }

    @ParameterizedTest
    @ValueSource(strings = {"key = \"hunter2", "key = a hunter2", "key = \"${hunter2:-x}\"", "hunter2 hunter2 ="})
    void aBrokenVariableFileIsNotQuoted(String line) {
        Samples.write(folder, "main.tf", Samples.localExec("true"));
        Samples.write(folder, "terraform.tfvars", line + "\n");

        assertThat(outputOf("check")).contains("terraform.tfvars:1").doesNotContain(SECRET);
    }

    @ParameterizedTest
    @MethodSource("commands")
    void nothingComesFromOutsideTheProject(String command) throws IOException {
        Path outside = Samples.write(folder, "outside.sh", "useradd hunter2\n");
        Path project = Samples.write(
                        folder,
                        "project/main.tf",
                        Samples.localExec("mkdir x; . ../outside.sh; sh link.sh; sh up/outside.sh; sh " + outside
                                + "; ${file(\"../outside.sh\")}; ${templatefile(\"link.sh\", {})}"))
                .getParent();
        Files.createSymbolicLink(project.resolve("link.sh"), outside);
        Files.createSymbolicLink(project.resolve("up"), folder);

        Cli run = Cli.run(project, command.split(" ", -1));

        assertThat(run.out())
                .containsAnyOf("main.tf", "flowchart")
                .doesNotContain(SECRET)
                .doesNotContain("`useradd` fails");
    }

    @Test
    void aLinkDoesNotTellWhetherAFileOutsideExists() throws IOException {
        Path project = Files.createDirectories(folder.resolve("project"));
        Files.createSymbolicLink(project.resolve("main.tf"), folder.resolve("outside.tf"));
        String before = Cli.run(project).out();

        Samples.write(folder, "outside.tf", "");

        assertThat(Cli.run(project).out()).isEqualTo(before).contains("outside the project");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void namesAndScriptsStayText(String command) {
        String name = "a\u001B[2J\n::error::<img src=x>##[error].tf";
        Samples.write(folder, name, """
        resource "terraform_data" "step" {
          for_each = toset(["\\u001B[2J\\n::error::<img src=x>"])
          provisioner "local-exec" {
            command = <<SH
        mkdir "/\u001B[2J<img src=x>${each.key}"
        ::error::x
        SH
          }
        }
        """);

        String output = outputOf(command);

        assertThat(output).isNotEmpty().doesNotContain("\u001B").doesNotContainPattern("(?m)^\\s*::error::");
        if (command.matches(".*(html|junit|mermaid)")) {
            assertThat(output).doesNotContain("<img src=x");
        }
        if (command.matches(".*(text|github|fixes)")) {
            assertThat(output).doesNotContain("##[");
        }
    }

    private String outputOf(String command) {
        Cli run = Cli.run(folder, command.split(" ", -1));
        assertThat(run.status()).as(run.err()).isLessThan(2);
        return run.out() + run.err();
    }
}
