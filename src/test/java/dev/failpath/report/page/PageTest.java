package dev.failpath.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** What holds for every page: one file, in which the user's text stays text. */
class PageTest extends BrowserTest {
    @Test
    void theKeyboardAloneChoosesTheStepAndTheRun() {
        open(ROLLOUT);
        assertThat(textOf("#verdict")).startsWith("stuck");

        press("/", Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.ARROW_RIGHT);
        assertThat(textOf(".chosen mark")).isEqualTo("kubectl create namespace agent");

        new Actions(browser)
                .keyDown(Keys.SHIFT)
                .sendKeys(Keys.TAB)
                .keyUp(Keys.SHIFT)
                .perform();
        press(Keys.ARROW_DOWN);
        assertThat(textOf("#verdict")).startsWith("recovers");
    }

    @Test
    void namesAndScriptsStayText() {
        String markup = "</script></title><img src=x onerror=alert(1)><!--";
        Samples.write(
                folder,
                "a&lt;b/main.tf",
                Samples.localExec("./push '" + markup + "'")
                        .replace("{\n  prov", "{\n for_each = toset([\"" + markup + "\"])\n prov"));

        open(folder, "a&lt;b");
        browser.navigate().refresh();
        awaitGraph();

        assertThat(findAll("img")).isEmpty();
        assertThat(find("#stale-link").isDisplayed()).isFalse();
        assertThat(textsOf("#headline, .row .step, .chosen .listing"))
                .hasSize(3)
                .allMatch(text -> text.contains(markup));
        assertThat(Samples.read(folder.resolve("page.html"))).contains("<title>a&amp;lt;b ");
    }

    @Test
    void theLibrariesKeepTheirLicences() {
        open(ROLLOUT);

        assertThat(Samples.read(folder.resolve("page.html")))
                .contains("Chris Pettitt", "Permission is hereby granted", "Mike Bostock", "Permission to use, copy");
    }

    @Test
    void thePageGrowsWithTheFailuresAndNotWithTheirSquare() {
        int small = dataLengthOfTree(100);

        assertThat(dataLengthOfTree(800)).isLessThan(9 * small);
    }

    private int dataLengthOfTree(int size) {
        writeTree(size);
        String page = Cli.run(folder, "simulate", "--format=html").out();
        int start = page.indexOf("id=\"data\"");
        return page.indexOf("</script>", start) - start;
    }

    @Test
    void theDifferencesAddUpToTheRunsOfTheJsonReport() {
        writeTree(20);
        open(folder);
        find("#scenarios").sendKeys(Keys.HOME);

        JsonNode scenarios = Cli.run(folder, "simulate", "--format=json").json().get("scenarios");
        assertThat(scenarios).hasSize(20);
        for (JsonNode scenario : scenarios) {
            List<String> skipped = new ArrayList<>();
            scenario.at("/runs/0/skipped")
                    .forEach(address -> skipped.add(address.asText().replace("terraform_data.", "")));
            assertThat(boxesThatAre("affected")).containsExactlyInAnyOrderElementsOf(skipped);
            press(Keys.ARROW_DOWN);
        }
    }
}
