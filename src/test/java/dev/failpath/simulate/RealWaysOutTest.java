package dev.failpath.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Makes a real engine fail as a scenario says, follows one way out as it is printed, and checks that the stack is out: the
 * next run succeeds. The stack lies in a subfolder, needs a variable file, and has a key that a shell must not touch.
 */
class RealWaysOutTest {
    private static final String MODULE = """
            variable "keys" {}
            resource "terraform_data" "app" {
              for_each = toset(%s)
              provisioner "local-exec" {
                command = <<-SH
                  set -e
                  %s
                  deploy%s
                  touch deployed
                SH
              }
              provisioner "local-exec" {
                when    = destroy
                command = <<-SH
                  set -e
                  rm deployed
                  undeploy
                  rm -rf work logs a b
                SH
              }
            }
            resource "terraform_data" "dns" { depends_on = [terraform_data.app] }
            """;
    private static final String KNOWN_KEYS = "var.keys";
    private static final String UNKNOWN_KEYS = "[for key in var.keys : key if plantimestamp() != \"\"]";
    private static final String FOLDERS = "mkdir work logs; mkdir work/x; for d in a b; do mkdir $d; done";
    private static final String ADDRESS = "terraform_data.app[\"it's\\t\\\"$HOME\\\" [*]\"]";
    private static final Pattern TASK = Pattern.compile("(remove|put back) `([^`]+)`");

    @TempDir
    Path folder;

    private String engine;

    @BeforeEach
    void writePrograms() {
        engine = Samples.engine().orElse(null);
        assumeTrue(engine != null, "neither terraform nor tofu is on the PATH");
        Samples.writeProgram(folder, "bin/deploy", "[ \"$FAILING\" != deploy ] && touch served");
        Samples.writeProgram(folder, "bin/undeploy", "[ \"$FAILING\" != undeploy ]");
        Samples.write(folder, "prod.tfvars", "keys = [" + ADDRESS.substring(ADDRESS.indexOf('"')) + "\n");
        Samples.write(folder, "my stack/main.tf", MODULE.formatted(KNOWN_KEYS, FOLDERS, ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"apply", "untaint", "destroy", "state rm"})
    void aStuckApplyGetsOut(String kind) {
        List<JsonNode> ways = waysOut("--fail", "main.tf:8");
        assertThat(engine("deploy", "apply").status()).isOne();
        assertThat(engine("", "apply").status()).as("the stack is stuck").isOne();

        if (!kind.equals("untaint")) {
            prepare(ways.get(0));
        }
        follow(wayOut(ways, kind));

        assertThat(engine("", "apply").status()).isZero();
        assertThat(instances()).containsExactly(ADDRESS, "terraform_data.dns");
        assertThat(Files.exists(stack().resolve("served"))).isEqualTo(!kind.equals("untaint"));
    }

    @Test
    void aSilentFailureIsMadeUpFor() {
        Samples.write(folder, "my stack/main.tf", MODULE.formatted(KNOWN_KEYS, FOLDERS, " | cat"));
        List<JsonNode> ways = waysOut("--fail", "main.tf:8");
        assertThat(engine("deploy", "apply").status()).isZero();
        assertThat(stack().resolve("served")).doesNotExist();

        follow(wayOut(ways, "apply -replace="));

        assertThat(stack().resolve("served")).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"destroy", "state rm"})
    void aStuckDestroyGetsOut(String kind) {
        List<JsonNode> ways = waysOut("--fail", "main.tf:17");
        assertThat(engine("", "apply").status()).isZero();
        assertThat(engine("undeploy", "destroy").status()).isOne();
        assertThat(engine("", "destroy").status()).as("the stack is stuck").isOne();

        prepare(wayOut(ways, kind));
        follow(wayOut(ways, kind));

        assertThat(engine("", "destroy").status()).isZero();
        assertThat(instances()).isEmpty();
    }

    @Test
    void aCleanupThatFailsInAReplacementKeepsTheDependents() {
        Samples.write(folder, "prod.tfvars", "keys = [\"a\"]\n");
        Samples.write(
                folder,
                "my stack/main.tf",
                MODULE.formatted(KNOWN_KEYS, FOLDERS, "")
                        .replaceFirst("\n  prov", "\n  triggers_replace = timestamp()\n  prov"));
        List<JsonNode> ways = waysOut("--fail", "main.tf:18", "--replace", "terraform_data.app[\"a\"]");
        assertThat(engine("", "apply").status()).isZero();
        assertThat(engine("undeploy", "apply -replace='terraform_data.app[\"a\"]'")
                        .status())
                .isOne();

        prepare(ways.get(0));
        follow(wayOut(ways, "apply -replace="));

        assertThat(instances()).containsExactly("terraform_data.app[\"a\"]", "terraform_data.dns");
    }

    @Test
    void anUnknownKeyIsFoundAndFilledIn() {
        Samples.write(folder, "my stack/main.tf", MODULE.formatted(UNKNOWN_KEYS, FOLDERS, ""));
        Samples.write(folder, "prod.tfvars", "keys = [\"eu\"]\n");
        List<JsonNode> ways = waysOut("--fail", "main.tf:8");
        assertThat(engine("deploy", "apply").status()).isOne();

        String listed = addressesIn(follow(wayOut(ways, "state list"))).get(0);
        String key = listed.substring(listed.indexOf('[') + 1, listed.length() - 1);
        Samples.Finished untaint =
                shell("", wayOut(ways, "untaint").get("command").asText().replace("KEY", key));

        assertThat(untaint.status()).as(untaint.output()).isZero();
        assertThat(engine("", "apply").status()).isZero();
    }

    private List<JsonNode> waysOut(String... arguments) {
        Stream<String> always = Stream.of(
                "simulate",
                "my stack",
                "--format=json",
                "--var-file=prod.tfvars",
                "--engine=" + (engine.equals("tofu") ? "opentofu" : engine));
        Cli run = Cli.run(folder, Stream.concat(always, Stream.of(arguments)).toArray(String[]::new));
        assertThat(run.err()).isEmpty();
        return run.json().at("/scenarios/0/waysOut").valueStream().toList();
    }

    private JsonNode wayOut(List<JsonNode> ways, String kind) {
        return ways.stream()
                .filter(way -> way.get("command").asText().startsWith(engine + " -chdir='my stack' " + kind))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + kind + " among " + ways));
    }

    /** Does by hand what a way out says to do first, and nothing else. */
    private void prepare(JsonNode way) {
        TASK.matcher(way.get("cost").asText()).results().forEach(task -> {
            assertThat(task.group(2)).matches("\\w+");
            String[] command = task.group(1).equals("remove")
                    ? new String[] {"rm", "-r", task.group(2)}
                    : new String[] {"touch", task.group(2)};
            assertThat(Samples.exec(stack(), command).status()).isZero();
        });
    }

    private String follow(JsonNode way) {
        Samples.Finished run = shell("", way.get("command").asText());
        assertThat(run.status()).as("%s: %s", way, run.output()).isZero();
        return run.output();
    }

    private List<String> instances() {
        return addressesIn(shell("", engine + " -chdir='my stack' state list").output());
    }

    /** The engine may print a warning about its own settings beside a list. */
    private static List<String> addressesIn(String output) {
        return output.lines().filter(line -> line.contains("terraform_data.")).toList();
    }

    private Samples.Finished engine(String failing, String arguments) {
        return shell(failing, engine + " -chdir='my stack' " + arguments + " -var-file=../prod.tfvars");
    }

    /** Runs a line as a user pastes it, and answers the engine's question with yes. */
    private Samples.Finished shell(String failing, String line) {
        return Samples.exec(
                folder,
                "env",
                "CHECKPOINT_DISABLE=1",
                "PATH=" + folder.resolve("bin") + ":" + System.getenv("PATH"),
                "FAILING=" + failing,
                "sh",
                "-c",
                "echo yes | " + line);
    }

    private Path stack() {
        return folder.resolve("my stack");
    }
}
