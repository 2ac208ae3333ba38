package dev.failpath.project;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kind of file that failpath reads, as people save it. */
class SavedFilesTest {
    private static final Map<String, String> FILES = Map.of(
            "a b/é.tf", """
        # Größe 大小
        variable "user" {}
        resource "terraform_data" "step" {
          provisioner "local-exec" {
            command = <<-SH
              useradd ${var.user}
            SH
          }
          provisioner "local-exec" {
            command = "sh 'é x.sh'"
          }
        }
        """,
            "a b/é x.sh", "#!/bin/sh\n# café\nif true; then\n  flaky-tool\nfi\n",
            "a b/terraform.tfvars", "# café\nuser = \"zoë\"\n",
            "json/main.tf.json", """
        {"resource": {"terraform_data": {"step": {
          "provisioner": {"local-exec": {"command": "mkdir ü; mkdir /x"}}
        }}}}
        """,
            "pipeline.yaml", """
        # café
        pipeline:
          identifier: p
          stages:
            - stage: {identifier: s, type: Custom, spec: {execution: {steps: [{step: {identifier: a, type: TerraformApply}}]}}}
        """,
            ".failpath.yaml",
                    "# café\nbaseline: old.json\nrules: {crlf-script: off}\ncommands:\n  flaky-tool: {attempts: one}\n",
            "old.json", """
        {"version": 1, "entries": [
          {"file": "gone é.tf", "rule": "bashism", "address": "", "text": "0"}
        ]}
        """);

    private static final Map<String, UnaryOperator<String>> HABITS = Map.of(
            "byte order mark", text -> "\uFEFF" + text,
            "CRLF", text -> text.replace("\n", "\r\n"),
            "no final newline", String::stripTrailing,
            "tabs",
                    text -> text.contains("# café\npipeline") || text.contains("rules:")
                            ? text.replace("# café", "#\tcafé")
                            : text.replace("  ", "\t"));

    @TempDir
    Path folder;

    static Stream<String> names() {
        return FILES.keySet().stream().sorted();
    }

    @ParameterizedTest
    @MethodSource("names")
    void habitsChangeNothing(String name) {
        FILES.forEach((each, text) -> Samples.write(folder, each, text));
        List<String> clean = results();
        assertThat(String.join("\n", clean))
                .contains(
                        "the user `zoë`",
                        "missing-retry a b/é x.sh:4",
                        "json/main.tf.json:2",
                        "pipeline.yaml:5",
                        "\"mended\":1");

        HABITS.forEach((habit, save) -> {
            Samples.write(folder, name, save.apply(FILES.get(name)));
            assertThat(results()).as(habit).isEqualTo(clean);
        });
    }

    @Test
    void aLatinOneCommentInAScriptChangesNothing() throws IOException {
        FILES.forEach((each, text) -> Samples.write(folder, each, text));
        List<String> clean = results();

        Files.writeString(folder.resolve("a b/é x.sh"), FILES.get("a b/é x.sh"), StandardCharsets.ISO_8859_1);

        assertThat(results()).isEqualTo(clean);
    }

    @ParameterizedTest
    @MethodSource("names")
    void utf16IsNamedAsTheCause(String name) throws IOException {
        FILES.forEach((each, text) -> Samples.write(folder, each, text));
        for (Charset charset : List.of(StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
            Files.writeString(folder.resolve(name), "\uFEFF" + FILES.get(name), charset);

            Cli run = Cli.run(folder);

            assertThat(run.out() + run.err()).contains("not valid UTF-8; save it as UTF-8");
        }
    }

    private List<String> results() {
        JsonNode report = Cli.report(folder);
        return Stream.concat(
                        report.get("findings")
                                .valueStream()
                                .map(finding -> Cli.brief(finding) + " "
                                        + finding.get("message").asText()),
                        Stream.of(report.get("summary").toString()))
                .toList();
    }
}
