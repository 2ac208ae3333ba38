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

/** Tests what a real engine cannot confirm: faults inside scripts, the survey, and bad input. */
class SimulateTest {
    private static final String CLEANUP = """
            resource "terraform_data" "net" {}
            resource "terraform_data" "node" {
              input = terraform_data.net.id
              provisioner "local-exec" { command = "./join" }
              provisioner "local-exec" {
                when    = destroy
                command = "ssh old-host kubeadm reset"
              }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void aRerunThatFailsOnItsOwnWorkIsStuck() {
        JsonNode scenario = simulate(Samples.FIXTURES.resolve("rollout"), "--fail", "main.tf:6")
                .at("/scenarios/0");

        assertThat(scenario.get("verdict").asText()).isEqualTo("stuck");
        assertThat(scenario.get("blocks").asInt()).isEqualTo(3);
        assertThat(scenario.at("/runs/0/state"))
                .hasToString("{\"terraform_data.agent\":\"tainted\",\"terraform_data.bucket\":\"present\"}");
        assertThat(scenario.at("/runs/1/exit").asInt()).isOne();
        assertThat(scenario.at("/runs/1/events/0").asText()).contains("main.tf:5", "`agent` exists");
    }

    @Test
    void aWayOutThatWouldFailSaysSo() {
        JsonNode scenario = simulate(Samples.FIXTURES.resolve("demo"), "--fail", "main.tf:6")
                .at("/scenarios/0");

        assertThat(scenario.get("verdict").asText()).isEqualTo("silent");
        assertThat(scenario.at("/waysOut/0/command").asText())
                .isEqualTo("terraform apply -replace=terraform_data.agent");
        assertThat(scenario.at("/waysOut/0/cost").asText()).contains("but here that fails", "main.tf:5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            1      @ for i in 1 2 3; do ./push && exit 0; done; exit 1 @ recovers @ 0 0 @ a retry gets past it
            2      @ for i in 1 2 3; do ./push && exit 0; done; exit 1 @ recovers @ 0 0 @ a retry gets past it
            3      @ for i in 1 2 3; do ./push && exit 0; done; exit 1 @ recovers @ 1 0 @ the script gives up
            always @ for i in 1 2 3; do ./push && exit 0; done; exit 1 @ stuck    @ 1 1 @ the script gives up
            3      @ for i in 1 2 3; do ./push && break; sleep 1; done @ silent   @ 0 0 @ the script exits 0
            always @ until ./push; do sleep 1; done                    @ hangs    @ 1 1 @ until someone kills
            1      @ ./push; echo done                                 @ silent   @ 0 0 @ the script exits 0
            1      @ ./push                                            @ recovers @ 1 0 @ fails.
            """)
    void timesCountsTheAttemptsThatFail(String times, String script, String verdict, String statuses, String event) {
        Samples.write(folder, "main.tf", Samples.localExec(script.replace("./push", "docker push app")));

        JsonNode scenario =
                simulate(folder, "--fail", "main.tf:3", "--times", times).at("/scenarios/0");

        assertThat(scenario.get("verdict").asText()).isEqualTo(verdict);
        assertThat(scenario.at("/runs/0/exit") + " " + scenario.at("/runs/1/exit"))
                .isEqualTo(statuses);
        assertThat(scenario.at("/runs/0/events/0").asText()).contains(event);
    }

    @Test
    void aCleanupWhoseMachineIsGoneBlocksEveryDestroy() {
        Samples.write(folder, "main.tf", CLEANUP);

        JsonNode scenario =
                simulate(folder, "--fail", "main.tf:7", "--times", "always").at("/scenarios/0");

        assertThat(scenario.get("verdict").asText()).isEqualTo("stuck");
        assertThat(scenario.at("/runs/1/operation").asText()).isEqualTo("destroy");
        assertThat(scenario.at("/runs/1/state").size()).isEqualTo(2);
        assertThat(scenario.get("waysOut").findValuesAsText("command"))
                .contains("terraform state rm terraform_data.node");
    }

    @Test
    void aMachineThatIsReplacedStartsClean() {
        Samples.write(folder, "main.tf", """
                resource "aws_instance" "web" {
                  connection { host = self.public_ip }
                  provisioner "remote-exec" {
                    inline = ["set -e", "useradd app",
                      "systemctl start app"]
                  }
                }
                """);

        JsonNode report = simulate(folder, "--fail", "main.tf:5");

        assertThat(report.at("/scenarios/0/verdict").asText()).isEqualTo("replaces");
        assertThat(report.get("notes").toString()).contains("Only a provider knows");
    }

    @Test
    void theSurveyRanksTheWorstFirst() {
        Samples.write(folder, "a.tf", CLEANUP);
        Samples.write(folder, "b.tf", Samples.localExec("set -e; mkdir tmp; ./build; rm -r tmp"));
        Samples.write(folder, "c.tf", Samples.localExec("./migrate; echo done").replace("step", "db"));

        assertThat(simulate(folder)
                        .get("scenarios")
                        .valueStream()
                        .map(each -> each.get("verdict").asText() + " "
                                + each.at("/fail/0").asText() + " " + each.get("blocks")))
                .containsExactly(
                        "silent c.tf:3 0",
                        "stuck b.tf:3 0",
                        "recovers terraform_data.node:2 1",
                        "recovers terraform_data.node:1 0",
                        "recovers terraform_data.step:1 0",
                        "recovers terraform_data.db:1 0");
        assertThat(Cli.run(folder, "simulate").out())
                .contains("-replace=ADDRESS", "untaint ADDRESS", "destroy -target=ADDRESS", "state rm ADDRESS");
    }

    @Test
    void whatTheSurveyLeavesOutIsSaid() {
        Samples.write(folder, "main.tf", Samples.localExec("sh gone.sh").replaceFirst("\n", "\n  count = 2000\n"));

        JsonNode survey = simulate(folder);

        assertThat(survey.get("scenarios")).hasSize(32);
        assertThat(survey.get("notes").toString())
                .contains(
                        "first 32 instances only, of: terraform_data.step.",
                        "could not be read",
                        "terraform_data.step[0]:1");
        assertThat(simulate(folder, "--fail", "terraform_data.step[1999]:1")
                        .at("/scenarios/0/verdict")
                        .asText())
                .isEqualTo("recovers");
    }

    @Test
    void whatIsAssumedIsSaid() {
        Samples.write(folder, "main.tf", """
                variable "nodes" {}
                module "certs" {
                  source = "example/certs/tls"
                  names  = terraform_data.node[*].id
                }
                resource "terraform_data" "node" {
                  count = var.nodes
                  input = module.certs.authority
                  provisioner "local-exec" { command = "./join" }
                }
                resource "terraform_data" "spare" {
                  count = 0
                  provisioner "local-exec" { command = "./join" }
                }
                """);

        JsonNode report = simulate(folder, "--fail", "terraform_data.node[7]:1");

        assertThat(report.at("/scenarios/0/runs/0/state/terraform_data.node[*]").asText())
                .isEqualTo("tainted");
        assertThat(report.get("notes").valueStream().map(JsonNode::asText))
                .satisfiesExactly(
                        note -> assertThat(note).contains("no instance", "terraform_data.spare"),
                        note -> assertThat(note).contains("[*]", "terraform_data.node"),
                        note -> assertThat(note).contains("counts as one object", "module.certs"),
                        note -> assertThat(note).contains("not to wait for that input", "module.certs"));
    }

    @Test
    void aLineWithNoCommandIsNoError() {
        Samples.write(folder, "main.tf", Samples.localExec("./push"));

        assertThat(Cli.run(folder, "simulate", "--fail", "main.tf:1"))
                .satisfies(run -> assertThat(run.status()).isZero())
                .satisfies(run -> assertThat(run.out())
                        .contains("Nothing fails", "1. terraform apply succeeds", "a program are 3."));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            --fail terraform_data.nod:1 => no such resource instance: terraform_data.nod; the nearest are terraform_data.node, terraform_data.net
            --fail terraform_data.node:3 => terraform_data.node has no step 3; its steps go from terraform_data.node:1 to terraform_data.node:2
            --fail terraform_data.net:1 => terraform_data.net has no provisioner; the nearest steps are terraform_data.node:1
            --fail terraform_data.node => terraform_data.node has 2 steps; name one: terraform_data.node:1 (main.tf:4), terraform_data.node:2 (destroy, main.tf:5)
            --fail main.tf => --fail takes ADDRESS, ADDRESS:N or FILE:LINE, such as terraform_data.app:1 or main.tf:12
            --fail main.tf:7:end => no provisioner starts at main.tf:7; :end follows a step, as in terraform_data.app:1:end
            --fail terraform_data.node:1:http => --fail takes FILE:LINE:http for a request
            --fail-on silent,stuk => --fail-on: no such verdict: stuk; did you mean stuck?
            --fail-on silent, => --fail-on takes verdicts with commas between them, such as silent,stuck
            --limit 0 => --limit takes a whole number from 1, not '0'
            --fail gone.sh:3 => no such file: gone.sh
            --after main.tf => --after needs a pipeline's file
            --times 2 => --times needs --fail
            --destroy --replace terraform_data.net => --replace and --destroy exclude each other
            nowhere => no such file or folder: nowhere
            """)
    void badInputIsOneLineAndStatusTwo(String arguments, String message) {
        Samples.write(folder, "main.tf", CLEANUP);

        assertThat(Cli.run(folder, ("simulate " + arguments).split(" ")))
                .isEqualTo(new Cli(2, "", "failpath: " + message + "\n"));
    }

    @Test
    void aCycleIsNamed() {
        Samples.write(folder, "main.tf", """
                locals { b = terraform_data.b.id }
                resource "terraform_data" "a" { input = local.b }
                resource "terraform_data" "b" { depends_on = [terraform_data.a] }
                """);

        assertThat(Cli.run(folder, "simulate").err())
                .isEqualTo(
                        "failpath: dependency cycle: local.b needs terraform_data.b needs terraform_data.a needs local.b\n");
    }

    @Test
    void aSingleObjectMayDependOnItselfAsInTerraform() {
        Samples.write(folder, "main.tf", "resource \"terraform_data\" \"a\" { depends_on = [terraform_data.a] }");
        assertThat(Cli.run(folder, "simulate").status()).isZero();

        Samples.write(
                folder,
                "main.tf",
                "resource \"terraform_data\" \"a\" {\ncount = 2\ndepends_on = [terraform_data.a]\n}");
        assertThat(Cli.run(folder, "simulate").err()).contains("dependency cycle: the instances of terraform_data.a");
    }

    @Test
    void aModuleThatTerraformRejectsIsRefused() {
        Samples.write(folder, "main.tf", Samples.localExec("./push").replace("command", "retry_count = 3\ncommand"));

        assertThat(Cli.run(folder, "simulate"))
                .satisfies(run -> assertThat(run.status()).isEqualTo(2))
                .satisfies(run -> assertThat(run.err()).contains("Terraform would reject", "main.tf:3", "retry_count"));
    }

    @Test
    void namesStayTextInMermaidAndInCommands() {
        String key = "a\\\"]\\n```<b>'; rm x";
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec("./push").replace("{\n  prov", "{\n for_each = toset([\"" + key + "\"])\n prov"));
        String[] always = {"--fail", "main.tf:4", "--times", "always"};

        List<String> chart = Cli.run(
                        folder,
                        Stream.concat(Stream.of("simulate", "--format=mermaid"), Stream.of(always))
                                .toArray(String[]::new))
                .out()
                .lines()
                .toList();
        String untaint =
                simulate(folder, always).at("/scenarios/0/waysOut/1/command").asText();

        assertThat(chart.subList(2, 4))
                .allMatch(line -> line.matches(" +\\w+\\[\"([\\w .,/-]|#\\d+;|<br>)+\"]:::\\w+"));
        assertThat(Samples.exec(folder, "sh", "-c", untaint.replace("terraform untaint", "printf %s"))
                        .output())
                .isEqualTo("terraform_data.step[\"" + key + "\"]");
    }

    @Test
    void theReadmeShowsARealSimulation() {
        Path rollout = Samples.FIXTURES.resolve("rollout");

        assertThat(Samples.read(Path.of("README.md")))
                .contains(Cli.run(rollout, "simulate", "--fail", "main.tf:6")
                        .out()
                        .split("\nWays out", -1)[0]);
    }

    private static JsonNode simulate(Path folder, String... arguments) {
        Cli run = Cli.run(
                folder,
                Stream.concat(Stream.of("simulate", "--format=json"), Stream.of(arguments))
                        .toArray(String[]::new));
        assertThat(run.err()).isEmpty();
        return run.json();
    }
}
