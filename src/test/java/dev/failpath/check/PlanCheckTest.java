package dev.failpath.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Applies a module with a real engine, edits it, and gives the real plan of that edit to {@code check --plan}. */
class PlanCheckTest {
    /** Text that the edit changes: {@code count = «3|2»}. */
    private static final Pattern EDIT = Pattern.compile("«([^|]*)\\|([^»]*)»");

    @TempDir
    Path folder;

    private String engine;

    @BeforeEach
    void findEngine() {
        engine = Samples.engine().orElse(null);
        assumeTrue(engine != null, "neither terraform nor tofu is on the PATH");
    }

    private static String resource(String name, String arguments, String cleanup) {
        return """
                resource "terraform_data" "%s" {
                  %s
                  provisioner "local-exec" {
                    when    = destroy
                    command = "echo %s"
                  }
                }
                """.formatted(name, arguments, cleanup);
    }

    @Test
    void aCleanupIsAWarningOnlyWhereWhatItReadsStaysInUse() {
        plan(resource("kept", "triggers_replace = { name = \"www\", rev = «1|2» }", "${self.triggers_replace.name}")
                + resource("swapped", "triggers_replace = { name = \"«www|api»\" }", "${self.triggers_replace.name}")
                + resource("output", "triggers_replace = «1|2»\ninput = \"www\"", "${self.output}")
                + resource("renamed", "for_each = toset([\"«a|b»\"])\ninput = \"www\"", "${self.input}")
                + resource("exchanged", "for_each = toset([\"«a|b»\"])", "${each.key}")
                + resource("shrunk", "count = «3|2»", "${count.index}")
                + resource("untouched", "triggers_replace = 1", "all"));

        assertThat(findings("cleanup-churn"))
                .containsExactly(
                        "warning: The plan runs the cleanup of `terraform_data.kept`, because this trigger has changed",
                        "note: The plan runs the cleanup of `terraform_data.swapped`, because this trigger has changed",
                        "warning: The plan runs the cleanup of `terraform_data.output`, because this trigger has changed",
                        "warning: The plan runs the cleanup of `terraform_data.renamed[\"a\"]`, because its key has changed",
                        "note: The plan runs the cleanup of `terraform_data.exchanged[\"a\"]`, because its key has changed");
        assertThat(Cli.findings(folder)).as("without the plan").isEmpty();
    }

    @Test
    void itemsThatShiftUnderCountAreOneFinding() {
        plan("locals { nodes = [«\"a\", |»\"b\", \"c\"] }\n"
                + resource(
                        "node",
                        "count = length(local.nodes)\ntriggers_replace = local.nodes[count.index]",
                        "${self.triggers_replace}"));

        assertThat(report().get("findings")).singleElement().satisfies(finding -> {
            assertThat(finding.get("severity").asText()).isEqualTo("warning");
            assertThat(finding.get("message").asText()).contains("`terraform_data.node[1]`");
            assertThat(finding.get("help").asText()).contains("`for_each`");
        });
    }

    @Test
    void aCleanupThatGoesWithWhatItIsBuiltOnIsDue() {
        plan("resource \"terraform_data\" \"machine\" { triggers_replace = «1|2» }\n"
                + resource("member", "triggers_replace = terraform_data.machine.id", "leave"));

        assertThat(findings("cleanup-churn")).isEmpty();
    }

    @Test
    void aTaintedObjectLosesItsCleanup() {
        deploy(resource("seat", "count = 2", "${count.index}"));
        run("taint 'terraform_data.seat[1]'");
        savePlan();

        assertThat(findings("skipped-cleanup"))
                .containsExactly("warning: The plan removes `terraform_data.seat[1]` without this cleanup");
    }

    @Test
    void aKeyThatTheStoredObjectLacksFailsTheRealApply() {
        plan(resource(
                        "record",
                        "triggers_replace = { name = \"www\"«|, zone = \"z\"» }",
                        "«|${self.triggers_replace.zone}»")
                + resource(
                        "guarded",
                        "triggers_replace = { name = \"www\"«|, zone = \"z\"» }",
                        "«|${try(self.triggers_replace.zone, \"z\")}»"));

        assertThat(findings("stale-trigger"))
                .containsExactly(
                        "error: `self.triggers_replace.zone` fails for `terraform_data.record`: the state has no `zone` there");
        Cli simulated =
                Cli.run(folder, "simulate", "--plan=plan.json", "--fail=terraform_data.record", "--fail-on=stuck");
        assertThat(simulated.status()).isOne();
        assertThat(simulated.out()).contains("the step cannot be evaluated", "`try(self.triggers_replace.zone, ");
        assertThat(shell("apply tfplan").output()).contains("Unsupported attribute");
    }

    @Test
    void anEditedScriptThatWillNotRunIsAWarning() {
        Samples.write(folder, "setup.sh", "if false; then systemctl restart app; fi\nexit 0\n");
        deploy("""
                resource "terraform_data" "updated" {
                  input = filesha256("setup.sh")
                  provisioner "local-exec" { command = "sh setup.sh" }
                }
                resource "terraform_data" "replaced" {
                  triggers_replace = filesha256("setup.sh")
                  provisioner "local-exec" { command = "sh setup.sh" }
                }
                """);
        Samples.write(folder, "setup.sh", "systemctl restart app\n");
        savePlan();

        assertThat(findings("missing-trigger"))
                .singleElement()
                .asString()
                .startsWith("warning: `terraform_data.updated` will not run again");
    }

    @Test
    void noValueOfThePlanIsPrinted() {
        Samples.write(folder, "terraform.tfvars", "owner = \"canary-old\"\n");
        deploy("variable \"owner\" {}\n"
                + resource("seat", "triggers_replace = { (var.owner) = var.owner }", "${self.triggers_replace.x}"));
        Samples.write(folder, "terraform.tfvars", "owner = \"canary-new\"\n");
        savePlan();

        Cli run = Cli.run(folder, "check", "--plan=plan.json", "--verbose");

        assertThat(run.out()).contains("cleanup-churn", "stale-trigger").doesNotContain("canary");
    }

    @Test
    void aPlanIsNotCombinedWithEditsOrWithSeveralFolders() {
        plan(resource("seat", "", "all"));
        Samples.write(folder, "other/main.tf", resource("other", "", "all"));

        for (String option : List.of("--fix", "--write-baseline=old.json")) {
            Cli run = Cli.run(folder, "check", "--plan=plan.json", option);
            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err()).contains("--plan");
        }
        assertThat(Cli.run(folder, "check", "--plan=plan.json", ".", "other").status())
                .isEqualTo(2);
        assertThat(Cli.run(folder, "check", "--plan=plan.json", "other").err()).contains("terraform show -json");
    }

    private void plan(String edited) {
        deploy(EDIT.matcher(edited).replaceAll("$1"));
        Samples.write(folder, "main.tf", EDIT.matcher(edited).replaceAll("$2"));
        savePlan();
    }

    private void deploy(String module) {
        Samples.write(folder, "main.tf", module);
        run("apply -auto-approve");
    }

    private void savePlan() {
        run("plan -out=tfplan");
        run("show -json tfplan > plan.json");
    }

    private void run(String arguments) {
        Samples.Finished run = shell(arguments);
        assertThat(run.status()).as(run.output()).isZero();
    }

    private Samples.Finished shell(String arguments) {
        return Samples.exec(folder, "sh", "-c", "CHECKPOINT_DISABLE=1 " + engine + " " + arguments);
    }

    private JsonNode report() {
        return Cli.report(folder, "--plan=plan.json");
    }

    private List<String> findings(String rule) {
        Stream<JsonNode> all = report().get("findings").valueStream();
        return all.filter(finding -> finding.get("rule").asText().equals(rule))
                .map(finding -> finding.get("severity").asText() + ": "
                        + finding.get("message").asText())
                .toList();
    }
}
