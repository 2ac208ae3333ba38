package dev.failpath.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A resource with {@code lifecycle { destroy = false }} runs no cleanup, whichever command looks at it. */
class ForgottenObjectTest {
    private static final String MODULE = """
            resource "terraform_data" "seat" {
              lifecycle {
                destroy = false
              }
              provisioner "local-exec" {
                command = "licencectl take"
              }
              provisioner "local-exec" {
                when    = destroy
                command = "licencectl return"
              }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void aDestroyForgetsItWithoutItsCleanup() {
        Samples.write(folder, "main.tf", MODULE);

        JsonNode run = Cli.run(folder, "simulate", "--fail", "terraform_data.seat:2", "--format=json")
                .json()
                .at("/scenarios/0/runs/0");

        assertThat(run.get("operation").asText()).isEqualTo("destroy");
        assertThat(run.get("provisioners")).isEmpty();
        assertThat(run.get("state")).isEmpty();
    }

    @Test
    void noWayOutPromisesToDestroyIt() {
        Samples.write(folder, "main.tf", MODULE);

        assertThat(Cli.run(folder, "simulate", "--fail", "terraform_data.seat:1", "--then", "destroy")
                        .out())
                .contains("is forgotten, without its destroy steps", "only forgets the object")
                .doesNotContain("and its cleanup");
    }

    @Test
    void deletingItDropsNoCleanupThatWouldHaveRun() {
        Samples.write(
                folder, "main.tf", MODULE + MODULE.replace("seat", "other").replace("false", "true"));
        Samples.commit(folder);
        Samples.write(folder, "main.tf", "");

        assertThat(Cli.report(folder, "--since=HEAD").get("findings"))
                .extracting(finding -> finding.get("message").asText())
                .containsExactly("`terraform_data.other` is gone from this module, and its cleanup will not run");
    }
}
