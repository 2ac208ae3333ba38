package dev.failpath.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import org.junit.jupiter.api.Test;

/** The reader sends what the page shows to a colleague. */
class SendTest extends BrowserTest {
    private static final String CHOSEN_ROW = ".row[aria-selected=true]";

    @Test
    void theAddressHoldsTheScenarioTheRunAndTheFilters() {
        open(PLATFORM);
        click("[data-verdict=stuck]");
        chooseRun(2);
        String address = browser.getCurrentUrl();
        assertThat(address)
                .endsWith("#failure=module.apps.terraform_data.ingress:1@apps/main.tf:10&run=2&verdict=stuck");

        visit(address);
        assertShowsTheRerunOfIngress();
        assertThat(textOf("#count")).isEqualTo("1 of 8 failures");

        browser.navigate().refresh();
        awaitGraph();
        assertShowsTheRerunOfIngress();
    }

    @Test
    void aSearchIsInTheAddressToo() {
        open(PLATFORM);
        press("/", "node[1]");
        await("location.hash.includes('search=node%5B1%5D')");

        visit(browser.getCurrentUrl());

        assertThat(find("#search").getDomProperty("value")).isEqualTo("node[1]");
        assertThat(textOf("#count")).isEqualTo("2 of 8 failures");
        assertThat(textOf(CHOSEN_ROW)).contains("node[1]");
    }

    @Test
    void backAndForwardMoveTheListAndThePageTogether() {
        open(PLATFORM);
        click("#failure-1");
        chooseRun(2);
        click("#failure-2");

        back();
        assertShowsTheRerunOfIngress();
        back();
        assertThat(chosenRun()).startsWith("1.");
        back();
        assertThat(textOf(CHOSEN_ROW)).startsWith("silent");
        assertThat(textOf("#verdict")).startsWith("silent");

        browser.navigate().forward();
        awaitGraph();
        assertThat(textOf(CHOSEN_ROW)).startsWith("stuck");
        assertThat(textOf("#verdict")).startsWith("stuck");
    }

    @Test
    void backFromAnotherPageRestoresTheListAndThePage() {
        open(PLATFORM);
        click("#failure-1");
        chooseRun(2);

        browser.get("about:blank");
        back();

        assertShowsTheRerunOfIngress();
    }

    @Test
    void theInstancesThatShareALineHaveAddressesOfTheirOwn() {
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec("helm upgrade a b; echo done").replace("{\n  prov", "{\n count = 2\n prov"));
        open(folder);
        click("#failure-1");

        visit(browser.getCurrentUrl());

        assertThat(textOf("#verdict")).startsWith("silent");
        assertThat(textOf("#headline")).contains("terraform_data.step[1]");
    }

    @Test
    void aLinkToAFailureThatIsGoneSaysSo() {
        open(ROLLOUT);

        visit(folder.resolve("page.html").toUri() + "#failure=%3Cb%3Egone:1&run=9&verdict=other&resource=x");

        assertThat(textOf("#stale-link")).endsWith("does not have: <b>gone:1");
        assertThat(textOf("#verdict")).startsWith("stuck");
        assertThat(chosenRun()).startsWith("1.");
        assertThat(textOf("#count")).startsWith("2 failures");
    }

    @Test
    void theTitleNamesTheStack() {
        open(ROLLOUT);
        assertThat(browser.getTitle()).startsWith("rollout ").contains("stuck: terraform_data.agent:1");

        open(Samples.FIXTURES, "pipelines/infra");
        assertThat(textsOf("h1")).containsExactly("pipelines/infra");

        open(PIPELINES, "whole.yaml");
        assertThat(browser.getTitle()).startsWith("release (whole.yaml) ");
    }

    private static void back() {
        browser.navigate().back();
        awaitGraph();
    }

    private static void assertShowsTheRerunOfIngress() {
        assertThat(textOf(CHOSEN_ROW)).startsWith("stuck").contains("ingress:1");
        assertThat(textOf("#verdict")).startsWith("stuck");
        assertThat(chosenRun()).isEqualTo("2. terraform apply fails");
        assertThat(textOf(".chosen mark")).isEqualTo("kubectl create namespace ingress");
        assertThat(boxesThatAre("failed")).containsExactly("ingress");
    }
}
