package dev.failpath.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which a script reaches a provisioner. A script that is read shows it by its endless loop. */
class ScriptSourcesTest {
    private static final String LOOP = "until queuectl ping; do sleep 1; done";
    private static final List<String> READ = List.of("unbounded-wait wait.tpl:2");

    @TempDir
    Path folder;

    @BeforeEach
    void writeScript() {
        Samples.write(folder, "wait.tpl", "#!/bin/bash\n" + LOOP + "\n");
        Samples.write(folder, "variables.tf", "variable \"x\" {}\nvariable \"y\" {}\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            # instances       ; filename                          ; working_dir                     ; command
            ''                ; "${path.cwd}/out/a.sh"            ; dirname(local_file.s.filename)  ; "./${basename(local_file.s.filename)}"
            ''                ; abspath("out/a.sh")               ; "${path.root}/out"              ; "bash a.sh"
            ''                ; "out/a.sh"                        ; dirname(abspath("out/a.sh"))    ; "bash ${basename(abspath("out/a.sh"))}"
            ''                ; "../a.sh"                         ; dirname(abspath(path.root))     ; "bash a.sh"
            ''                ; pathexpand("~/bin/a.sh")          ; "."                             ; "bash ~/bin/a.sh"
            ''                ; "/home/ci/a.sh"                   ; "."                             ; "bash /home/ci/a.sh"
            ''                ; "${var.x}/${var.y}.sh"            ; dirname(local_file.s.filename)  ; "bash ${basename(local_file.s.filename)}"
            ''                ; var.x                             ; dirname(var.x)                  ; "bash ./${basename(var.x)}"
            ''                ; var.x                             ; "."                             ; "bash ${local_file.s.filename}"
            ''                ; "${path.cwd}/a.sh"                ; "."                             ; "bash ${trimsuffix("${path.cwd}/a.sh.tpl", ".tpl")}"
            count = 2         ; "out/${count.index}.sh"           ; "."                             ; "bash ${element(local_file.s[*].filename, 1)}"
            count = 1         ; "out/a.sh"                        ; "."                             ; "bash ${one(local_file.s.*.filename)}"
            count = var.x     ; "out/${count.index}.sh"           ; "."                             ; "bash ${local_file.s[0].filename}"
            for_each = var.x  ; "out/${each.key}.sh"              ; "."                             ; "bash ${local_file.s["db"].filename}"
            for_each = var.x  ; "out/${each.key}.sh"              ; "out"                           ; "bash db.sh"
            """)
    void aLocalFileIsFoundByAnySpelling(String instances, String filename, String workingFolder, String command) {
        Samples.write(
                folder,
                "main.tf",
                localFile("local_file", instances, filename, "content = file(\"wait.tpl\")")
                        + step(
                                "depends_on = [local_file.s]",
                                "working_dir = " + workingFolder,
                                "command = " + command));

        assertThat(Cli.scriptFindings(folder)).isEqualTo(READ);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            local_sensitive_file ; content = file("wait.tpl")
            local_file           ; sensitive_content = file("wait.tpl")
            local_file           ; source = "wait.tpl"
            local_file           ; content_base64 = filebase64("wait.tpl")
            local_file           ; content_base64 = base64encode(templatefile("wait.tpl", {}))
            """)
    void eachArgumentGivesTheText(String type, String content) {
        Samples.write(
                folder,
                "main.tf",
                localFile(type, "", "\"a.sh\"", content) + step("", "command = \"bash ${" + type + ".s.filename}\""));

        assertThat(Cli.scriptFindings(folder)).isEqualTo(READ);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            toset(["a", "b"]) ; toset(["a", "b"]) ; local_file.s[each.key].filename
            toset(["a", "b"]) ; local_file.s      ; each.value.filename
            var.x             ; var.x             ; local_file.s[each.key].filename
            """)
    void eachInstanceRunsItsOwnFile(String files, String steps, String path) {
        Samples.write(
                folder,
                "main.tf",
                localFile("local_file", "for_each = " + files, "\"${each.key}.sh\"", "content = file(\"wait.tpl\")")
                        + step("for_each = " + steps, "command = \"bash ${" + path + "}\""));

        assertThat(Cli.scriptFindings(folder)).isEqualTo(READ);
    }

    @Test
    void aDataSourceReadsAFileOfTheProject() {
        Samples.write(
                folder,
                "main.tf",
                "data \"local_file\" \"s\" { filename = \"wait.tpl\" }\n"
                        + step("", "command = data.local_file.s.content"));

        assertThat(Cli.scriptFindings(folder)).isEqualTo(READ);
    }

    @ParameterizedTest
    @ValueSource(strings = {"writer/a.sh", "${module.writer.script}", "${module.writer.folder}/a.sh"})
    void aChildModuleWritesTheFile(String path) {
        writeWriterModule();
        Samples.write(
                folder,
                "main.tf",
                "module \"writer\" { source = \"./writer\" }\n"
                        + step("depends_on = [module.writer]", "command = \"bash " + path + "\""));

        assertThat(Cli.scriptFindings(folder)).isEqualTo(READ);
    }

    @ParameterizedTest
    @ValueSource(strings = {"local_file.s.filename", "module.writer.script"})
    void theCallerPassesThePath(String path) {
        writeWriterModule();
        Samples.write(folder, "job/main.tf", "variable \"path\" {}\n" + step("", "command = \"bash ${var.path}\""));
        Samples.write(
                folder,
                "main.tf",
                localFile("local_file", "", "\"own.sh\"", "content = file(\"wait.tpl\")")
                        + "module \"writer\" { source = \"./writer\" }\n"
                        + "module \"job\" {\nsource = \"./job\"\npath = " + path + "\n}\n");

        assertThat(Cli.scriptFindings(folder)).isEqualTo(READ);
    }

    @Test
    void aModuleThatIsNotUpstreamHasWrittenNothingYet() {
        writeWriterModule();
        Samples.write(
                folder,
                "main.tf",
                "module \"writer\" { source = \"./writer\" }\n" + step("", "command = \"bash writer/a.sh\""));

        assertThat(Cli.scriptFindings(folder)).containsExactly("unread-script main.tf:5", "unordered-file main.tf:5");
    }

    @Test
    void aModuleUnderAnUncalledModuleFindsFilesAboveThem() {
        Samples.write(folder, ".failpath.yaml", "");
        Samples.write(folder, "modules/base/main.tf", "module \"job\" { source = \"../job\" }\n");
        Samples.write(folder, "modules/job/main.tf", step("", "command = \"bash wait.tpl\""));

        assertThat(Cli.scriptFindings(folder)).isEqualTo(READ);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[\"${path.module}/run.sh\"]",
                "[\"${abspath(path.module)}/run.sh\"]",
                "[\"/bin/bash\", \"run.sh\"]",
                "[\"sudo\", \"-E\", \"./run.sh\"]",
                "[\"/usr/bin/env\", \"bash\", \"-c\"]",
                "[\"sudo\", \"env\", \"A=1\", \"bash\", \"-c\"]",
                "try(var.x.shell, [\"bash\", \"-c\"])",
                "try(var.x.shell, var.y.shell, [\"bash\", \"-c\"])",
                "try(var.x.shell, null)",
                "[try(var.x.shell, \"bash\"), \"-c\"]",
                "[coalesce(var.x, \"bash\"), \"-c\"]",
                "coalesce(var.x, [\"bash\", \"-c\"])",
                "coalescelist(var.x, [\"bash\", \"-c\"])",
                "lookup(var.x, \"shell\", [\"bash\", \"-c\"])",
                "concat(try(var.x.shell, [\"bash\"]), [\"-c\"])",
                "try(var.x.options, { shell = [\"bash\", \"-c\"] }).shell",
                "var.x != null ? var.x : [\"bash\", \"-c\"]",
                "length(var.x) == 0 ? [\"bash\", \"-c\"] : var.x"
            })
    void theCommandIsReadUnderItsInterpreter(String interpreter) {
        Samples.write(folder, "run.sh", "#!/bin/sh\nexec bash -c \"$1\"\n");
        Samples.write(folder, "main.tf", step("", "interpreter = " + interpreter, "command = file(\"wait.tpl\")"));

        assertThat(Cli.scriptFindings(folder)).isEqualTo(READ);
    }

    @Test
    void aScriptThatIsTheInterpreterIsChecked() {
        Samples.write(folder, "main.tf", step("", "interpreter = [\"./wait.tpl\"]", "command = \"only data\""));

        assertThat(Cli.scriptFindings(folder)).isEqualTo(READ);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "var.x",
                "var.y ? var.x : [\"pwsh\", \"-c\"]",
                "try(var.x.shell, [\"pwsh\", \"-c\"])",
                "[\"/usr/bin/env\", \"zsh\", \"-c\"]"
            })
    void noShellIsGuessed(String interpreter) {
        Samples.write(folder, "main.tf", step("", "interpreter = " + interpreter, "command = file(\"wait.tpl\")"));

        assertThat(Cli.scriptFindings(folder)).singleElement().asString().startsWith("unread-script");
    }

    @Test
    void theOtherBranchOfAnUnrelatedConditionIsNoFallback() {
        Samples.write(
                folder,
                "main.tf",
                step(
                        "",
                        "interpreter = var.y ? var.x : [\"bash\", \"-c\"]",
                        "command = var.y ? file(\"wait.tpl\") : \"true\""));

        assertThat(Cli.scriptFindings(folder)).singleElement().asString().startsWith("unread-script");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            # var.jobs                                                    ; argument                               ; var.shell
            default = {}                                                  ; try(each.value.shell, ["bash", "-c"])  ; ''
            type = any                                                    ; lookup(each.value, "a", ["bash", "-c"]) ; ''
            default = {}                                                  ; each.value.shell                       ; default = ["bash", "-c"]
            default = {}                                                  ; try(each.value.shell, null)            ; default = ["bash", "-c"]~nullable = false
            type = map(object({ shell = optional(any, ["bash", "-c"]) })) ; each.value.shell                       ; ''
            """)
    void aModuleWithoutKnownInstancesTakesTheFallback(String jobs, String argument, String shell) {
        Samples.write(folder, "wait.tpl", "[[ -n $HOME ]]\n" + LOOP + "\n");
        Samples.write(
                folder,
                "job/main.tf",
                "variable \"shell\" {\n" + shell.replace('~', '\n') + "\n}\n"
                        + step("", "interpreter = var.shell", "command = file(\"wait.tpl\")"));
        Samples.write(folder, "main.tf", """
                variable "jobs" { %s }
                module "job" {
                  source   = "./job"
                  for_each = var.jobs
                  shell    = %s
                }
                """.formatted(jobs, argument));

        assertThat(Cli.scriptFindings(folder)).isEqualTo(READ);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "user_data = templatefile(\"encoded.yaml\", { script = file(\"wait.tpl\") })",
                "user_data_base64 = base64gzip(local.config)",
                "metadata = { user-data = local.config }",
                "user_data = var.x ? \"\" : local.config",
                "user_data = data.cloudinit_config.boot.rendered"
            })
    void cloudInitWritesTheScript(String userData) {
        Samples.write(folder, "encoded.yaml", """
                #cloud-config
                write_files:
                  - path: /opt/a.sh
                    encoding: b64
                    content: ${base64encode(script)}
                """);
        String type = userData.startsWith("metadata") ? "google_compute_instance" : "aws_instance";
        String main = machines(userData, "aws_instance.a.public_ip");
        Samples.write(folder, "main.tf", main.replace("aws_instance", type));

        assertThat(Cli.scriptFindings(folder)).isEqualTo(READ);
    }

    @Test
    void aScriptInCloudConfigIsReportedWhereItIsWritten() {
        Samples.write(folder, "boot.yaml", """
                #cloud-config
                write_files:
                  - path: /opt/a.sh
                    content: |
                      #!/bin/sh
                      systemctl restart ${unit}
                      echo done
                """);
        Samples.write(
                folder,
                "main.tf",
                machines("user_data = templatefile(\"boot.yaml\", { unit = var.x })", "aws_instance.a.public_ip"));

        assertThat(Cli.scriptFindings(folder)).containsExactly("masked-failure boot.yaml:6");
        Cli.run(folder, "check", "--fix", "--unsafe-fixes");
        assertThat(Cli.scriptFindings(folder)).noneMatch(finding -> finding.startsWith("unread-script"));
    }

    @Test
    void theUserDataOfAnotherMachineIsNotRead() {
        Samples.write(folder, "main.tf", machines("user_data = local.config", "aws_instance.b.public_ip"));

        assertThat(Cli.scriptFindings(folder)).singleElement().asString().startsWith("unread-script");
    }

    private static String machines(String userData, String host) {
        return """
                locals {
                  config = "#cloud-config\\n${yamlencode({ write_files = [{ path = "/opt/a.sh", content = file("wait.tpl") }] })}"
                }
                data "cloudinit_config" "boot" {
                  part { content = local.config }
                }
                resource "aws_instance" "a" {
                  %s
                }
                resource "aws_instance" "b" {}
                resource "terraform_data" "step" {
                  depends_on = [aws_instance.a]
                  connection { host = %s }
                  provisioner "remote-exec" { inline = ["sudo /opt/a.sh"] }
                }
                """.formatted(userData, host);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "1", "var.x"})
    void aCountedTemplateIsReadThroughElement(String count) {
        Samples.write(
                folder,
                "main.tf",
                "data \"template_file\" \"s\" {\ncount = " + count + "\ntemplate = file(\"wait.tpl\")\n}\n"
                        + step("count = 3", "command = element(data.template_file.s.*.rendered, count.index)"));

        assertThat(Cli.scriptFindings(folder)).isEqualTo(READ);
    }

    private void writeWriterModule() {
        Samples.write(
                folder,
                "writer/main.tf",
                localFile("local_file", "", "\"${path.module}/a.sh\"", "content = file(\"wait.tpl\")")
                        + "output \"script\" { value = abspath(local_file.s.filename) }\n"
                        + "output \"folder\" { value = path.module }\n");
    }

    private static String localFile(String type, String instances, String filename, String content) {
        return "resource \"%s\" \"s\" {\n%s\nfilename = %s\n%s\n}\n".formatted(type, instances, filename, content);
    }

    private static String step(String resourceArgument, String... arguments) {
        return "resource \"terraform_data\" \"step\" {\n%s\nprovisioner \"local-exec\" {\n%s\n}\n}\n"
                .formatted(resourceArgument, String.join("\n", arguments));
    }
}
