package dev.failpath.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that no instance, branch or chain of variables hides a finding in a pipeline without a note. */
class PipelineVariantsTest {
    private static final String MISMATCH = "rollback-id-mismatch";

    @TempDir
    Path folder;

    @Test
    void everyInstanceAndBranchIsChecked() {
        writeModule(40, "count.index == 39 && var.a ? (var.b ? \"network\" : \"other\") : \"network\"");

        assertThat(Cli.findings(folder)).singleElement().asString().startsWith(MISMATCH);
    }

    @Test
    void twoBranchesOfOnePipelineDoNotReuseAnIdentifier() {
        writeModule(1, "var.a ? \"one\" : \"two\"");
        Samples.write(
                folder,
                "p.tftpl",
                pipeline("", "network")
                        .replace("folderPath: b", "folderPath: ${undone}")
                        .replace("  variables", "  projectIdentifier: p\n  orgIdentifier: o\n  variables"));

        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void instancesPastTheLimitAreNoted() {
        writeModule(100_000, "count.index == 99999 ? \"other\" : \"network\"");

        assertThat(Cli.run(folder).out()).contains("unread-file", "more instances than the limit of 2000");
    }

    @Test
    void everyBranchOfATemplateFileIsChecked() {
        Samples.write(
                folder,
                "p.yaml",
                "%{ if true ~}\n"
                        + pipeline("", "%{ if a }%{ if b }network%{ else }other%{ endif }%{ else }network%{ endif }")
                        + "%{ endif ~}\n");

        assertThat(Cli.findings(folder)).singleElement().asString().startsWith(MISMATCH);
    }

    @ParameterizedTest
    @ValueSource(strings = {"<+pipeline.variables.v%d>", "<+pipeline.variables.v%d><+pipeline.variables.v%1$d>"})
    void variablesAreFollowedToTheirEnd(String link) {
        String chain = repeated(60, i -> "{name: v" + (i + 1) + ", value: '" + link.formatted(i) + "'}, ");
        Samples.write(folder, "p.yaml", pipeline(chain + "{name: v0, value: other}", "<+pipeline.variables.v60>"));

        assertThat(Cli.findings(folder)).singleElement().asString().startsWith(MISMATCH);
    }

    @Test
    void aVariableInACycleIsUnknown() {
        Samples.write(
                folder,
                "p.yaml",
                pipeline(
                        "{name: a, value: <+pipeline.variables.b>}, {name: b, value: <+pipeline.variables.a>}",
                        "<+pipeline.variables.a>"));

        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void templatesPastTheLimitAreNoted() {
        for (int i = 0; i < 10; i++) {
            Samples.write(folder, "t" + i + ".yaml", """
                    template:
                      identifier: t%d
                      versionLabel: v1
                      type: Step
                      spec:
                        template: {templateRef: account.t%d, versionLabel: v1}
                    """.formatted(i, i + 1));
        }

        assertThat(Cli.findings(folder)).singleElement().asString().startsWith("unread-file t0.yaml");
        assertThat(Cli.run(folder).out()).contains("limit of 8 levels");
    }

    private void writeModule(int count, String undone) {
        Samples.write(folder, "p.tftpl", pipeline("", "${undone}"));
        Samples.write(folder, "main.tf", """
                variable "a" {}
                variable "b" {}
                resource "harness_platform_pipeline" "p" {
                  count = %d
                  yaml  = templatefile("p.tftpl", { undone = %s })
                }
                """.formatted(count, undone));
    }

    private static String pipeline(String variables, String undone) {
        return """
                pipeline:
                  identifier: release
                  variables: [%s]
                  stages:
                    - stage:
                        identifier: deploy
                        type: Deployment
                        failureStrategies:
                          - onFailure: {errors: [AllErrors], action: {type: StageRollback}}
                        spec:
                          execution:
                            steps:
                              - step:
                                  identifier: apply
                                  type: TerraformApply
                                  spec:
                                    provisionerIdentifier: network
                                    configuration:
                                      type: Inline
                                      spec:
                                        configFiles: {store: {type: Github, spec: {connectorRef: a, folderPath: b}}}
                            rollbackSteps:
                              - step:
                                  identifier: undo
                                  type: TerraformRollback
                                  spec:
                                    provisionerIdentifier: %s
                """.formatted(variables, undone);
    }

    private static String repeated(int times, IntFunction<String> item) {
        return IntStream.range(0, times).mapToObj(item).collect(Collectors.joining());
    }
}
