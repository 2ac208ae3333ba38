package dev.failpath.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            check nowhere => no such file or folder: nowhere
            chek => no such command, file or folder: chek; did you mean check?
            --fromat json => unknown option: --fromat; did you mean --format?
            --format xml => --format takes one of text, concise, json, sarif, github, gitlab, junit, not 'xml'
            --format => Missing required parameter for option '--format' (FORMAT)
            --disable missing-rety => unknown rule: missing-rety; did you mean missing-retry?
            explain nothing => unknown rule: nothing; see failpath rules
            explain => Missing required parameter: 'RULE'
            rules extra => unexpected argument: extra
            --report sarif => --report takes FORMAT=FILE, with one of text, concise, json, sarif, github, gitlab, junit
            --unsafe-fixes => --unsafe-fixes needs --fix or --diff
            --select masked => unknown rule: masked; see failpath rules
            --new-only => --new-only needs a revision to compare with, as in --since origin/main
            --since HEAD --new-only --write-baseline b.json => --new-only cannot go with --write-baseline
            --statistics --format sarif => --statistics is text or json; for the findings as sarif, add --report sarif=FILE
            --statistics --diff => --statistics cannot go with --diff
            --add-ignores old --fix => --add-ignores cannot go with --fix
            --add-ignores . => --add-ignores takes a reason, and '.' is a path; give both, as in --add-ignores REASON .
            --add-ignores= . => --add-ignores takes a reason, as in --add-ignores 'accepted until the rewrite'
            check - => standard input needs the name of its file, as in --stdin-filename main.tf
            --stdin-filename main.tf . => --stdin-filename names the file to check, and cannot go with a path
            --stdin-filename . => --stdin-filename takes a file, and '.' is a folder
            --stdin-filename main.tf --plan - => --stdin-filename cannot go with --plan
            init nowhere => no such file or folder: nowhere
            --var secret => --var takes NAME=VALUE
            --var-file gone.tfvars => cannot read the variable file gone.tfvars
            """)
    void badInputIsOneLineAndStatusTwo(String arguments, String message) {
        assertThat(Cli.run(folder, arguments.split(" "))).isEqualTo(new Cli(2, "", "failpath: " + message + "\n"));
    }

    @ParameterizedTest
    @CsvSource({
        "mkdir out, warning, 1",
        "mkdir out, error, 0",
        "mkdir out, note, 1",
        "'', error, 1",
        "'', never, 0",
        "pwsh x.ps1, warning, 0",
        "pwsh x.ps1, note, 1",
        "true, note, 0"
    })
    void theStatusFollowsFailOn(String command, String level, int status) {
        Samples.write(folder, "main.tf", Samples.localExec(command));

        assertThat(Cli.run(folder, "--fail-on", level).status()).isEqualTo(status);
    }

    @Test
    void checkIsTheDefaultAndWarningsFailIt() {
        Samples.write(folder, "main.tf", Samples.localExec("mkdir out"));

        assertThat(Cli.run(folder))
                .isEqualTo(Cli.run(folder, "check", "."))
                .extracting(Cli::status)
                .isEqualTo(1);
        assertThat(Cli.run(folder, "--disable", "not-idempotent"))
                .isEqualTo(new Cli(0, "Checked 1 provisioner in 1 file: no findings.\n", ""));
    }

    @Test
    void variablesFollowTerraformsPrecedence() {
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec("mkdir ${var.name}") + "variable \"name\" { default = \"default\" }");
        assertThat(Cli.run(folder).out()).contains("`default` exists");
        Samples.write(folder, "terraform.tfvars", "name = \"tfvars\"");
        assertThat(Cli.run(folder).out()).contains("`tfvars` exists");
        Samples.write(folder, "a.auto.tfvars.json", "{\"name\": \"auto\"}");
        assertThat(Cli.run(folder).out()).contains("`auto` exists");
        Samples.write(folder, "prod.tfvars", "name = \"named\"");
        assertThat(Cli.run(folder, "--var-file", "prod.tfvars").out()).contains("`named` exists");
        assertThat(Cli.run(folder, "--var-file", "prod.tfvars", "--var", "name=flag")
                        .out())
                .contains("`flag` exists");
    }

    @Test
    void aVariableOfAnyTypeIsGivenAsHcl() {
        Samples.write(
                folder, "main.tf", Samples.localExec("mkdir ${var.names[0]}") + "variable \"names\" { type = any }");

        assertThat(Cli.run(folder, "--var", "names=[\"first\"]").out()).contains("`first` exists");
    }

    @Test
    void describesItself() {
        assertThat(Cli.run(folder, "--version").out()).matches("failpath \\d+\\.\\d+\\.\\d+\n");
        assertThat(Cli.run(folder, "--help").out()).contains("explain", "--fail-on", "Exit status");
        assertThat(Cli.run(folder, "explain", "--help").out()).startsWith("Usage: failpath explain");
        assertThat(Cli.run(folder, "rules").out()).containsPattern("(?m)^masked-failure +warning +A command");
        assertThat(Cli.run(folder, "explain", "syntax-error").out())
                .isEqualTo(Samples.read(Path.of("rules/syntax-error.md"))
                        .replace("[another script](../docs/hosts.md)", "another script"));
    }

    @ParameterizedTest
    @CsvSource({
        "simulate --aft, --after",
        "ini, init",
        "check --stat, --statistics",
        "check --format con, concise",
        "check --select bashi, bashism"
    })
    void bashCompletesCommandsOptionsAndValues(String typed, String completed) {
        Samples.write(folder, "complete.sh", Cli.run(folder, "completion").out());

        assertThat(Samples.exec(
                                folder,
                                "bash",
                                "-c",
                                "source complete.sh; COMP_WORDS=(failpath " + typed
                                        + "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); COMP_LINE=${COMP_WORDS[*]}; _complete_failpath 2>/dev/null; echo ${COMPREPLY[*]}")
                        .output())
                .isEqualTo(completed + "\n");
    }

    @Test
    void colourChangesNothingButTheColour() {
        Samples.write(folder, "main.tf", Samples.localExec("mkdir out"));
        String coloured = Cli.run(folder, true).out();

        assertThat(coloured).contains("\u001B[1;33mwarning");
        assertThat(coloured.replaceAll("\u001B\\[[\\d;]+m", ""))
                .isEqualTo(Cli.run(folder).out());
    }

    @Test
    void theReadmeShowsTheDemoAndItsRealOutput() {
        assertThat(Samples.read(Path.of("README.md")))
                .contains("```hcl\n" + Samples.read(Samples.FIXTURES.resolve("demo/main.tf")) + "```")
                .contains("```text\n"
                        + Cli.run(Path.of("."), "check", "test-fixtures/demo").out() + "```");
    }
}
