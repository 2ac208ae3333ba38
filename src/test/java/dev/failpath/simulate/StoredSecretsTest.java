package dev.failpath.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that the values of a plan or a state decide branches and keys, and that no format prints any other. */
class StoredSecretsTest {
    /** No value is marked as sensitive, and no name suggests a secret. */
    private static final String MODULE = """
            variable "word" {}
            variable "tags" { type = map(string) }
            resource "terraform_data" "source" { input = var.word }
            resource "cloud_machine" "host" {}
            resource "terraform_data" "app" {
              triggers_replace = { dir = var.word }
              %s
              provisioner "local-exec" { command = "set -e; mkdir work; ./finish" }
              provisioner "local-exec" {
                when    = destroy
                command = "set -e; rm ${self.triggers_replace.dir} ${join(" ", keys(self.triggers_replace))}; ./finish"
              }
            }
            """;

    private static final String OBJECTS = """
            {"outputs": {"word": {"value": "canary-output"}}, "root_module": {"resources": [
              {"address": "terraform_data.source", "values": {"input": "canary-input", "output": "canary-copy"}},
              {"address": "cloud_machine.host", "values": {"address": "canary-host"}},
              {"address": "terraform_data.app", "tainted": %s,
               "values": {"id": "canary-id", "triggers_replace": {"dir": "canary-before", "canary-key": "a"}}}]}}
            """;

    private static final String PLAN = """
            {"format_version": "1.2",
             "variables": {"word": {"value": "canary"}, "tags": {"value": {"canary_key": "canary-tag"}}},
             "output_changes": {"word": {"after": "canary-output"}},
             "resource_changes": [
              {"address": "terraform_data.source", "change": {"actions": ["no-op"],
               "before": {"input": "canary", "output": "canary-copy"}, "after": {"input": "canary", "output": "canary-copy"}}},
              {"address": "cloud_machine.host", "change": {"actions": ["no-op"],
               "before": {"address": "canary-host"}, "after": {"address": "canary-host"}}},
              {"address": "terraform_data.app", "change": {"actions": ["delete", "create"],
               "before": {"triggers_replace": {"dir": "canary-before", "canary-key": "a"}},
               "after": {"triggers_replace": {"dir": "canary-after"}}}}],
             "prior_state": {"values": %s}}
            """.formatted(OBJECTS.formatted(false));

    private static final String STATE = "{\"format_version\": \"1.0\", \"values\": " + OBJECTS + "}";

    @TempDir
    Path folder;

    @Test
    void aValueIsNamedAfterItsOwnReference() {
        Samples.write(folder, "plan.json", PLAN);
        Samples.write(
                folder,
                "main.tf",
                MODULE.formatted(localExec("set -e; mkdir ${local.dir}; ./next"))
                        + "locals { dir = \"d-${var.word}\" }");

        assertThat(Cli.run(folder, "simulate", "--plan", "plan.json").out()).contains("`d-${var.word}` exists");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mkdir ${var.word} a-${var.word} ${self.triggers_replace.dir} ${self.id}",
                "mkdir ${terraform_data.source.output} ${terraform_data.source.input} ${cloud_machine.host.address}",
                "mkdir ${upper(var.word)} ${jsonencode(var.word)} ${replace(path.module, \".\", var.word)}",
                "%{for name, value in var.tags}mkdir ${name} ${value}; %{endfor}true",
                "mkdir ${terraform_data.source.output[var.word]} ${tonumber(var.word)}",
                "${var.word} start; sh ${var.word}.sh; ${file(var.word)}",
                "ssh ${cloud_machine.host.address} mkdir far; echo a >> ${var.word}",
                "cd ${var.word}; mkdir here",
                "mkdir test -n ${var.word}; mkdir case ${var.word}",
                "mkdir 'a; [ -n ${var.word}'; mkdir [ ${var.word} = a ]",
                "test() { mkdir $2; }; test -n ${var.word}",
                "[ -n \"$(mkdir ${var.word})\" ]"
            })
    void noValueInACommandIsPrinted(String script) {
        assertConcealed(localExec(script));
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
            provisioner "local-exec" {
              working_dir = var.word
              environment = merge(var.tags, { A = var.word, B = "case ${var.word}" })
              command     = "set -e; mkdir here $A $B"
            }""", """
            provisioner "local-exec" {
              interpreter = [var.word, "-c"]
              command     = "mkdir here"
            }""", """
            provisioner "file" {
              content     = "set -e; mkdir ${var.word}"
              destination = "/tmp/${var.word}.sh"
              connection { host = cloud_machine.host.address }
            }
            provisioner "remote-exec" {
              inline = ["set -e", "mkdir far", "sh /tmp/${var.word}.sh"]
              connection { host = cloud_machine.host.address }
            }
            provisioner "remote-exec" {
              script = var.word
              connection { host = var.word }
            }"""})
    void noValueInAnotherArgumentIsPrinted(String provisioners) {
        assertConcealed(provisioners);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            if [ "${var.word}" = canary ]; then mkdir taken; else mkdir other; fi
            if [ '${var.word}' != canary ]; then mkdir other; else mkdir taken; fi
            if test prod = ${var.word}; then mkdir other; else mkdir taken; fi
            case ${var.word} in prod) mkdir other ;; *) mkdir taken ;; esac
            mkdir ${var.word == "prod" ? "other" : "taken"}
            """)
    void aValueDecidesABranch(String script) {
        write(localExec(script));

        assertThat(simulate("--plan", "plan.json", "--format=json"))
                .contains("`taken`")
                .doesNotContain("`other`", "canary");
    }

    @ParameterizedTest
    @CsvSource({"49000, `other`", "51000, `taken`"})
    void aHugeListIsUnknownAndTheValuesBesideItAreKept(int length, String made) {
        Samples.write(folder, "main.tf", """
                variable "all" {}
                resource "terraform_data" "app" {
                  provisioner "local-exec" {
                    command = "set -e; mkdir ${var.all.word == "a" ? "wrong" : var.all.list[0] == 1 ? "taken" : "other"}; ./finish"
                  }
                }
                """);
        Samples.write(folder, "plan.json", """
                {"format_version": "1.2", "variables": {"all": {"value": {"list": [%s0], "word": "b"}}},
                 "resource_changes": [{"address": "terraform_data.app", "change": {"actions": ["create"]}}]}
                """.formatted("0,".repeat(length)));

        assertThat(simulate("--plan", "plan.json")).contains(made);
    }

    @Test
    void aValueNamesAnInstance() {
        Samples.write(folder, "main.tf", """
                variable "tags" {}
                resource "terraform_data" "app" {
                  for_each = var.tags
                  provisioner "local-exec" { command = "set -e; mkdir ${each.key} ${each.value}; ./finish" }
                }
                """);
        Samples.write(folder, "plan.json", """
                {"format_version": "1.2", "variables": {"tags": {"value": {"blue": "canary"}}},
                 "resource_changes": [{"address": "terraform_data.app[\\"blue\\"]", "change": {"actions": ["create"]}}]}
                """);

        assertThat(simulate("--plan", "plan.json"))
                .startsWith("What will run: terraform apply\n   created: terraform_data.app[\"blue\"]\n")
                .contains("`blue` exists")
                .doesNotContain("canary");
    }

    private static String localExec(String script) {
        return "provisioner \"local-exec\" {\n command = <<EOT\nset -e\n" + script + "\n./finish\nEOT\n}";
    }

    private void write(String provisioners) {
        Samples.write(folder, "main.tf", MODULE.replace("%s", provisioners));
        Samples.write(folder, "plan.json", PLAN);
        Samples.write(folder, "clean.json", STATE.formatted(false));
        Samples.write(folder, "tainted.json", STATE.formatted(true));
    }

    private void assertConcealed(String provisioners) {
        write(provisioners);
        for (String start : List.of(
                "--plan plan.json",
                "--state clean.json --destroy",
                "--state tainted.json",
                "--state tainted.json --fail terraform_data.app:2")) {
            for (String format : List.of("text", "json", "markdown", "mermaid", "html")) {
                assertThat(simulate((start + " --format " + format).split(" ")))
                        .as(start + " as " + format)
                        .contains("app")
                        .doesNotContainIgnoringCase("canary");
            }
        }
    }

    private String simulate(String... options) {
        Cli run = Cli.run(
                folder, Stream.concat(Stream.of("simulate"), Stream.of(options)).toArray(String[]::new));
        assertThat(run.err()).isEmpty();
        return run.out();
    }
}
