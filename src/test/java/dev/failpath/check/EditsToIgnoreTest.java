package dev.failpath.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.check.fix.Rewrite;
import dev.failpath.check.lint.Progress;
import dev.failpath.cli.Cli;
import dev.failpath.project.Projects;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.rule.Finding;
import dev.failpath.source.Edit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The comments that hide one finding, as an editor's quick fix adds them. */
class EditsToIgnoreTest {
    private static final String TWO_ITEMS = """
            resource "terraform_data" "step" {
              connection {
                host = "192.0.2.1"
              }
              provisioner "remote-exec" {
                inline = [
                  "set -e",
                  "apt-get install a",
                  "yum install b",
                  "./deploy",
                ]
              }
            }
            """;

    @TempDir
    Path folder;

    private List<Edit> editsFor(String rule, String reason) throws IOException {
        Path root = folder.toRealPath();
        ReadOptions options = Samples.readOptions(root);
        Check check = Check.run(
                Projects.open(List.of(root), options).get(0),
                new CheckOptions(Set.of(), Set.of(), null, false, null, root),
                new Progress() {});
        Finding first = check.result(false).entries().stream()
                .map(CheckResult.Entry::finding)
                .filter(finding -> finding.rule().equals(rule))
                .findFirst()
                .orElseThrow();
        return check.editsToIgnore(first, reason);
    }

    private String ignore(String rule, String reason) throws IOException {
        for (Rewrite rewrite : Rewrite.allOf(editsFor(rule, reason))) {
            rewrite.save();
        }
        return Samples.read(folder.resolve("main.tf"));
    }

    @Test
    void aCommentGoesAboveTheItemAndLeavesItsNeighbour() throws IOException {
        Samples.write(folder, "main.tf", TWO_ITEMS);

        assertThat(ignore("interactive-command", "preseeded"))
                .contains("\n      # failpath-ignore: interactive-command -- preseeded\n      \"apt-get install a\",");
        assertThat(Cli.scriptFindings(folder, "--disable=missing-retry"))
                .containsExactly("interactive-command main.tf:10");
    }

    @Test
    void oneCauseGetsOneComment() throws IOException {
        Samples.write(folder, "main.tf", TWO_ITEMS.replace("set -e", "./one").replaceAll("\\S+ install", "\"./run"));

        assertThat(ignore("masked-failure", "old"))
                .containsOnlyOnce("failpath-ignore")
                .contains("-- old\n    inline = [");
        assertThat(Cli.scriptFindings(folder)).isEmpty();
    }

    @Test
    void aSharedScriptStaysAsItIsAndEachOfItsHostsGetsAComment() throws IOException {
        Path script = Samples.write(folder, "step.sh", "#!/bin/sh\n./one\n./two\n");
        Samples.write(
                folder,
                "main.tf",
                Samples.remoteScript() + Samples.remoteScript().replace("\"step\"", "\"other\""));

        assertThat(ignore("masked-failure", "old").lines().filter(line -> line.contains("failpath-ignore")))
                .hasSize(2);
        assertThat(script).hasContent("#!/bin/sh\n./one\n./two\n");
        assertThat(Cli.scriptFindings(folder)).isEmpty();
    }

    @Test
    void aCommentWithTheSameReasonIsExtended() throws IOException {
        Samples.write(folder, "main.tf", Samples.localExec("kubectl create namespace a && ./deploy | tee log"));

        ignore("masked-failure", "old");

        assertThat(ignore("not-idempotent", "old"))
                .containsOnlyOnce("failpath-ignore: masked-failure, not-idempotent -- old");
        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void userDataStaysAsItIs() throws IOException {
        String text = "<<-SH\n    #!/bin/sh\n    ./one\n    ./two\n  SH\n";
        Samples.write(
                folder,
                "main.tf",
                "resource \"aws_instance\" \"web\" {\n  ami       = \"a\"\n  user_data = " + text + "}\n");

        assertThat(ignore("masked-failure", "old"))
                .contains("  ami = \"a\"\n  # failpath-ignore: masked-failure -- old\n  user_data = " + text);
        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void lineEndsAndAByteOrderMarkAreKeptAndTheReasonStaysText() throws IOException {
        String module = "\uFEFF"
                + Samples.localExec("./one; ./two").replace("\n", "\r\n").replace("    ", "\t\t");
        Samples.write(folder, "main.tf", module);

        assertThat(ignore("masked-failure", "a\r\nb\u2028${c} # failpath-ignore-file: bashism"))
                .isEqualTo(module.replace(
                        "\t\t",
                        "\t\t# failpath-ignore: masked-failure -- a b $ {c} # failpath ignore-file: bashism\r\n\t\t"));
        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void anotherToolsCommentStaysNextToItsCode() throws IOException {
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec("./one; ./two").replace("    command", "    # tflint-ignore: all\n    command"));

        assertThat(ignore("masked-failure", "old")).contains("-- old\n    # tflint-ignore: all\n    command");
        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void jsonGetsNoComment() throws IOException {
        Samples.write(folder, "main.tf.json", """
                {"resource": {"terraform_data": {"step": {"provisioner": {"local-exec": {
                  "command": "./one; ./two"
                }}}}}}
                """);

        assertThat(editsFor("masked-failure", "old")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "filemd5(\"app/main.tf\")",
                "file(local.source)",
                "filemd5(format(\"%s/app/main.tf\", path.module))",
                "filemd5(join(\"/\", [path.module, \"app/main.tf\"]))",
                "[for name in [\"app/main.tf\"] : filesha1(\"${path.module}/${name}\")]",
                "[for name in fileset(\"${path.module}/app\", \"**\") : filesha1(\"${path.module}/app/${name}\")]"
            })
    void aFileThatATriggerHashesGetsNoComment(String trigger) throws IOException {
        String module = """
                locals {
                  source = "${path.module}/app/main.tf"
                }
                resource "terraform_data" "image" {
                  triggers_replace = %s
                }
                """.formatted(trigger);
        Samples.write(folder, "app/main.tf", Samples.localExec("./one; ./two"));
        Samples.write(folder, "main.tf", module);
        assertThat(editsFor("masked-failure", "old")).isEmpty();

        Samples.write(folder, "main.tf", module.replace("app", "other"));
        assertThat(editsFor("masked-failure", "old")).isNotEmpty();
    }

    @Test
    void anUploadedFileGetsNoCommentButACalledModuleDoes() throws IOException {
        String upload = Samples.remoteScript()
                .replace("remote-exec", "file")
                .replace("script = \"step.sh\"", "source = \"app/\"\ndestination = \"/app\"");
        Samples.write(folder, "app/main.tf", Samples.localExec("./one; ./two"));
        Samples.write(folder, "main.tf", upload);
        assertThat(editsFor("masked-failure", "old")).isEmpty();

        Samples.write(
                folder, "main.tf", upload.replace("app/", "other/") + "module \"app\" {\n  source = \"./app\"\n}\n");
        assertThat(editsFor("masked-failure", "old")).isNotEmpty();
    }

    @Test
    void noCommentIsOfferedThatWouldHideAnotherFindingToo() throws IOException {
        Samples.write(folder, "main.tf", Samples.localExec("apt-get install a && yum install b"));

        assertThat(editsFor("interactive-command", "old")).isEmpty();
    }

    @Test
    void aFileThatAVariableFileNamesGetsNoComment() throws IOException {
        Samples.write(folder, "app/main.tf", Samples.localExec("./one; ./two"));
        Samples.write(
                folder,
                "main.tf",
                "variable \"file\" { default = \"a.txt\" }\noutput \"hash\" { value = filemd5(var.file) }\n");
        assertThat(editsFor("masked-failure", "old")).isNotEmpty();

        Samples.write(folder, "terraform.tfvars", "file = \"app/main.tf\"\n");
        assertThat(editsFor("masked-failure", "old")).isEmpty();
    }
}
