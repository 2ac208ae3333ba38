package dev.failpath.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RootVariablesTest {
    @TempDir
    Path folder;

    @BeforeEach
    void twoRootsAndACalledModule() {
        Samples.write(folder, "a/main.tf", "variable \"region\" {}\nmodule \"m\" { source = \"../m\" }\n");
        Samples.write(folder, "b/main.tf", "variable \"zone\" {}\n");
        Samples.write(folder, "m/main.tf", "variable \"inner\" {}\n" + Samples.localExec("true"));
        Samples.commit(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"check .", "check --hook b/main.tf", "check --hook", "simulate a"})
    void anUndeclaredNameIsRefusedWithTheNearest(String command) {
        Cli run = Cli.run(folder, (command + " --var regoin=hunter2").split(" ", -1));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err())
                .contains("--var regoin", "the nearest is `region`")
                .doesNotContain("hunter2");
    }

    @Test
    void aCheckTakesTheVariableOfARootThatItDoesNotCover() {
        assertThat(Cli.report(folder, "--var", "zone=1", "--hook", "a/main.tf"))
                .isEqualTo(Cli.report(folder, "--hook", "a/main.tf"));
        assertThat(Cli.run(folder, "simulate", "a", "--var", "zone=1").status()).isEqualTo(2);
    }

    @Test
    void aCalledModuleIsNoRootUnlessItIsSimulatedOrHasAnEnvironment() {
        assertThat(Cli.run(folder, "--var", "inner=1").status()).isEqualTo(2);
        assertThat(Cli.run(folder, "simulate", "m", "--var", "inner=1").status())
                .isZero();

        Samples.write(folder, "m/prod.tfvars", "inner = 2");
        assertThat(Cli.run(folder, "--var", "inner=1").status()).isZero();
    }

    @Test
    void aSyntaxErrorIsReportedInPlaceOfTheName() {
        Samples.write(folder, "b/main.tf", "variable \"zone\" {\n" + Samples.localExec("true"));

        assertThat(Cli.findings(folder, "--var", "zone=1"))
                .singleElement()
                .asString()
                .startsWith("syntax-error");
        assertThat(Cli.run(folder, "--var", "zon=1").status()).isEqualTo(2);
    }
}
