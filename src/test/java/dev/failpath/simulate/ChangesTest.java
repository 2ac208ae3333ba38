package dev.failpath.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Tests simulations that start from an earlier revision or a plan. It needs no engine; {@link RealTerraformTest} asks
 * one about the same kinds of change.
 */
class ChangesTest {
    private static final String DATA = "terraform_data.";
    private static final String IMPORT = "import {\nto = %s\nid = \"i-1\"\n}\n";

    private static final String FORGET = "removed {\nfrom = terraform_data.gone\nlifecycle { destroy = false }\n}\n";

    @TempDir
    Path folder;

    @Test
    void anImportedObjectRunsNoCreateStep() {
        write(block("aws_instance.old", "") + block("aws_instance.new", "") + IMPORT.formatted("aws_instance.old"));

        JsonNode report = simulate("--fail=aws_instance.old:1");

        assertThat(report.at("/scenarios/0/verdict").asText()).isEqualTo("unreached");
        assertThat(stepsOf(report, 0)).containsExactly("aws_instance.new:1");
        assertThat(report.get("notes").toString()).contains("An imported object runs no create step");
    }

    @Test
    void onlyTheImportedInstanceRunsNoCreateStep() {
        write(block("aws_instance.web", "count = 2") + IMPORT.formatted("aws_instance.web[0]"));

        assertThat(stepsOf(simulate("--fail=aws_instance.web[1]:1"), 0)).containsExactly("aws_instance.web[1]:1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "no-op"            |
            "update"           |
            "delete", "create" | aws_instance.old:1 aws_instance.old:2
            """)
    void anImportInAPlanRunsStepsOnlyIfItIsReplaced(String actions, String steps) {
        write(block("aws_instance.old", "") + IMPORT.formatted("aws_instance.old"));
        plan(change("aws_instance.old", actions)
                .replace("\"actions\"", "\"importing\": {\"id\": \"i-1\"}, \"actions\""));

        assertThat(surveyed("--plan=plan.json")).containsExactlyInAnyOrder(words(steps));
    }

    @Test
    void aDestroyImportsNothingAndTheApplyAfterItDoes() {
        String app = block(DATA + "app", "");
        commitAndWrite(app, app + block(DATA + "found", "") + IMPORT.formatted(DATA + "found"));
        plan(change(DATA + "app", "\"delete\""));

        for (List<String> start : List.of(List.of("--since=HEAD", "--destroy"), List.of("--plan=plan.json"))) {
            JsonNode report = simulate(start, "--fail=" + DATA + "app:2", "--then=apply");

            assertThat(stepsOf(report, 0)).containsExactly(DATA + "app:2");
            assertThat(stepsOf(report, 1)).isEmpty();
            assertThat(report.at("/scenarios/0/runs/1/state").has(DATA + "found"))
                    .isTrue();
        }
    }

    @Test
    void anImportedObjectThatAFailedRunHasLostIsImportedAgain() {
        write(block(DATA + "base", "")
                + block(DATA + "found", "triggers_replace = [terraform_data.base.id]")
                + IMPORT.formatted(DATA + "found"));

        JsonNode report = simulate("--fail=" + DATA + "base:1");

        assertThat(stepsOf(report, 0)).containsExactly(DATA + "found:2", DATA + "base:1");
        assertThat(stepsOf(report, 1)).containsExactly(DATA + "found:2", DATA + "base:1", DATA + "found:1");
    }

    /** The plan has no dependencies for an object that it imports, and Terraform orders destroys by those. */
    @ParameterizedTest
    @CsvSource({"found, base", "base, found"})
    void theRunThatImportsAnObjectDestroysItInNoOrderWithItsDependencies(String failing, String other) {
        commitAndWrite(
                block(DATA + "base", "triggers_replace = 1"),
                block(DATA + "base", "triggers_replace = 2")
                        + block(DATA + "found", "triggers_replace = 1\ndepends_on = [terraform_data.base]")
                        + IMPORT.formatted(DATA + "found"));
        plan(
                change(DATA + "base", "\"delete\", \"create\""),
                change(DATA + "found", "\"delete\", \"create\"")
                        .replace("\"actions\"", "\"importing\": {\"id\": \"i-1\"}, \"actions\""));

        for (String start : List.of("--since=HEAD", "--plan=plan.json")) {
            List<String> steps = stepsOf(simulate(start, "--fail=" + DATA + failing + ":2"), 0);

            assertThat(steps).contains(DATA + other + ":2").doesNotContain(DATA + "found:1");
            assertThat(steps.contains(DATA + "base:1")).isEqualTo(other.equals("base"));
        }
    }

    @Test
    void aRefusedPlanImportsNothing() {
        write(block(DATA + "found", "triggers_replace = 1\nlifecycle { prevent_destroy = true }")
                + IMPORT.formatted(DATA + "found"));

        JsonNode run = simulate("--fail=" + DATA + "found:1").at("/scenarios/0/runs/0");

        assertThat(run.get("exit").asInt()).isOne();
        assertThat(run.get("state")).isEmpty();
    }

    @Test
    void theApplyAfterADestroyPlanSeesAChangedTrigger() {
        write(block(DATA + "app", "triggers_replace = 2"));
        plan(change(DATA + "app", "\"delete\"").replace("{}", "{\"triggers_replace\": 1}"));

        assertThat(stepsOf(simulate("--plan=plan.json", "--fail=" + DATA + "app:2", "--then=apply"), 1))
                .containsExactly(DATA + "app:2", DATA + "app:1");
    }

    @Test
    void aDestroyDestroysWhatARemovedBlockWouldForget() {
        commitAndWrite(block(DATA + "gone", ""), """
                removed {
                  from = terraform_data.gone
                  lifecycle { destroy = false }
                  provisioner "local-exec" {
                    when    = destroy
                    command = "./leave"
                  }
                }
                """);
        plan(change(DATA + "gone", "\"delete\""));

        for (List<String> start : List.of(List.of("--since=HEAD", "--destroy"), List.of("--plan=plan.json"))) {
            JsonNode report = simulate(start, "--fail=" + DATA + "gone:1", "--then=apply");

            assertThat(stepsOf(report, 0)).containsExactly(DATA + "gone:1");
            assertThat(stepsOf(report, 1)).isEmpty();
            assertThat(report.at("/scenarios/0/runs/1/state")).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"main.tf, 2, true", "main.tf, 1, false", "main.tofu, 2, false"})
    void onlyTerraformForgetsAnObjectAfterTheDestroysOfItsDependents(String file, int failing, boolean stays) {
        Samples.write(
                folder,
                file,
                block(DATA + "gone", "")
                        + block(DATA + "app", "triggers_replace = 1\ndepends_on = [terraform_data.gone]"));
        Samples.commit(folder);
        Samples.write(folder, file, FORGET + block(DATA + "app", "triggers_replace = 2"));

        JsonNode run =
                simulate("--since=HEAD", "--fail=" + DATA + "app:" + failing).at("/scenarios/0/runs/0");

        assertThat(run.get("exit").asInt()).isOne();
        assertThat(run.get("state").has(DATA + "gone")).isEqualTo(stays);
    }

    @Test
    void forgettingWaitsForNoCreateEvenWithCreateBeforeDestroy() {
        commitAndWrite(
                block(DATA + "base", "")
                        + block(
                                DATA + "gone",
                                "depends_on = [terraform_data.base]\nlifecycle { create_before_destroy = true }"),
                block(DATA + "base", "triggers_replace = 2") + FORGET);

        assertThat(simulate("--since=HEAD", "--fail=" + DATA + "base:1").at("/scenarios/0/runs/0/state"))
                .hasToString("{\"terraform_data.base\":\"tainted\"}");
    }

    @ParameterizedTest
    @CsvSource({"true, 1, 0", "false, 0, 1"})
    void preventDestroyMayComeFromAVariable(String value, int exit, int steps) {
        write("variable \"protected\" { type = bool }\n"
                + block(DATA + "db", "lifecycle { prevent_destroy = var.protected }"));

        JsonNode report = simulate("--var=protected=" + value, "--fail=" + DATA + "db:1");

        assertThat(report.at("/scenarios/0/runs/1/exit").asInt()).isEqualTo(exit);
        assertThat(stepsOf(report, 1)).hasSize(steps);
    }

    @Test
    void preventDestroyTakesTheVariableOfThePlan() {
        write("variable \"protected\" {\ntype = bool\ndefault = false\n}\n"
                + block(DATA + "db", "lifecycle { prevent_destroy = var.protected }"));
        Samples.write(folder, "plan.json", """
                {"format_version": "1.2", "planned_values": {}, "variables": {"protected": {"value": "true"}},
                 "resource_changes": [%s]}
                """.formatted(change(DATA + "db", "\"create\"")));

        assertThat(simulate("--plan=plan.json").at("/scenarios/0/verdict").asText())
                .isEqualTo("stuck");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            count = 2               | for_each = toset(["a"]) | [0]   | ["a"] | terraform_data.app[1]:2
            for_each = toset(["a"]) | for_each = toset(["b"]) | ["a"] | ["b"] |
            for_each = toset(["a"]) | count = 2               | ["a"] | [1]   | terraform_data.app[0]:1
            ''                      | for_each = toset(["a"]) | ''    | ["a"] |
            count = 2               | ''                      | [1]   | ''    | terraform_data.app[0]:2
            """)
    void aKeyedMoveKeepsItsObject(String before, String after, String from, String to, String steps) {
        commitAndWrite(block(DATA + "app", before), block(DATA + "app", after) + moved("app" + from, "app" + to));

        assertThat(surveyed("--since=HEAD")).containsExactlyInAnyOrder(words(steps));
    }

    @Test
    void aFaultMayNameTheKeyFromBeforeAMove() {
        write(block(DATA + "app", "for_each = toset([\"a\", \"b\"])") + moved("app[0]", "app[\"b\"]"));

        assertThat(simulate("--fail=" + DATA + "app[0]:1").at("/scenarios/0/runs/0/state"))
                .hasToString(
                        "{\"terraform_data.app[\\\"a\\\"]\":\"present\",\"terraform_data.app[\\\"b\\\"]\":\"tainted\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            triggers_replace = [1] | triggers_replace = [2] | terraform_data.app:1 terraform_data.app:2
            triggers_replace = [1] | triggers_replace = [1] |
            input = 1              | input = 2              |
            count = 3              | count = 2              | terraform_data.app[2]:2
            count = 2              | count = 3              | terraform_data.app[2]:1
            ''                     | count = 2              | terraform_data.app[1]:1
            """)
    void aRevisionShowsWhichStepsAnEditRuns(String before, String after, String steps) {
        String other = block(DATA + "other", "");
        commitAndWrite(block(DATA + "app", before) + other, block(DATA + "app", after) + other);

        assertThat(surveyed("--since=HEAD")).containsExactlyInAnyOrder(words(steps));
    }

    @Test
    void aDeletedBlockIsDestroyedWithoutItsCleanup() {
        commitAndWrite(block(DATA + "gone", ""), block(DATA + "app", ""));

        JsonNode report = simulate("--since=HEAD");

        assertThat(report.get("scenarios")).hasSize(1);
        assertThat(stepsOf(report, 0)).containsExactly(DATA + "app:1");
        assertThat(report.at("/scenarios/0/runs/0/state")).hasToString("{\"terraform_data.app\":\"tainted\"}");
        assertThat(report.at("/scenarios/0/runs/0/events").toString()).contains(DATA + "gone");
    }

    @Test
    void aRenamedBlockIsANewObjectUnlessItIsMoved() {
        commitAndWrite(block(DATA + "was", ""), block(DATA + "app", ""));
        assertThat(surveyed("--since=HEAD")).containsExactly(DATA + "app:1");

        write(block(DATA + "app", "") + moved("was", "app"));
        assertThat(surveyed("--since=HEAD")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sha1(join("", [for f in fileset(path.module, "**/*.sh") : filesha1(f)])) | lib/b.sh | true
            fileset(path.module, "lib/*") | lib/new.sh | true
            filemd5("local.key") | local.key | false
            fileset(path.module, "*.key") | other.key | false
            md5(filebase64sha256("code.zip")) | code.zip | true
            """)
    void aTriggerOnFilesChangesOnlyWithWhatGitShows(String trigger, String edited, boolean isReplaced) {
        Samples.write(folder, ".gitignore", "*.key\n");
        Samples.write(folder, "local.key", "old");
        Samples.write(folder, "lib/b.sh", "old");
        Samples.write(folder, "code.zip", "\uFFFDold");
        String module = block(DATA + "app", "triggers_replace = [" + trigger + "]");
        commitAndWrite(module, module);
        assertThat(surveyed("--since=HEAD")).isEmpty();

        Samples.write(folder, edited, edited.endsWith(".zip") ? "\uFFFDnew" : "new");

        assertThat(surveyed("--since=HEAD")).hasSize(isReplaced ? 2 : 0);
    }

    @Test
    void aRevisionThatDoesNotExistIsNamed() {
        commitAndWrite(block(DATA + "app", ""), block(DATA + "app", ""));

        Cli run = Cli.run(folder, "simulate", "--since=no-such-branch");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("no-such-branch").hasLineCount(1);
    }

    @Test
    void aRevisionThatDoesNotParseIsRefused() {
        commitAndWrite("resource \"terraform_data\" {{", block(DATA + "app", ""));

        Cli run = Cli.run(folder, "simulate", "--since=HEAD");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("main.tf", "--since").hasLineCount(1);
    }

    /** Without a plan, a changed {@code ami} is taken to be an update, and changed {@code triggers} a replacement. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ami      | "delete", "create" | aws_instance.web:1 aws_instance.web:2
            ami      | "create", "delete" | aws_instance.web:1
            ami      | "update"           |
            triggers | "update"           |
            """)
    void aProvidersResourceIsReplacedAsThePlanSays(String argument, String actions, String steps) {
        commitAndWrite(
                block("aws_instance.web", argument + " = \"a\""), block("aws_instance.web", argument + " = \"b\""));
        plan(change("aws_instance.web", actions));

        assertThat(surveyed("--since=HEAD")).hasSize(argument.equals("triggers") ? 2 : 0);
        assertThat(surveyed("--plan=plan.json")).containsExactlyInAnyOrder(words(steps));
    }

    @Test
    void aReplacementThatACleanupHasStoppedIsPlannedAgain() {
        write(block("aws_instance.web", "ami = \"b\""));
        plan(change("aws_instance.web", "\"delete\", \"create\""));

        JsonNode report = simulate("--plan=plan.json", "--fail=aws_instance.web:2");

        assertThat(stepsOf(report, 0)).containsExactly("aws_instance.web:2");
        assertThat(stepsOf(report, 1)).containsExactly("aws_instance.web:2", "aws_instance.web:1");
    }

    @Test
    void theSurveyTriesOnlyTheStepsThatThePlanRuns() {
        write(block("aws_instance.same", "")
                + block("aws_instance.edited", "")
                + block("aws_instance.added", "")
                + block("aws_instance.tainted", "")
                + block("aws_instance.dropped", "count = 0"));
        plan(
                change("aws_instance.same", "\"no-op\""),
                change("aws_instance.edited", "\"update\""),
                change("aws_instance.added", "\"create\""),
                because("replace_because_tainted", change("aws_instance.tainted", "\"delete\", \"create\"")),
                because("delete_because_count_index", change("aws_instance.dropped[0]", "\"delete\"")));

        assertThat(surveyed("--plan=plan.json"))
                .containsExactlyInAnyOrder(
                        "aws_instance.added:1", "aws_instance.tainted:1", "aws_instance.dropped[0]:2");
        assertThat(simulate("--plan=plan.json", "--fail=aws_instance.same:1")
                        .at("/notes/0")
                        .asText())
                .startsWith("The plan does not run aws_instance.same:1");
    }

    /** A resource whose step 1 runs when it is created, and whose step 2 is a cleanup. */
    private static String block(String address, String arguments) {
        return """
                resource "%s" {
                  %s
                  provisioner "local-exec" { command = "./join" }
                  provisioner "local-exec" {
                    when    = destroy
                    command = "./leave"
                  }
                }
                """.formatted(address.replace(".", "\" \""), arguments);
    }

    private static String moved(String from, String to) {
        return "moved {\nfrom = %s\nto = %s\n}\n".formatted(DATA + from, DATA + to);
    }

    private static String change(String address, String actions) {
        return """
                {"address": "%s", "mode": "managed", "change": {"actions": [%s], "before": %s, "after": %s}}
                """.formatted(
                        address,
                        actions,
                        actions.equals("\"create\"") ? "null" : "{}",
                        actions.equals("\"delete\"") ? "null" : "{}");
    }

    private static String because(String reason, String change) {
        return change.replace("\"mode\"", "\"action_reason\": \"" + reason + "\", \"mode\"");
    }

    private void plan(String... changes) {
        Samples.write(
                folder,
                "plan.json",
                "{\"format_version\": \"1.2\", \"planned_values\": {}, \"resource_changes\": [%s]}"
                        .formatted(String.join(",", changes)));
    }

    private void write(String text) {
        Samples.write(folder, "main.tf", text);
    }

    private void commitAndWrite(String earlier, String current) {
        write(earlier);
        Samples.commit(folder);
        write(current);
    }

    private JsonNode simulate(List<String> start, String... arguments) {
        return simulate(Stream.concat(start.stream(), Stream.of(arguments)).toArray(String[]::new));
    }

    private JsonNode simulate(String... arguments) {
        Cli run = Cli.run(
                folder,
                Stream.concat(Stream.of("simulate", "--format=json"), Stream.of(arguments))
                        .toArray(String[]::new));
        assertThat(run.err()).isEmpty();
        return run.json();
    }

    /** The steps that a survey makes fail. */
    private List<String> surveyed(String start) {
        return simulate(start)
                .get("scenarios")
                .valueStream()
                .map(scenario -> scenario.at("/fail/0").asText())
                .toList();
    }

    /** The steps of a run of the first scenario, in order. */
    private static List<String> stepsOf(JsonNode report, int run) {
        return report.at("/scenarios/0/runs/" + run + "/provisioners")
                .valueStream()
                .map(step -> step.get("address").asText() + ":" + step.get("index"))
                .toList();
    }

    private static String[] words(String list) {
        return list == null ? new String[0] : list.split(" ", -1);
    }
}
