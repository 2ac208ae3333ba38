package dev.failpath.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import org.junit.jupiter.api.Test;

/** The reader sees what a failure does. */
class DamageTest extends BrowserTest {
    @Test
    void aSilentFailureMarksWhatIsBuiltOnIt() {
        open(PLATFORM);
        click("#show-affected");

        assertThat(textOf(".box.failed")).contains("server", "failed silently");
        assertThat(boxesThatAre("affected")).containsExactlyInAnyOrder("node", "ingress", "shop", "alerts", "dns");
        assertThat(textsOf(".box.affected .box-status")).allMatch(status -> status.contains("built on it"));
        assertThat(findAll(box("terraform_data.network"))).isEmpty();
    }

    @Test
    void choosingAFailureOpensItsFailingRun() {
        open(ROLLOUT);
        chooseRun(2);

        click("#failure-1");

        assertThat(chosenRun()).isEqualTo("1. terraform apply fails");
        assertThat(boxesThatAre("failed")).containsExactly("agent");
        assertThat(boxesThatAre("affected")).containsExactlyInAnyOrder("dns", "alerts", "app");
    }

    @Test
    void aBoxIsRedOnlyInARunInWhichItFails() {
        open(ROLLOUT, "--fail", "terraform_data.agent:1");
        String red = find(".box.failed").getCssValue("background-color");

        chooseRun(2);

        assertThat(textOf(box("terraform_data.agent"))).contains("replaced");
        assertThat(findAll(".box"))
                .hasSize(5)
                .noneMatch(box -> box.getCssValue("background-color").equals(red));
    }

    @Test
    void aFailureThatARetryGetsPastIsNotRed() {
        Samples.write(folder, "main.tf", Samples.localExec("helm upgrade a b || helm upgrade a b"));
        open(folder, "--fail", "main.tf:3");
        assertThat(boxesThatAre("failed")).isEmpty();
        assertThat(textOf(".box")).contains("recovered");
    }

    @Test
    void aFaultThatNoRunReachesIsNotRed() {
        open(PIPELINES, "stages.yaml", "--fail", "report.page");

        assertThat(textOf("#verdict")).startsWith("unreached");
        assertThat(boxesThatAre("failed")).isEmpty();
    }

    @Test
    void aSkippedCleanupIsMarked() {
        open(PLATFORM, "--fail", "module.cluster.terraform_data.node[0]:1", "--then", "destroy");

        chooseRun(2);

        assertThat(textOf(".box.affected")).contains("node", "1 no cleanup");
    }

    @Test
    void theRollbacksThatRanLeadFromTheFailedStepAndAreInView() {
        open(PIPELINES, "stages.yaml", "--fail", "verify.run");
        click("#show-affected");

        assertThat(findAll(".edge.failure.damage"))
                .extracting(edge -> (edge.getDomAttribute("data-from") + " > " + edge.getDomAttribute("data-to"))
                        .replace("node ", ""))
                .containsExactly(
                        "verify.run > verify.undo",
                        "verify.undo > deploy.undo_net",
                        "deploy.undo_net > deploy.undo_app");
        assertThat(findAll(".edge[data-to='node verify.undo']")).hasSize(1);
        assertThat(boxesThatAre("failed")).containsExactly("run");
        assertThat(boxesThatAre("affected")).containsExactlyInAnyOrder("smoke_test", "page");
        assertThat(boxesThatAre("destroys")).containsExactlyInAnyOrder("undo", "undo_net", "undo_app");
        assertInside(placeOf("#graph"), ".box.failed, .box.destroys");

        resize(400, 800);
        awaitGraph();
        assertInside(placeOf("#graph"), ".box.failed, .box.destroys");
    }

    @Test
    void aDestroyStepInARollbackIsNeverOk() {
        Samples.write(
                folder,
                "p.yaml",
                Samples.read(PIPELINES.resolve("whole.yaml"))
                        .replace("type: TerraformRollback", "type: TerraformDestroy"));

        open(folder, "p.yaml", "--fail", "deploy.smoke_test");
        click("#show-affected");

        assertThat(textOf(".box.destroys")).contains("undo", "destroys").doesNotContain("ok");
        assertThat(Cli.run(folder, "simulate", "p.yaml", "--fail", "deploy.smoke_test")
                        .out())
                .contains("destroys: deploy.undo");
    }

    @Test
    void aRollbackScriptThatRanIsNotFilteredOut() {
        Samples.write(
                folder,
                "p.yaml",
                Samples.read(PIPELINES.resolve("whole.yaml")).replace("type: TerraformRollback", "type: ShellScript"));

        open(folder, "p.yaml", "--fail", "deploy.smoke_test");
        click("#show-affected");

        assertThat(textOf(".box.affected")).contains("undo", "ran on failure");
    }

    @Test
    void aSilentFailureInAPipelineMarksTheLaterSteps() {
        Samples.write(folder, "p.yaml", Samples.read(PIPELINES.resolve("whole.yaml")));
        Samples.write(folder, "infra/main.tf", Samples.localExec("helm upgrade a b; echo done"));

        open(folder, "p.yaml", "--fail", "infra/main.tf:3");

        assertThat(textOf(".box.failed")).contains("apply", "failed silently");
        assertThat(textOf(".box.affected")).contains("smoke_test", "built on it");
    }

    @Test
    void theLegendOpensIntoTheSameFactsAsAList() {
        open(ROLLOUT);

        click("#legend");

        assertThat(textOf("#legend")).contains("1 failed, tainted", "3 skipped", "1 created");
        assertThat(textOf("#objects")).contains("Created\nterraform_data.bucket");
    }
}
