package dev.failpath.packer;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Packer's steps get the fixes, ignore comments, baseline, hook and reports that provisioners have. */
class PackerHostTest {
    private static final String FILE = "image.pkr.hcl";
    private static final String MASKED = """
            inline_shebang = "/bin/bash"
            inline         = ["systemctl enable app", "echo done"]""";

    @TempDir
    Path folder;

    /** The arguments start on line 5. */
    private static String template(String arguments) {
        return """
                build {
                  sources = ["source.qemu.app"]

                  provisioner "shell" {
                %s  }
                }
                """.formatted(arguments.indent(4));
    }

    @Test
    void aFixAddsErrexitToInline() {
        Path file = Samples.write(folder, FILE, template(MASKED));

        Cli.run(folder, "--fix", "--unsafe-fixes");

        assertThat(Samples.read(file)).isEqualTo(template(MASKED.replace("[", "[\"set -e\", ")));
        assertThat(Cli.findings(folder)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "inline = [\"source /etc/profile\"]",
                "inline = [\"#!/bin/sh -e\", \"source /etc/profile\"]",
                "inline_shebang = \"/bin/sh -e\"\ninline = [\"source /etc/profile\"]"
            })
    void aFixSwitchesToBashAndKeepsErrexit(String arguments) {
        Path file = Samples.write(folder, FILE, template(arguments));

        Cli.run(folder, "--fix", "--unsafe-fixes");

        assertThat(Samples.read(file)).containsOnlyOnce("/bin/bash -e").doesNotContain("/bin/sh");
        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void noShebangIsEditedWhereTheCommandChoosesTheShell() {
        String text = template("execute_command = \"sudo sh -eux '{{.Path}}'\"\ninline = [\"source /etc/profile\"]");
        Path file = Samples.write(folder, FILE, text);

        assertThat(Cli.run(folder, "--fix", "--unsafe-fixes").out()).contains("in place of `sh` in `execute_command`");
        assertThat(Samples.read(file)).isEqualTo(text);
    }

    @Test
    void anIgnoreCommentCoversTheStepAndItsScript() {
        Samples.write(folder, "setup.sh", "systemctl enable app\necho done\n");
        Samples.write(
                folder,
                FILE,
                template("script = \"setup.sh\"")
                        .replace("  provisioner", "  # failpath-ignore: masked-failure\n  provisioner"));

        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void theBaselineHoldsWhenLinesMove() {
        Samples.write(folder, FILE, template(MASKED));
        Cli.run(folder, "--write-baseline", "old.json");
        Samples.write(folder, FILE, "locals {}\n\n" + template(MASKED));

        JsonNode report = Cli.report(folder, "--baseline", "old.json");

        assertThat(report.get("findings")).isEmpty();
        assertThat(report.at("/summary/baselined").asInt()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"image/" + FILE, "scripts/setup.sh", "image/a.auto.pkrvars.hcl"})
    void theHookChecksTheTemplateOfAnyFileThatItUses(String named) {
        Samples.write(folder, "scripts/setup.sh", "#!/bin/sh\nsystemctl enable app\necho done\n");
        Samples.write(folder, "image/a.auto.pkrvars.hcl", "name = \"setup\"\n");
        Samples.write(
                folder,
                "image/" + FILE,
                template("script = \"${path.root}/../scripts/${var.name}.sh\"") + "variable \"name\" {}\n");
        Samples.write(folder, "other/" + FILE, template(MASKED));
        Samples.commit(folder);

        assertThat(Cli.findings(folder, "--hook", named)).containsExactly("masked-failure scripts/setup.sh:2");
    }

    @Test
    void theKindCanBeTurnedOff() {
        Samples.write(folder, FILE, template(MASKED));
        Samples.write(folder, ".failpath.yaml", "version: 1\nhosts: {packer: off}\n");

        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void aSyntaxErrorLeavesTheOtherTemplatesChecked() {
        Samples.write(folder, "broken.pkr.hcl", "build {\n  sources = = 1\n}\n");
        Samples.write(folder, FILE, template(MASKED));

        assertThat(Cli.findings(folder))
                .containsExactly("syntax-error broken.pkr.hcl:2", "masked-failure image.pkr.hcl:6");
    }

    @Test
    void lineEndsAndAByteOrderMarkChangeNothing() {
        Samples.write(
                folder,
                FILE,
                "\uFEFF"
                        + template("inline = [<<-EOT\n  set +e\n  systemctl enable app\n  echo done\nEOT\n]")
                                .replace("\n", "\r\n"));

        assertThat(Cli.findings(folder)).containsExactly("masked-failure image.pkr.hcl:7");
    }

    @Test
    void onlyAnUploadThatIsNotBinaryConvertsLineEnds() {
        Samples.write(folder, "setup.sh", "#!/bin/sh\r\nsystemctl enable app\r\n");
        Samples.write(folder, FILE, template("script = \"setup.sh\""));
        assertThat(Cli.findings(folder)).isEmpty();

        Samples.write(folder, FILE, template("script = \"setup.sh\"\nbinary = true"));
        assertThat(Cli.findings(folder)).containsExactly("crlf-script setup.sh:1");

        Samples.write(folder, FILE, template("script = \"setup.sh\"").replace("\"shell\"", "\"shell-local\""));
        assertThat(Cli.findings(folder)).containsExactly("crlf-script setup.sh:1");
    }

    @Test
    void utf16IsNamedAsTheCause() throws IOException {
        Files.writeString(folder.resolve(FILE), template(MASKED), UTF_16);

        assertThat(Cli.run(folder).out()).contains("save it as UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "json", "sarif"})
    void noSecretIsPrinted(String format) {
        Samples.write(folder, "a.auto.pkrvars.hcl", "seat = \"planted-one\"\n");
        Samples.write(folder, "b.auto.pkrvars.hcl", "other = \"planted-two\" oops\n");
        Samples.write(
                folder,
                FILE,
                template(
                                "inline_shebang = \"/bin/bash\"\ninline = [\"${var.seat} a\", \"${local.code} b\", \"${var.db_password} c\", \"echo\"]")
                        + """
                variable "seat" { sensitive = true }
                variables { db_password = "planted-three" }
                local "code" {
                  expression = "planted-four"
                  sensitive  = true
                }
                """);

        assertThat(Cli.run(folder, "--format", format).out())
                .contains("masked-failure", "syntax-error")
                .doesNotContain("planted");
    }

    @Test
    void jsonSyntaxIsRead() {
        Samples.write(folder, "image.pkr.json", """
                {
                  "variable": {"shell": {"type": "string", "default": "/bin/bash"}},
                  "build": {"sources": ["source.qemu.app"], "provisioner": [{"shell": {
                    "inline_shebang": "${var.shell}",
                    "inline": ["systemctl enable app", "echo done"]
                  }}]}
                }
                """);
        assertThat(Cli.findings(folder)).containsExactly("masked-failure image.pkr.json:5");

        Cli.run(folder, "--fix", "--unsafe-fixes");

        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void independentTemplatesKeepTheirOwnNames() {
        String step = template("inline_shebang = local.shell\ninline = [\"systemctl enable app\", \"echo done\"]");
        Samples.write(folder, "a.pkr.hcl", step + "locals { shell = \"/bin/bash -e\" }\n");
        Samples.write(folder, "b.pkr.hcl", step + "locals { shell = \"/bin/bash\" }\n");

        assertThat(Cli.findings(folder)).containsExactly("masked-failure b.pkr.hcl:6");
    }

    @Test
    void aFileThatAMakefileMayMakeIsNoError() {
        Samples.write(folder, FILE, template("script = \"${path.root}/out/setup.sh\""));
        assertThat(Cli.findings(folder)).contains("latent-error image.pkr.hcl:5");

        Samples.write(folder, "Makefile", "out/setup.sh: parts\n\tcat parts/* > $@\n");
        assertThat(Cli.findings(folder)).containsExactly("unread-script image.pkr.hcl:5");
    }

    @Test
    void aLocalScriptNeedsItsExecuteBit() {
        Samples.write(folder, "setup.sh", "#!/bin/sh\necho done\n");
        Samples.write(folder, FILE, template("script = \"setup.sh\"").replace("\"shell\"", "\"shell-local\""));
        Samples.commit(folder);

        assertThat(Cli.findings(folder)).containsExactly("latent-error image.pkr.hcl:5");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "inline = 3",
                "inline = [[], {}, null]",
                "inline = null",
                "scripts = {a = 1}",
                "script = \"\"",
                "script = \"/\"",
                "script = \"a\\u0000b\"",
                "inline = [\"a\"]\nexecute_command = \"'{{.Path}}\"",
                "inline = [\"a\"]\nexecute_command = \"{{.Vars}}\"",
                "inline = [\"{{ `\"]\nenv = 1\noverride = []",
                "inline = [local.a]\nmax_retries = []\nvalid_exit_codes = \"x\"\nonly = 1"
            })
    void aValueOfTheWrongKindIsNoInternalError(String arguments) {
        String step = template(arguments);
        Samples.write(
                folder,
                FILE,
                step + step.replace("\"shell\"", "\"shell-local\"") + step.replace("\"shell\"", "\"file\"")
                        + "locals { a = local.a }\n");

        assertThat(Cli.report(folder).at("/summary/scripts").asInt()).isEqualTo(2);
    }

    @Test
    void manyScriptsGiveOneNoteForEachAdvice() {
        List<String> names = IntStream.range(100, 400)
                .mapToObj(number -> "s" + number + ".sh")
                .toList();
        names.forEach(
                name -> Samples.write(folder, name, "#!/bin/sh -e\ncurl -fsSO https://example.com/" + name + ".tgz\n"));
        Samples.write(
                folder, FILE, template(names.stream().collect(Collectors.joining("\", \"", "scripts = [\"", "\"]"))));

        JsonNode findings = Cli.report(folder).get("findings");

        assertThat(findings)
                .singleElement()
                .satisfies(note -> assertThat(note.get("related")).hasSize(names.size() - 1));
    }
}
