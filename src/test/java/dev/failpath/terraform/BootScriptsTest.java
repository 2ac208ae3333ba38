package dev.failpath.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Shows that fixes, ignore comments, the baseline, the hook and the configuration work for boot scripts. */
class BootScriptsTest {
    private static final String SCRIPT = "#!/bin/bash\nsystemctl start app\necho done\n";
    private static final String FROM_FILE = server("file(\"${path.module}/boot.sh\")");

    @TempDir
    Path folder;

    private static String server(String userData) {
        return "resource \"hcloud_server\" \"web\" {\n  user_data = " + userData + "\n}\n";
    }

    private JsonNode onlyFinding() {
        JsonNode findings = Cli.report(folder).get("findings");
        assertThat(findings).hasSize(1);
        return findings.get(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<<-EOT\n    #!/bin/bash\n    systemctl start app\n    echo done\n  EOT",
                "\"#!/bin/bash\\nsystemctl start app\\necho done\\n\"",
                "<<-EOT\n    #cloud-config\n    runcmd:\n      - [systemctl, start, app]\n      - echo done\n  EOT",
                "<<-EOT\n    #cloud-config\n    runcmd:\n      - |\n        systemctl start app\n        echo done\n  EOT",
                "\"#cloud-config\\n${yamlencode({ runcmd = [\"systemctl start app\", \"echo done\"] })}\"",
                "base64gzip(templatefile(\"${path.module}/boot.sh\", {}))"
            })
    void theFixStartsTheScriptWithErrexit(String userData) {
        Path main = Samples.write(folder, "main.tf", server(userData));
        Path script = Samples.write(folder, "boot.sh", SCRIPT);
        assertThat(onlyFinding().at("/fix/risk").asText()).endsWith("the edit replaces `hcloud_server.web`");

        Cli.run(folder, "check", "--fix", "--unsafe-fixes");

        assertThat(Samples.read(main) + Samples.read(script)).containsOnlyOnce("set -e");
        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void noOptionIsAddedToAWordOfAList() {
        Samples.write(folder, "main.tf", server("\"#cloud-config\\nbootcmd: [[mkdir, /opt/app]]\""));

        assertThat(onlyFinding().get("rule").asText()).isEqualTo("not-idempotent");
        assertThat(onlyFinding().hasNonNull("fix")).isFalse();
    }

    @Test
    void anIgnoreCommentWorksOnTheResourceAndInACloudConfig() {
        Samples.write(folder, "a/main.tf", "# failpath-ignore: masked-failure\n" + FROM_FILE);
        Samples.write(folder, "a/boot.sh", SCRIPT);
        Samples.write(folder, "b/main.tf", server("file(\"boot.yaml\")"));
        Samples.write(
                folder,
                "b/boot.yaml",
                "#cloud-config\nruncmd:\n  # failpath-ignore: masked-failure\n  - systemctl start app\n  - echo done\n");

        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void theBaselineAcceptsAFindingWhoseLineHasMoved() {
        String main = server("<<EOT\n" + SCRIPT + "EOT");
        Samples.write(folder, "main.tf", main);
        assertThat(onlyFinding().at("/scripts/0/address").asText()).isEqualTo("hcloud_server.web");
        Cli.run(folder, "check", "--write-baseline", "accepted.json");

        Samples.write(folder, "main.tf", "\n\n" + main);

        assertThat(Cli.findings(folder, "--baseline", "accepted.json")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"infra/main.tf", "infra/boot.sh"})
    void theHookChecksTheModuleOfAFile(String changed) {
        Samples.write(folder, "infra/main.tf", FROM_FILE);
        Samples.write(folder, "infra/boot.sh", SCRIPT);
        Samples.commit(folder);

        assertThat(Cli.findings(folder, "--hook", changed)).containsExactly("masked-failure infra/boot.sh:2");
    }

    @Test
    void theConfigurationTurnsBootScriptsOff() {
        Samples.write(folder, "main.tf", FROM_FILE);
        Samples.write(folder, "boot.sh", SCRIPT);
        Samples.write(folder, ".failpath.yaml", "hosts: {boot: off}");

        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void aTeamAddsAnArgumentInANestedBlock() {
        Samples.write(
                folder,
                "main.tf",
                "resource \"acme_server\" \"a\" {\n  boot {\n    data = { script = file(\"boot.sh\") }\n  }\n}\n");
        Samples.write(folder, "boot.sh", SCRIPT);
        assertThat(Cli.findings(folder)).isEmpty();

        Samples.write(
                folder,
                ".failpath.yaml",
                "boot-scripts: [{resource: acme_server, argument: boot.data.script, limit: 10}]");

        assertThat(Cli.findings(folder)).containsExactly("masked-failure boot.sh:2", "latent-error main.tf:3");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{resource: a}|takes a list",
                "[{argument: b}]|needs `resource`",
                "[{resource: a, argument: 'b[0]'}]|needs `argument`",
                "[{resource: a, argument: b, limit: 16KB}]|a number of bytes",
                "[{resource: a, argument: b, runner: bash}]|one of cloud-init",
                "[{resource: a, argument: b, edits: replaces}]|the nearest is `edit`"
            })
    void aFaultyEntryIsRefused(String entries, String message) {
        Samples.write(folder, ".failpath.yaml", "boot-scripts: " + entries);

        Cli run = Cli.run(folder, "check");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(".failpath.yaml:1: ", message);
    }

    @Test
    void aSyntaxErrorInTheFileIsReported() {
        Samples.write(folder, "main.tf", server("\"#!/bin/sh"));

        assertThat(Cli.findings(folder)).containsExactly("syntax-error main.tf:2");
    }

    @Test
    void onlyCloudInitConvertsLineEnds() {
        Samples.write(folder, "boot.sh", "#!/bin/bash\r\nsystemctl start app\r\n");
        Samples.write(folder, "main.tf", FROM_FILE.replace("\n", "\r\n"));
        assertThat(Cli.findings(folder)).isEmpty();

        Samples.write(
                folder,
                "main.tf",
                "resource \"google_compute_instance\" \"a\" { metadata_startup_script = file(\"boot.sh\") }");

        assertThat(Cli.findings(folder)).containsExactly("crlf-script boot.sh:1");
    }

    @Test
    void aByteOrderMarkHidesTheHeaderUnlessATemplateDropsIt() {
        Samples.write(folder, "boot.sh", "\uFEFF#!/bin/bash\nsystemctl start app\n");
        Samples.write(folder, "main.tf", FROM_FILE);
        assertThat(onlyFinding().get("message").asText()).startsWith("A byte order mark");

        Samples.write(folder, "main.tf", "\uFEFF" + server("templatefile(\"boot.sh\", {})"));

        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void utf16IsNamed() throws IOException {
        Samples.write(folder, "main.tf", FROM_FILE);
        Files.writeString(folder.resolve("boot.sh"), "\uFEFF" + SCRIPT, StandardCharsets.UTF_16LE);

        assertThat(onlyFinding().get("message").asText()).contains("UTF-16");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "json", "sarif"})
    void noSecretIsPrinted(String format) {
        Samples.write(
                folder,
                "main.tf",
                server("base64encode(templatefile(\"boot.yaml\", { password = \"hunter2hunter2\" }))"));
        Samples.write(
                folder,
                "boot.yaml",
                "#cloud-config\nruncmd:\n  - DB_PASSWORD=swordfish99 appctl login --password ${password}\n  - echo done\n");

        assertThat(Cli.run(folder, "check", "--format", format).out())
                .contains("masked-failure")
                .doesNotContain("hunter2", "swordfish");
    }

    @Test
    void theConsequenceIsThatOfWhoeverNotices() {
        String script = "\"#!/bin/sh\\ngit clone https://example.com/a.git /opt/a\"";
        String waiting = """
                  connection { host = %s.ipv4_address }
                  provisioner "remote-exec" {
                    inline = ["timeout 600 cloud-init status --wait || [ $? -eq 2 ] || exit 1"]
                  }
                """;
        Samples.write(folder, "nobody/main.tf", server(script));
        Samples.write(folder, "own/main.tf", server(script + "\n" + waiting.formatted("self")));
        Samples.write(
                folder,
                "unchecked/main.tf",
                server(script + "\n" + waiting.formatted("self").replace("[ $? -eq 2 ] || exit 1", "true")));
        Samples.write(
                folder,
                "other/main.tf",
                server(script) + "resource \"terraform_data\" \"a\" {\n" + waiting.formatted("hcloud_server.web")
                        + "}\n");

        assertThat(Cli.report(folder)
                        .get("findings")
                        .valueStream()
                        .filter(finding -> finding.get("rule").asText().equals("missing-retry"))
                        .map(finding -> finding.get("file").asText() + " "
                                + finding.get("consequence").asText()))
                .containsExactly(
                        "nobody/main.tf silent",
                        "other/main.tf stuck",
                        "own/main.tf replaces",
                        "unchecked/main.tf silent");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "#cloud-config\\napt-get update\\nmake|has no keys",
                "#cloud-config\\n- make|has no keys",
                "#cloud-config\\nwrite_files:\\n  path: /a\\n  content: b|`write_files` is not a list",
                "#cloud-config\\nruncmd:\\n\\t- make|: YAML cannot be indented",
                "#cloud-config\\nruncmd: [[echo, a, '>', /etc/motd]]|`>` is only an argument",
                "#cloud-config\\nruncmd: [[systemctl daemon-reload]]|No shell splits this",
                "Content-Type: multipart/mixed; boundary=b\\n\\n--b\\n\\n#!/bin/sh\\n--b--|no `MIME-Version`"
            })
    void theErrorNamesWhyNothingRuns(String userData, String message) {
        Samples.write(folder, "main.tf", server('"' + userData + '"'));

        assertThat(Cli.report(folder)
                        .get("findings")
                        .valueStream()
                        .filter(finding -> finding.get("rule").asText().equals("latent-error")))
                .singleElement()
                .satisfies(
                        finding -> assertThat(finding.get("message").asText()).contains(message));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "\\n---\\n", "\\n{}", "\\nwrite_files: []", "\\nruncmd: [[sh, -c, 'echo a > /etc/motd']]"})
    void aCloudConfigMayBeEmptyOrStartAShell(String body) {
        Samples.write(folder, "main.tf", server("\"#cloud-config" + body + "\""));

        assertThat(Cli.findings(folder)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "startup-script = \"echo b\"|latent-error main.tf:3",
                "startup-script = var.unset|",
                "startup-script-url = \"gs://a/b.sh\"|unread-script main.tf:3",
                "windows-startup-script-ps1 = \"dir\"|unread-script main.tf:3"
            })
    void googlesOtherKeysAreNotPassedOver(String entry, String finding) {
        Samples.write(folder, "main.tf", """
                resource "google_compute_instance" "a" {
                  metadata_startup_script = "echo a"
                  metadata = { %s }
                }
                variable "unset" {}
                """.formatted(entry));

        assertThat(Cli.findings(folder)).isEqualTo(Stream.ofNullable(finding).toList());
    }

    @Test
    void noExcerptShowsAScriptInBase64() {
        String encoded = Base64.getEncoder()
                .encodeToString(("#!/bin/sh\nTOKEN=hunter2\n" + SCRIPT).getBytes(StandardCharsets.UTF_8));
        Samples.write(folder, "main.tf", server('"' + encoded + '"'));

        assertThat(Cli.run(folder, "check").out())
                .contains("`systemctl start` fails")
                .doesNotContain(encoded.substring(12, 32));
    }

    @ParameterizedTest
    @ValueSource(strings = {"passwd app", "names=(a b)"})
    void aFaultThatNobodyNoticesIsSilentEvenIfItEndsTheScript(String command) {
        Samples.write(folder, "main.tf", server("\"#!/bin/sh\\n" + command + "\""));

        assertThat(onlyFinding().get("consequence").asText()).isEqualTo("silent");
    }
}
