package dev.failpath.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import dev.failpath.source.Bundled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsTest {
    private static final String FAULTY = Samples.localExec("echo first; cp a.in b; echo done");

    @TempDir
    Path folder;

    @Test
    void sarifFitsItsSchema() {
        JsonNode sarif = Cli.run(Samples.FIXTURES, "--format=sarif", "rules").json();

        assertThat(sarif.at("/runs/0/results")).hasSizeGreaterThan(40);
        assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                        .getSchema(Bundled.read("schema/sarif-schema-2.1.0.json"))
                        .validate(sarif))
                .isEmpty();
    }

    @Test
    void tryingFixesForAReportChangesNoCount(@TempDir Path project) {
        Samples.write(project, "main.tf", Samples.localExec("useradd z; echo done"));

        assertThat(Cli.run(project, "--report", "sarif=out.sarif").out()).contains("1 provisioner in 1 file:");
    }

    @Test
    void sarifHasWhatCodeScanningReads() throws IOException {
        Files.createDirectory(folder.resolve(".git"));
        Path module = Samples.write(folder, "stacks/eu wést+1/main.tf", FAULTY).getParent();

        JsonNode run = Cli.run(module, "--format=sarif").json().at("/runs/0");

        JsonNode result = run.at("/results/0");
        assertThat(result.at("/locations/0/physicalLocation").toString()).isEqualTo("""
                {"artifactLocation":{"uri":"stacks/eu%20w%C3%A9st%2B1/main.tf"},\
                "region":{"startLine":3,"startColumn":28,"endLine":3,"endColumn":37}}""");
        assertThat(result.get("level").asText()).isEqualTo("warning");
        assertThat(result.at("/codeFlows/0/threadFlows/0/locations")).hasSize(3);
        assertThat(result.get("partialFingerprints")).hasSize(1);
        JsonNode rule = run.at("/tool/driver/rules").get(result.get("ruleIndex").asInt());
        assertThat(rule.get("id").asText()).isEqualTo("masked-failure");
        assertThat(rule.at("/help/markdown").asText()).startsWith("# masked-failure");
    }

    @Test
    void sarifWithNoFindingsStillHasResults() {
        assertThat(Cli.run(folder, "--format=sarif")
                        .json()
                        .at("/runs/0/results")
                        .toString())
                .isEqualTo("[]");
    }

    @Test
    void sarifLinksRelatedPlacesAndKeepsUsersTextAsText() {
        Samples.write(folder, "main.tf", Samples.localExec("set -e; mkdir '[a](1){0}'; mkdir b"));

        JsonNode result = Cli.run(folder, "--format=sarif").json().at("/runs/0/results/0");

        assertThat(result.at("/message/text").asText())
                .contains("\\[a\\](1){{0}}")
                .endsWith("Also at [line 3](1).");
        assertThat(result.at("/relatedLocations/0/id").asInt()).isEqualTo(1);
    }

    @Test
    void jsonKeepsItsKeys() {
        Samples.write(folder, "infra/main.tf", Samples.localExec("echo 😀; mkdir out"));

        JsonNode report = Cli.report(folder);

        JsonNode finding = report.at("/findings/0");
        assertThat(report.fieldNames()).toIterable().containsExactly("version", "findings", "summary");
        assertThat(finding.fieldNames())
                .toIterable()
                .containsExactly(
                        "rule",
                        "severity",
                        "consequence",
                        "message",
                        "help",
                        "file",
                        "line",
                        "column",
                        "endLine",
                        "endColumn",
                        "provisioners",
                        "scripts",
                        "path",
                        "related",
                        "fingerprint",
                        "fix");
        assertThat(List.of(
                        finding.get("column").asInt(), finding.get("endColumn").asInt()))
                .containsExactly(25, 34);
        assertThat(finding.get("provisioners").toString())
                .isEqualTo("[{\"address\":\"terraform_data.step\",\"index\":1,\"file\":\"infra/main.tf\",\"line\":2}]");
    }

    @Test
    void aFingerprintSurvivesMovedLinesAndTellsModulesApart() {
        Samples.write(folder, "a/main.tf", FAULTY);
        Samples.write(folder, "b/main.tf", FAULTY);
        List<String> before = Cli.report(folder).findValuesAsText("fingerprint");
        Samples.write(folder, "a/main.tf", "\n\n" + FAULTY.replace("  ", "\t"));

        assertThat(Cli.report(folder).findValuesAsText("fingerprint"))
                .isEqualTo(before)
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void controlCharactersNeverReachTheTerminal() {
        Samples.write(folder, "x\n::error::y/main.tf", Samples.localExec("mkdir \u001B[2J\u202Eout"));

        String text = Cli.run(folder).out();

        assertThat(text)
                .contains("<U+001B>[2J<U+202E>out", "x<U+000A>::error")
                .doesNotContain("\u001B", "\u202E", "\n::");
    }

    @Test
    void aSecretIsNeverShown() {
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec("mkdir ${var.token}") + "variable \"token\" { sensitive = true }\n");
        Samples.write(folder, "terraform.tfvars", "token = \"hunter2\"");

        for (String format : List.of("text", "json", "sarif")) {
            assertThat(Cli.run(folder, "--format", format).out())
                    .contains("var.token")
                    .doesNotContain("hunter2");
        }
    }
}
