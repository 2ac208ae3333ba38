package dev.failpath.harness;

import static dev.failpath.harness.Steps.IGNORE;
import static dev.failpath.harness.Steps.RETRY;
import static dev.failpath.harness.Steps.RETRY_GROUP;
import static dev.failpath.harness.Steps.group;
import static dev.failpath.harness.Steps.pipeline;
import static dev.failpath.harness.Steps.run;
import static dev.failpath.harness.Steps.shellScript;
import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code check} finds in ShellScript and Run steps. */
class ScriptStepsTest {
    private static final String MASKED = "helm upgrade --install a ./chart\necho done";
    private static final String CREATE = "set -e\nkubectl create namespace a\nkubectl apply -f a.yaml";
    private static final String TEMPLATE = """
            template:
              identifier: upgrade
              versionLabel: v1
              type: Step
              spec:
                type: ShellScript
                spec:
                  source:
                    spec:
                      script: %s
            """;
    private static final String USE = "- step: {identifier: a, template: {templateRef: upgrade}}\n";

    @TempDir
    Path folder;

    private List<String> warnings(String... arguments) {
        return Cli.report(folder, arguments)
                .get("findings")
                .valueStream()
                .filter(finding -> !finding.get("severity").asText().equals("note"))
                .map(Cli::brief)
                .toList();
    }

    private List<String> warningsIn(String pipeline) {
        Samples.write(folder, "p.yaml", pipeline);
        return warnings();
    }

    private String summary() {
        return Cli.run(folder, "check")
                .out()
                .strip()
                .lines()
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    @Test
    void onlyARunStepHasErrexitAndNeitherHasPipefail() {
        assertThat(warningsIn(pipeline("", shellScript("a", "", MASKED)))).containsExactly("masked-failure p.yaml:18");
        assertThat(warningsIn(pipeline("", shellScript("a", "", "#!/bin/bash -e\n" + MASKED))))
                .isEmpty();
        assertThat(warningsIn(pipeline("", run("a", "", MASKED)))).isEmpty();
        assertThat(warningsIn(pipeline("", run("a", "shell: Bash", "curl -fsS https://example.com/i.sh | sh"))))
                .contains("masked-failure p.yaml:16");
    }

    @Test
    void theNearestStrategyDecides() {
        String work = "set -e\n" + MASKED;
        assertThat(warningsIn(pipeline(IGNORE, shellScript("a", "", work), shellScript("b", "", work))))
                .containsExactly("ignored-error p.yaml:6");
        assertThat(warningsIn(pipeline("", group(Steps.strategy("{type: MarkAsSuccess}"), shellScript("a", "", work)))))
                .containsExactly("ignored-error p.yaml:12");
        assertThat(warningsIn(pipeline(IGNORE, shellScript("a", RETRY, work)))).isEmpty();
        assertThat(warningsIn(pipeline(IGNORE.replace("AllErrors", "Timeout"), shellScript("a", "", work))))
                .isEmpty();
    }

    @Test
    void ignoringWhatDoesNotMatterOrIsNotKnownIsNoWarning() {
        assertThat(warningsIn(
                        pipeline(IGNORE, shellScript("a", "", "echo hello"), shellScript("b", "", "./notify.sh"))))
                .isEmpty();
        assertThat(warningsIn(pipeline("", shellScript("a", IGNORE, "helm rollback a"))
                        .replace(" steps:", " rollbackSteps:")))
                .isEmpty();
    }

    @Test
    void onlyARetryRunsAScriptAgain() {
        assertThat(warningsIn(pipeline("", shellScript("a", "", CREATE)))).isEmpty();
        assertThat(warningsIn(pipeline("", shellScript("a", RETRY, CREATE))))
                .containsExactly("not-idempotent p.yaml:19");
        assertThat(warningsIn(pipeline(RETRY, run("a", "", "mkdir out\nmake all"))))
                .containsExactly("not-idempotent p.yaml:16");
    }

    @Test
    void aRetryNeverMeetsTheWorkOfTheLastCommandUnlessItsGroupStartsOver() {
        String create = shellScript("a", "", "kubectl create namespace a");
        String apply = shellScript("b", "", "kubectl apply -f a.yaml");
        assertThat(warningsIn(pipeline(RETRY, create, apply))).isEmpty();
        assertThat(warningsIn(pipeline("", group(RETRY_GROUP, create, apply))))
                .containsExactly("not-idempotent p.yaml:22");
    }

    @Test
    void aRetryAndTheTimeoutCoverWhatTheScriptLeavesOpen() {
        String script = "set -e\nuntil pg_isready; do sleep 5; done\ncurl -fsSO https://example.com/a.tgz";
        Samples.write(folder, "p.yaml", pipeline("", shellScript("a", "", script)));
        assertThat(Cli.findings(folder)).containsExactly("missing-retry p.yaml:20");
        Samples.write(folder, "p.yaml", pipeline("", shellScript("a", RETRY, script)));
        assertThat(Cli.findings(folder)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo <+pipeline.sequenceId>",
                "echo <+<+repeat.item>.replace(\">\", \"_\")>",
                "echo \"<+secrets.getValue(\"org.it's\")>\"",
                "a=<+stage.variables.a>.toLowerCase()",
                "if [ <+<+env.name> == \"prod\" ? 1 : 0> = 1 ]; then echo <+input>; fi"
            })
    void anExpressionIsOneUnknownValue(String line) {
        assertThat(warningsIn(pipeline("", shellScript("a", "", line + "\n" + MASKED))))
                .containsExactly("masked-failure p.yaml:19");
        assertThat(summary()).startsWith("Checked 1 script and 1 pipeline in 1 file");
    }

    @Test
    void aRuntimeInputIsCountedAsUnreadAndIsNoFinding() {
        Samples.write(
                folder,
                "p.yaml",
                pipeline(IGNORE, shellScript("a", "", "<+input>"), run("b", "", "<+input>.default(make)")));
        assertThat(summary()).isEqualTo("Checked 2 scripts (2 unread) and 1 pipeline in 1 file: no findings.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            type: Run, spec: {shell: Python, command: print(1)}                                  | it is for Python
            type: ShellScript, spec: {shell: PowerShell, source: {spec: {script: Get-Item a}}}   | it is for PowerShell
            type: ShellScript, spec: {source: {type: Harness, spec: {file: /deploy.sh}}}         | Harness's file store
            type: ShellScript, spec: {source: {spec: {script: ./deploy.sh}}}                     | on the machine that runs the step
            """)
    void whatIsNotReadSaysWhy(String step, String reason) {
        Samples.write(folder, "p.yaml", pipeline("", "- step: {identifier: a, " + step + "}\n"));
        assertThat(Cli.run(folder, "check").out())
                .contains(reason, "1 script (1 unread)")
                .doesNotContain("path.module");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shell: Sh              | source ./env | true
            image: node:22         | source ./env | true
            image: node:22-alpine  | source ./env | false
            image: example/tools   | source ./env | false
            image: alpine          | a=(1 2)      | true
            image: amazonlinux:2   | a=(1 2)      | false
            shell: Bash            | a=(1 2)      | false
            """)
    void theImageDecidesWhatShIs(String setting, String command, boolean isBashism) {
        assertThat(warningsIn(pipeline("", run("a", setting, command))))
                .isEqualTo(isBashism ? List.of("bashism p.yaml:16") : List.of());
    }

    @Test
    void theLinesThatCollectOutputVariablesComeLast() {
        String outputs = "outputVariables: [{name: id, type: String, value: ID}]\n" + " ".repeat(18) + "source:";
        String command = "ID=$(aws ssm get-parameter --name id)";
        assertThat(warningsIn(pipeline("", shellScript("a", "", command)))).isEmpty();
        assertThat(warningsIn(pipeline("", shellScript("a", "", command)).replace("source:", outputs)))
                .containsExactly("masked-failure p.yaml:19");
        assertThat(warningsIn(
                        pipeline("", shellScript("a", "", "set -e\n" + command)).replace("source:", outputs)))
                .isEmpty();
        assertThat(warningsIn(pipeline("", shellScript("a", "", "ID=1\nexit 0")).replace("source:", outputs)))
                .containsExactly("latent-error p.yaml:20");
    }

    @Test
    void aTracedSecretIsMaskedByHarnessAndAWrittenOneByTheReport() {
        String secret = "hunter2hunter2";
        assertThat(warningsIn(pipeline(
                        "",
                        run(
                                "a",
                                "envVariables: {API_TOKEN: '<+secrets.getValue(\"t\")>'}",
                                "deploy --token \"$API_TOKEN\""))))
                .isEmpty();
        Samples.write(
                folder,
                "p.yaml",
                pipeline(
                        "",
                        shellScript(
                                "a", "", "DB_PASSWORD=" + secret + " ./migrate --password=" + secret + "\necho done")));
        for (String format : List.of("text", "json", "sarif")) {
            assertThat(Cli.run(folder, "check", "--format", format).out())
                    .contains("masked-failure")
                    .doesNotContain(secret);
        }
        assertThat(Cli.run(folder, "simulate", "p.yaml", "--format", "html").out())
                .contains("silent")
                .doesNotContain(secret);
    }

    @Test
    void aTemplateIsOneHostUnderTheStrategiesOfItsUsers() {
        Samples.write(
                folder,
                "t.yaml",
                TEMPLATE.formatted("set -e; kubectl create namespace a; curl -fsSO https://example.com/a"));
        assertThat(Cli.findings(folder)).containsExactly("missing-retry t.yaml:10");
        Cli.run(folder, "check", "--write-baseline", "baseline.json");
        Samples.write(folder, "p.yaml", pipeline("", USE));
        assertThat(Cli.findings(folder, "--baseline", "baseline.json")).isEmpty();

        Samples.write(folder, "p.yaml", pipeline(RETRY, USE));
        Samples.write(folder, "q.yaml", pipeline(RETRY, USE));
        assertThat(Cli.findings(folder)).containsExactly("not-idempotent t.yaml:10");
        assertThat(summary()).startsWith("Checked 1 script and 3 pipelines");
    }

    @Test
    void aScriptThatIsGivenToATemplateIsCheckedWhereItIsWritten() {
        Samples.write(folder, "t.yaml", TEMPLATE.formatted("<+input>"));
        assertThat(warningsIn(pipeline(
                        "",
                        USE.replace(
                                "}}", ", templateInputs: {spec: {source: {spec: {script: make all; echo done}}}}}}"))))
                .containsExactly("masked-failure p.yaml:10");
        assertThat(summary()).startsWith("Checked 1 script and 2 pipelines");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "|-\n            make all\n            echo done",
                "|\n            #!/bin/bash\n\n            make all\n            echo done",
                ">-\n            make all;\n            echo done",
                "make all; echo done",
                "'make all; echo ''done'' '",
                "\"#!/bin/bash\\nmake all\\necho \\\"done\\\"\""
            })
    void aFixKeepsEveryStyleOfScalarValid(String scalar) {
        Path file = Samples.write(folder, "p.yaml", Steps.withScalar(scalar));
        assertThat(warnings()).hasSize(1);
        Cli.run(folder, "check", "--fix", "--unsafe-fixes");
        assertThat(Samples.read(file)).contains("set -e");
        assertThat(summary()).isEqualTo("Checked 1 script and 1 pipeline in 1 file: no findings.");
    }

    @Test
    void aFixKeepsCrlfAndTheByteOrderMark() {
        UnaryOperator<String> saved =
                script -> "\uFEFF" + pipeline("", shellScript("a", "", script)).replace("\n", "\r\n");
        assertThat(warningsIn(saved.apply(MASKED))).containsExactly("masked-failure p.yaml:18");
        Cli.run(folder, "check", "--fix", "--unsafe-fixes");
        assertThat(Samples.read(folder.resolve("p.yaml"))).isEqualTo(saved.apply("set -e\n" + MASKED));
    }

    @Test
    void aPipelineInAResourceIsCheckedFixedAndSimulated() {
        UnaryOperator<String> module = script -> "resource \"harness_platform_pipeline\" \"p\" {\n  yaml = <<-EOT\n"
                + pipeline("", shellScript("a", "", script)).indent(4) + "  EOT\n}\n";
        String script = "helm upgrade --install ${var.name} \"$${CHART}\"\necho done";
        Path file = Samples.write(folder, "main.tf", module.apply(script));
        assertThat(warnings()).containsExactly("masked-failure main.tf:20");
        assertThat(Cli.run(folder, "simulate", "main.tf", "--fail", "main.tf:20")
                        .out())
                .contains("silent: ");
        Cli.run(folder, "check", "--fix", "--unsafe-fixes");
        assertThat(Samples.read(file)).isEqualTo(module.apply("set -e\n" + script));
    }

    @Test
    void theInterpolationsOfATerraformTemplateAreNoShellSyntax() {
        Samples.write(
                folder, "p.tpl", pipeline("", shellScript("a", "", "echo ${join(\",\", names)} $${HOME}\n" + MASKED)));
        assertThat(Cli.findings(folder, "p.tpl")).containsExactly("masked-failure p.tpl:19");
    }

    @Test
    void aCommentInTheScriptOrAboveTheStepIgnoresAFinding() {
        String comment = "# failpath-ignore: masked-failure\n";
        assertThat(warningsIn(
                        pipeline("", shellScript("a", "", comment + MASKED), comment + shellScript("b", "", MASKED))))
                .isEmpty();
        assertThat(warningsIn(pipeline(IGNORE, "# failpath-ignore: ignored-error\n" + shellScript("a", "", MASKED))))
                .isEmpty();
        Samples.write(folder, "p.yaml", pipeline("", comment + run("a", "", MASKED)));
        assertThat(Cli.findings(folder)).containsExactly("unused-suppression p.yaml:10");
    }

    @Test
    void theBaselineKnowsAStepByItsAddress() {
        Samples.write(folder, "p.yaml", pipeline("", shellScript("a", "", MASKED)));
        Cli.run(folder, "check", "--write-baseline", "baseline.json");
        Samples.write(folder, "p.yaml", pipeline("", shellScript("b", "", MASKED), shellScript("a", "", MASKED)));
        assertThat(warnings("--baseline", "baseline.json")).containsExactly("masked-failure p.yaml:18");
    }

    @Test
    void theHookFindsAStepByItsPipelineOrByAScriptOfItsCodebase() {
        Samples.write(
                folder,
                ".harness/p.yaml",
                pipeline("", run("a", "", "bash ci/deploy.sh"))
                        .replace("execution:", "cloneCodebase: true\n          execution:"));
        Path script = Samples.write(folder, "ci/deploy.sh", MASKED + "\n");
        Samples.write(folder, "other.sh", MASKED + "\n");
        Samples.commit(folder);
        assertThat(warnings("--hook", ".harness/p.yaml")).containsExactly("masked-failure ci/deploy.sh:1");
        assertThat(warnings("--hook", "ci/deploy.sh")).containsExactly("masked-failure ci/deploy.sh:1");
        assertThat(warnings("--hook", "other.sh")).isEmpty();
        Cli.run(folder, "check", "--fix", "--unsafe-fixes", "ci/deploy.sh");
        assertThat(Samples.read(script)).startsWith("set -e\n");
    }

    @Test
    void theConfigurationTurnsStepsOff() {
        Samples.write(folder, ".failpath.yaml", "version: 1\nhosts: {harness: off}\n");
        Samples.write(folder, "p.yaml", pipeline("", shellScript("a", "", MASKED)));
        assertThat(summary()).isEqualTo("Checked 1 pipeline in 1 file: no findings.");
    }

    @Test
    void aSyntaxErrorIsReportedInTheYamlAndInTheScript() {
        assertThat(warningsIn(pipeline("name: [", shellScript("a", "", MASKED))))
                .singleElement()
                .asString()
                .startsWith("syntax-error p.yaml");
        assertThat(warningsIn(pipeline("", shellScript("a", "", "echo a\nfi"))))
                .containsExactly("latent-error p.yaml:19");
    }
}
