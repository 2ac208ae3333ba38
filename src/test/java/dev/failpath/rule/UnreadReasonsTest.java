package dev.failpath.rule;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each note of {@code unread-script} names its cause, and goes away when its help is followed. */
class UnreadReasonsTest {
    private static final String UPLOAD = "provisioner \"file\" {\nsource = %s\ndestination = \"/opt/a.sh\"\n%s\n}\n";
    private static final String RUN = "provisioner \"remote-exec\" { inline = [\"bash /opt/a.sh\"] }";

    @TempDir
    Path folder;

    @BeforeEach
    void writeInputs() {
        Samples.write(folder, "ok.sh", "true\n");
        Samples.write(folder, "child/main.tf", "output \"text\" { value = \"true\" }\n");
        Samples.write(folder, "inputs.tf", """
                variable "x" {}
                variable "hidden" { sensitive = true }
                variable "jobs" { default = {} }
                resource "aws_instance" "a" {}
                data "external" "a" {}
                module "child" { source = "./child" }
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            # arguments                                   ; reason                                         ; --var
            command = trimspace(var.x)                    ; its text comes from `var.x`, which has no value ; x=true
            command = file(var.x)                         ; its text comes from `var.x`                    ; x=ok.sh
            command = "bash ${var.x}"                     ; the name of its file comes from `var.x`        ; x=ok.sh
            command = "bash ${var.x}/ok.sh"               ; a part of the path `${var.x}/ok.sh`            ; x=.
            command = "true"~interpreter = [var.x, "-c"]  ; its interpreter comes from `var.x`             ; x=bash
            """)
    void aVariableIsNamedAndCanBeSet(String arguments, String reason, String assignment) {
        writeLocal("", arguments);

        assertNote(reason, "`--var`");
        assertThat(notes("--var", assignment)).isEmpty();
    }

    @Test
    void anEmptyForEachCanBeFilled() {
        writeLocal("for_each = var.jobs", "command = each.value");
        Samples.write(folder, "values/one.tfvars", "jobs = { a = \"true\" }\n");

        assertNote("comes from `for_each`, which is empty", "`--var-file`");
        assertThat(notes("--var-file", "values/one.tfvars")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            ''                               ; command = data.external.a.result.text               ; `data.external.a.result`, which only the provider
            ''                               ; command = lookup(aws_instance.a.tags, var.x)        ; `aws_instance.a.tags`, which only the provider
            ''                               ; command = self.id                                   ; `self.id`
            for_each = aws_instance.a.tags   ; command = each.value                                ; `aws_instance.a.tags`
            ''                               ; command = module.child.text                         ; an output of `module.child`
            ''                               ; command = var.hidden                                ; a sensitive value
            ''                               ; command = "eval $TASK"                              ; not known before it runs
            """)
    void noVariableIsAdvisedWhereNoneWouldHelp(String resourceArgument, String arguments, String reason) {
        writeLocal(resourceArgument, arguments);

        assertThat(assertNote(reason, "Write the commands in the configuration"))
                .doesNotContain("--var");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            # arguments                                 ; reason                               ; help                   ; edited to
            command = "bash lib/ok.sh"                  ; was not found in the project         ; a relative one starts  ; command = "bash ok.sh"
            command = templatefile("no", { a = var.x }) ; `templatefile`, whose file was not   ; a relative one starts  ; command = templatefile("ok.sh", { a = var.x })
            command = "bash /srv/ok.sh"                 ; `/srv/ok.sh` is outside the project  ; `${path.module}`       ; command = "bash ${path.module}/ok.sh"
            command = "bash ~/ok.sh"                    ; `~/ok.sh` is outside the project     ; `${path.module}`       ; command = "bash ${path.module}/ok.sh"
            command = "cd $TOOLS && bash ok.sh"         ; is in a folder that is not known     ; `${path.module}`       ; command = "bash ${path.module}/ok.sh"
            command = "ssh web bash /srv/ok.sh"         ; is on the remote machine only        ; ssh HOST bash -s       ; command = "ssh web bash -s < ok.sh"
            command = "scp no.sh w: && ssh w sh no.sh"  ; is uploaded from `no.sh`, which was  ; a relative one starts  ; command = "scp ok.sh w: && ssh w sh ok.sh"
            command = "echo up"~interpreter = ["bash"]  ; its interpreter has no `-c`          ; Add `"-c"`             ; command = "echo up"~interpreter = ["bash", "-c"]
            command = "true"~interpreter = [self.id]    ; its interpreter comes from `self.id` ; Name the program       ; command = "true"~interpreter = ["bash", "-c"]
            command = "python3 a.py"                    ; it is for python3                    ; failpath-ignore        ; command = "python3 a.py" # failpath-ignore: unread-script
            """)
    void theEditThatIsAdvisedEndsTheNote(String arguments, String reason, String help, String edited) {
        writeLocal("", arguments);
        assertNote(reason, help);

        writeLocal("", edited);
        assertThat(notes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            command = "./a.sh"
            command = "bash /srv/a.sh"
            command = ". ./a.sh"
            command = "sh < a.sh"
            command = "ssh web /srv/a.sh"
            command = "up"~interpreter = ["./a.sh"]
            """)
    void anEntryInTheConfigurationEndsTheNote(String arguments) {
        writeLocal("", arguments);
        assertNote("a.sh`", "under `commands` in `.failpath.yaml`");

        declareScript();
        assertThat(notes()).isEmpty();
    }

    @Test
    void aRemoteScriptNeedsAnUploadOrAnEntry() {
        write("", RUN);
        assertThat(assertNote("no `file` provisioner uploads it", "Upload it")).doesNotContain("relative");

        write("", UPLOAD.formatted("\"ok.sh\"", "") + RUN);
        assertThat(notes()).isEmpty();

        write("", RUN);
        declareScript();
        assertThat(notes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            "gone.sh"    ; ''                          ; uploaded from `gone.sh`, which was not found ; a relative one starts
            "/srv/a.sh"  ; ''                          ; which is outside the project                 ; from a path in the project
            var.x        ; ''                          ; the `source` of `/opt/a.sh` comes from `var.x` ; `--var`
            "ok.sh"      ; connection { host = "db" }  ; uploaded only to another machine             ; the same `host`
            """)
    void aFaultyUploadIsNamed(String source, String connection, String reason, String help) {
        write("", UPLOAD.formatted(source, connection) + RUN);

        assertNote(reason, help);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            if (Test-Path out) { Remove-Item out }          ~ PowerShell ~ ["pwsh", "-Command"]
            foreach ($name in $names) { echo $name }        ~ PowerShell ~ ["pwsh", "-Command"]
            if not exist out (mkdir out)                    ~ cmd        ~ ["cmd", "/C"]
            for /f %i in (hosts) do ping %i                 ~ cmd        ~ ["cmd", "/C"]
            """)
    void windowsTextIsNotSentToBash(String command, String language, String interpreter) {
        writeLocal("", "command = \"" + command + "\"");
        assertThat(assertNote("it looks like " + language, interpreter)).doesNotContain("bash -n");

        writeLocal("", "command = \"" + command + "\"~interpreter = " + interpreter);
        assertThat(assertNote("it is for ", "by other means")).doesNotContain("bash -n");
    }

    @Test
    void aMovedScriptIsTracedToItsUpload() {
        write(
                "",
                UPLOAD.formatted("\"gone.sh\"", "")
                        + RUN.replace("bash /opt/a.sh", "mv /opt /srv/app; bash /srv/app/a.sh"));

        assertNote("`/srv/app/a.sh` is uploaded from `gone.sh`", "Check the path");
    }

    @Test
    void aScriptThatAnEarlierStepWritesIsNoWrongPath() {
        String run = "provisioner \"local-exec\" { command = \"bash a.sh\" }";
        write("", run.replace("bash", "render >") + "\n" + run);
        assertNote("`a.sh` is written by an earlier step", "`local_file`");

        write("", run);
        Samples.write(folder, "script.tf", """
                resource "local_file" "script" {
                  filename = "a.sh"
                  content  = templatefile("ok.sh", {})
                }
                """);
        assertThat(notes()).isEmpty();
    }

    @Test
    void brokenShellIsSentToBash() {
        writeLocal("", "command = \"if true; then date +%Y%m%d\"");

        assertNote("it ends inside", "bash -n");
    }

    /** Checks the one note, and returns its help. */
    private String assertNote(String reason, String help) {
        List<JsonNode> notes = notes();
        assertThat(notes).hasSize(1);
        assertThat(notes.get(0).get("message").asText()).contains(reason);
        assertThat(notes.get(0).get("help").asText()).contains(help);
        return notes.get(0).get("help").asText();
    }

    private List<JsonNode> notes(String... arguments) {
        return Cli.report(folder, arguments)
                .get("findings")
                .valueStream()
                .filter(finding -> finding.get("rule").asText().equals("unread-script"))
                .toList();
    }

    private void declareScript() {
        Samples.write(folder, ".failpath.yaml", "commands:\n  a.sh: {effect: change}\n");
    }

    /** A {@code ~} in front of {@code interpreter} starts a new line. */
    private void writeLocal(String resourceArgument, String arguments) {
        write(
                resourceArgument,
                "provisioner \"local-exec\" {\n" + arguments.replace("~interpreter", "\ninterpreter") + "\n}");
    }

    private void write(String resourceArgument, String provisioners) {
        Samples.write(
                folder,
                "main.tf",
                "resource \"terraform_data\" \"step\" {\n%s\nconnection { host = \"web\" }\n%s\n}\n"
                        .formatted(resourceArgument, provisioners));
    }
}
