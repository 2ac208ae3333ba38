package dev.failpath.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Data sources and actions that run a program get all that provisioners get. */
class ProgramHostsTest {
    private static final String EXTERNAL = """
            data "external" "a" {
              program = ["sh", "-c", <<-EOT
                mkdir out && echo '{}'
              EOT
              ]
            }
            """;
    private static final String ACTION = """
            action "local_command" "a" {
              config {
                command = "sh"
                arguments = ["-c", "mkdir out"]
              }
            }
            """;

    @TempDir
    Path folder;

    static Stream<Arguments> hosts() {
        return Stream.of(
                Arguments.of("external", EXTERNAL, "not-idempotent main.tf:3"),
                Arguments.of("action", ACTION, "not-idempotent main.tf:4"));
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void aFixRemovesTheFinding(String kind, String module, String finding) {
        Path file = Samples.write(folder, "main.tf", module);
        assertThat(Cli.findings(folder)).as(kind).containsExactly(finding);

        Cli.run(folder, "check", "--fix", "--unsafe-fixes");

        assertThat(Samples.read(file)).isEqualTo(module.replace("mkdir", "mkdir -p"));
        assertThat(Cli.findings(folder)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void aCommentTheBaselineAndTheConfigurationEachHideIt(String kind, String module, String finding) {
        Samples.write(folder, "main.tf", "# failpath-ignore: not-idempotent\n" + module);
        assertThat(Cli.findings(folder)).isEmpty();

        Samples.write(folder, "main.tf", module);
        assertThat(Cli.findings(folder)).containsExactly(finding);
        Cli.run(folder, "check", "--write-baseline", "known.json");
        Samples.write(folder, "main.tf", "\n\n" + module);
        assertThat(Cli.findings(folder, "--baseline", "known.json")).isEmpty();

        Samples.write(folder, ".failpath.yaml", "version: 1\nhosts:\n  " + kind + ": off\n");
        assertThat(Cli.run(folder, "check").out()).doesNotContain("not-idempotent");
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void aFileSavedOnWindowsIsReadAndABrokenOneIsReported(String kind, String module, String finding) {
        Samples.write(folder, "main.tf", "\uFEFF" + module.replace("\n", "\r\n"));
        assertThat(Cli.findings(folder)).as(kind).contains(finding);

        Samples.write(folder, "main.tf", module + "}");
        assertThat(Cli.findings(folder)).singleElement().asString().startsWith("syntax-error");
    }

    @Test
    void theHookFindsTheHostFromItsFileOrItsScript() {
        Samples.write(
                folder,
                "infra/main.tf",
                "data \"external\" \"a\" {\n  program = [\"sh\", \"${path.module}/a.sh\"]\n}\n");
        Samples.write(folder, "infra/a.sh", "echo working\necho '{}'\n");
        Samples.commit(folder);

        assertThat(Cli.findings(folder, "--hook", "infra/main.tf")).containsExactly("latent-error infra/a.sh:1");
        assertThat(Cli.findings(folder, "--hook", "infra/a.sh")).containsExactly("latent-error infra/a.sh:1");
    }

    @Test
    void aScriptNeedsItsExecuteBitOnlyIfItIsTheProgram() {
        Samples.write(folder, "main.tf", """
                data "external" "a" { program = ["${path.module}/a.sh"] }
                data "external" "b" { program = ["sh", "${path.module}/a.sh"] }
                data "external" "c" { program = ["sh", "-c", "chmod +x a.sh && ./a.sh"] }
                """);
        Samples.write(folder, "a.sh", "#!/bin/sh\necho '{}'\n");
        Samples.commit(folder);

        assertThat(Cli.findings(folder)).containsExactly("latent-error main.tf:1");
    }

    @Test
    void theFixForABashismNamesBashInTheList() {
        Path file = Samples.write(folder, "main.tf", ACTION.replace("mkdir out", "[[ -d a ]] || mkdir -p a"));

        Cli.run(folder, "check", "--fix", "--unsafe-fixes");

        assertThat(Samples.read(file)).contains("command = \"bash\"");
        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void jsonSyntaxHasDataSourcesChecksActionsAndTriggers() {
        Samples.write(folder, "main.tf.json", """
                {"data": {"external": {"a": {"program": ["sh", "-c", "echo hello"]}}},
                 "check": {"c": {"data": {"external": {"b": {"program": ["echo hello"]}}}}},
                 "action": {"local_command": {"c": {"config": {"command": "curl", "arguments": ["-fO", "https://example.com/a"]}}}},
                 "resource": {"terraform_data": {"d": {"lifecycle": {"action_trigger": {
                   "events": ["after_create"], "actions": ["action.local_command.c"]}}}}}}
                """);

        assertThat(Cli.report(folder)
                        .get("findings")
                        .valueStream()
                        .map(finding -> Cli.brief(finding) + " "
                                + finding.get("consequence").asText()))
                .containsExactlyInAnyOrder(
                        "latent-error main.tf.json:1 rejected",
                        "latent-error main.tf.json:2 rejected",
                        "missing-retry main.tf.json:3 silent");
    }

    @ParameterizedTest
    @ValueSource(strings = {"check", "simulate"})
    void noSecretIsPrinted(String command) {
        Samples.write(folder, "main.tf", """
                action "local_command" "a" {
                  config {
                    command   = "curl"
                    arguments = ["-u", "admin:hunter2hunter2", "-H", "Authorization: Bearer s3cr3ts3cr3t", "-X", "POST", "https://example.com/a"]
                  }
                }
                data "external" "b" {
                  program = ["sh", "-c", "echo start; PASSWORD=hunter2hunter2 vault read a"]
                }
                resource "terraform_data" "c" {
                  lifecycle {
                    action_trigger {
                      events  = [after_create]
                      actions = [action.local_command.a]
                    }
                  }
                }
                """);

        assertThat(Cli.run(folder, command, ".").out()).contains("silent").doesNotContain("hunter2", "s3cr3t");
    }
}
