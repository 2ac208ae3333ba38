package dev.failpath.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A fix for a script that is put together from pieces may change only that script, and must name all that it affects. */
class BootEditsTest {
    @TempDir
    Path folder;

    private String fixed(String name, String text) {
        Path file = Samples.write(folder, name, text);
        assertThat(Cli.findings(folder)).anyMatch(finding -> finding.startsWith("masked-failure"));
        Cli.run(folder, "check", "--fix", "--unsafe-fixes");
        return Samples.read(file);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "join(\"\\n\", [\"#!/bin/bash\", \"make\", \"echo done\"])",
                "\"#cloud-config\\n${yamlencode({ runcmd = [local.tools[0], \"echo done\"] })}\"",
                "\"#cloud-config\\n${yamlencode({ runcmd = [join(\" \", [\"make\", \"all\"]), \"echo done\"] })}\"",
                "\"#cloud-config\\n${yamlencode({ runcmd = [[\n\"make\",\n\"all\"], \"echo done\"] })}\"",
                "<<EOT\n#cloud-config\nruncmd:\n  -\n    - make\n    - all\n  - echo done\nEOT",
                "<<EOT\n#cloud-config\nruncmd:\n%{ for t in local.tools ~}\n  - make ${t}\n%{ endfor ~}\n  - echo done\nEOT"
            })
    void errexitIsNotAddedToASeparatorOrToAnotherList(String userData) {
        String main = "locals {\n  tools = [\"make\"]\n}\nresource \"hcloud_server\" \"web\" {\n  user_data = "
                + userData + "\n}\n";

        assertThat(fixed("main.tf", main)).doesNotContain("set -e");
    }

    @Test
    void errexitIsNotAddedToALocalThatOnlyStartsTheScript() {
        String main = """
                locals { tool = "make all" }
                resource "google_compute_instance" "web" {
                  metadata_startup_script = "${local.tool}; echo done"
                }
                """;

        assertThat(fixed("main.tf", main)).doesNotContain("set -e");
    }

    @Test
    void errexitDoesNotDisplaceAComputedShebangInPacker() {
        String template = """
                source "null" "a" {}
                locals { header = "#!/bin/bash" }
                build {
                  sources = ["source.null.a"]
                  provisioner "shell" { inline = [local.header, "make", "echo done"] }
                }
                """;

        assertThat(fixed("a.pkr.hcl", template)).contains("[local.header, \"make || exit 1\"");
    }

    @Test
    void theRiskNamesEveryMachineThatRunsTheText() {
        Samples.write(folder, "main.tf", """
                locals { boot = "#!/bin/bash\\nmake\\necho done\\n" }
                resource "aws_instance" "a" { user_data = local.boot }
                resource "hcloud_server" "b" { user_data = local.boot }
                """);

        assertThat(Cli.report(folder).at("/findings/0/fix/risk").asText())
                .contains("restarts `aws_instance.a`", "replaces `hcloud_server.b`");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--fix", "--diff"})
    void aRunThatEditsABootScriptSaysWhatThatDoes(String option) {
        Samples.write(
                folder,
                "boot/main.tf",
                "resource \"hcloud_server\" \"a\" { user_data = \"#!/bin/sh\\nmake\\necho done\" }");
        Samples.write(folder, "other/main.tf", """
                resource "terraform_data" "a" {
                  provisioner "local-exec" { command = "make; echo done" }
                }
                """);

        assertThat(Cli.run(folder, "check", option, "--unsafe-fixes", "boot").err())
                .contains("replace or restart");
        assertThat(Cli.run(folder, "check", option, "--unsafe-fixes", "other").err())
                .contains("1 fix")
                .doesNotContain("restart");
    }
}
