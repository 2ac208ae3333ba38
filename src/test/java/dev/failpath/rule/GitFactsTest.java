package dev.failpath.rule;

import dev.failpath.cli.Cli;
import java.util.List;
import java.nio.file.Path;
import dev.failpath.Samples;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.Test;
import static org.assertj.core.api.Assertions.assertThat;

/** {@code latent-error} asks git whether a missing file is meant to be absent, and whether a script can be run. */
class GitFactsTest {
    @TempDir Path folder;

    @Test
    void anIgnoredScriptNeedNotBeThere() {
        Samples.write(folder, "main.tf", Samples.localExec("sh private/a.sh"));
        Samples.commit(folder);
        assertThat(latentErrors()).singleElement().asString().contains("is not in the project");

        Samples.write(folder, ".gitignore", "private/\n");
        assertThat(latentErrors()).isEmpty();
    }

    @Test
    void theIndexDecidesTheExecuteBit() {
        Samples.write(folder, "main.tf", Samples.localExec("./a.sh"));
        Path script = Samples.write(folder, "a.sh", "true\n");
        assertThat(latentErrors()).as("outside a repository").isEmpty();

        Samples.commit(folder);
        assertThat(script.toFile().setExecutable(true)).isTrue();
        assertThat(latentErrors()).singleElement().asString().contains("has no execute bit in git");

        Samples.exec(folder, "git", "add", "--chmod=+x", "a.sh");
        assertThat(latentErrors()).isEmpty();
    }

    private List<String> latentErrors() {
        return Cli.report(folder).get("findings").valueStream().filter(finding -> finding.get("rule").asText().equals("latent-error")).map(finding -> finding.get("message").asText()).toList();
    }
}
