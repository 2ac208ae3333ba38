package dev.failpath.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConciseAndStatisticsTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeModules() {
        Samples.write(folder, "a/main.tf", Samples.localExec("mkdir out"));
        Samples.write(folder, "b/main.tf", Samples.localExec("./one; ./two"));
        Samples.write(folder, "c/main.tf", Samples.localExec("kubectl create namespace a"));
        Samples.write(folder, "d/main.tf", Samples.localExec("pwsh x.ps1"));
    }

    @Test
    void conciseHasOneLineForEachFindingAndItsSummaryOnStandardError() {
        assertThat(Cli.run(folder, "--format", "concise", "a", "b"))
                .isEqualTo(new Cli(1, """
                a/main.tf:3:16: warning[not-idempotent] `mkdir` fails on a rerun, because `out` exists by then
                b/main.tf:3:16: warning[masked-failure] If `one` fails, the step still succeeds
                """, "Checked 2 provisioners in 2 files: 2 warnings.\n"));
    }

    @Test
    void aConciseLineStaysOneLineOfText() {
        Samples.write(folder, "::error\n\u001B[2J/main.tf", Samples.localExec("mkdir out"));

        assertThat(Cli.run(folder, "--format", "concise").out().lines())
                .hasSize(5)
                .first()
                .asString()
                .startsWith("./::error<U+000A><U+001B>[2J/main.tf:3:16: warning");
    }

    @Test
    void statisticsCountByRuleAndByConsequence() {
        assertThat(Cli.run(folder, "--statistics")).isEqualTo(new Cli(1, """
                findings  errors  warnings  notes  fixable  rule
                       2       0         2      0        1  not-idempotent
                       1       0         1      0        1  masked-failure
                       1       0         0      1        0  unread-script

                findings  errors  warnings  notes  fixable  consequence
                       2       0         2      0        1  stuck
                       1       0         0      1        0  none
                       1       0         1      0        1  silent

                Checked 4 provisioners (1 unread) in 4 files: 3 warnings, 1 note.
                2 have a fix: 0 safe (--fix), 2 unsafe (--fix --unsafe-fixes).
                """, ""));
    }

    @Test
    void statisticsComeAsJsonWhileAReportFileKeepsTheFindings() {
        JsonNode counts = Cli.report(folder, "--statistics", "--report", "concise=all.txt");

        assertThat(counts.at("/rules/0").toString())
                .isEqualTo(
                        "{'rule':'not-idempotent','count':2,'errors':0,'warnings':2,'notes':0,'safeFixes':0,'unsafeFixes':1}"
                                .replace('\'', '"'));
        assertThat(counts.get("consequences").findValuesAsText("consequence"))
                .containsExactly("stuck", "none", "silent");
        assertThat(Samples.read(folder.resolve("all.txt")).lines()).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--statistics test-fixtures/demo", "--format concise test-fixtures/demo"})
    void theManualShowsRealOutput(String arguments) {
        assertThat(Samples.read(Path.of("docs/triage.md")))
                .contains("$ failpath " + arguments + "\n"
                        + Cli.run(Path.of("."), arguments.split(" ")).out() + "```");
    }
}
