package dev.failpath.check;

import dev.failpath.cli.Cli;
import java.nio.file.Path;
import dev.failpath.Samples;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.Test;
import static org.assertj.core.api.Assertions.assertThat;

/** What a team has stored for {@code missing-retry} holds for the {@code not-ready} that takes its place. */
class ReplacedRuleTest {
    private static final String STEP = """
            resource "aws_instance" "a" {
              connection { host = self.public_ip }
              provisioner "remote-exec" { inline = [%s"apt-get install -y nginx"] }
            }
            """;

    @TempDir Path folder;

    @Test
    void aBaselineEntryForAMissingRetryHidesTheRaceOnThatCommand() {
        Samples.write(folder, "main.tf", STEP.formatted("\"sleep 9\", "));
        Cli.run(folder, "check", "--write-baseline", "base.json");
        assertThat(Samples.read(folder.resolve("base.json"))).contains("missing-retry");

        Samples.write(folder, "main.tf", STEP.formatted(""));
        assertThat(Cli.findings(folder)).singleElement().asString().startsWith("not-ready");
        assertThat(Cli.findings(folder, "--baseline", "base.json")).isEmpty();
    }


    @Test
    void aLevelForMissingRetryHoldsUnlessTheRaceHasItsOwn() {
        Samples.write(folder, "main.tf", STEP.formatted(""));
        Samples.write(folder, ".failpath.yaml", "version: 1\nrules: {missing-retry: off}\n");
        assertThat(Cli.findings(folder)).isEmpty();

        Samples.write(folder, ".failpath.yaml", "version: 1\nrules: {missing-retry: off, not-ready: error}\n");
        assertThat(Cli.report(folder).at("/findings/0/severity").asText()).isEqualTo("error");
    }
}
