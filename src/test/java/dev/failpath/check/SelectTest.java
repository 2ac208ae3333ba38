package dev.failpath.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SelectTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeModules() {
        Samples.write(folder, "a/main.tf", Samples.localExec("mkdir out"));
        Samples.write(folder, "b/main.tf", Samples.localExec("./one; ./two"));
    }

    @Test
    void onlyTheSelectedRulesAreReportedAndFailTheRun() {
        assertThat(Cli.findings(folder, "--select", "masked-failure")).containsExactly("masked-failure b/main.tf:3");
        assertThat(Cli.findings(folder, "--select", "bashism", "--enable", "not-idempotent"))
                .containsExactly("not-idempotent a/main.tf:3");
        assertThat(Cli.findings(folder, "--select", "masked-failure,not-idempotent", "--disable", "masked-failure"))
                .containsExactly("not-idempotent a/main.tf:3");
        assertThat(Cli.run(folder, "--select", "bashism").status()).isZero();
    }

    @Test
    void aRuleThatCannotFindAnythingSaysSo() {
        assertThat(Cli.run(folder, "--select", "dropped-cleanup").err()).contains("finds nothing without --since");
    }

    @Test
    void onlyTheSelectedRulesAreFixed() {
        assertThat(Cli.run(folder, "--select", "not-idempotent", "--fix", "--unsafe-fixes")
                        .status())
                .isZero();

        assertThat(folder.resolve("a/main.tf")).hasContent(Samples.localExec("mkdir -p out"));
        assertThat(folder.resolve("b/main.tf")).hasContent(Samples.localExec("./one; ./two"));
    }

    @Test
    void aModuleThatDoesNotParseDoesNotPass() {
        Samples.write(folder, "b/main.tf", Samples.localExec("./one; ./two") + "}\n");

        assertThat(Cli.findings(folder, "--select", "masked-failure")).containsExactly("syntax-error b/main.tf:6");
    }

    @Test
    void aRuleThatIsOffIsTurnedOnUnlessOnlySomePathsTurnItOff() {
        Samples.write(folder, ".failpath.yaml", """
                rules: {not-idempotent: off}
                overrides: [{paths: [b], rules: {masked-failure: off}}]
                """);

        assertThat(Cli.findings(folder, "--select", "not-idempotent,masked-failure"))
                .containsExactly("not-idempotent a/main.tf:3");
    }

    @Test
    void unusedCommentsOfOtherRulesCanBeSelected() {
        Samples.write(folder, "a/main.tf", "# failpath-ignore: not-idempotent\n" + Samples.localExec("mkdir out"));
        Samples.write(folder, "b/main.tf", "# failpath-ignore: bashism\n" + Samples.localExec("./one; ./two"));

        assertThat(Cli.findings(folder, "--select", "unused-suppression"))
                .containsExactly("unused-suppression b/main.tf:1");
    }

    @Test
    void aBaselineGainsAndLosesOnlyTheSelectedRules() {
        Cli.run(folder, "--select", "masked-failure", "--write-baseline", "old.json");
        assertThat(Cli.findings(folder, "--baseline", "old.json")).containsExactly("not-idempotent a/main.tf:3");

        Samples.write(folder, "b/main.tf", Samples.localExec("./one"));
        assertThat(Cli.run(folder, "--select", "not-idempotent", "--write-baseline", "old.json")
                        .out())
                .endsWith("The baseline hides 1.\n");
        assertThat(Samples.read(folder.resolve("old.json"))).contains("masked-failure", "not-idempotent");
    }
}
