package dev.failpath.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import java.awt.geom.Rectangle2D;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.WheelInput;

/** The reader sees the whole graph, and moves around in it. */
class WholeGraphTest extends BrowserTest {
    private static final String SHOWN_BOXES = ".box:not([hidden])";
    private static final String AGENT = box("terraform_data.agent");

    @Test
    void aLargeGraphOpensLegiblyOnTheFaultAndFitsOnRequest() {
        writeTree(100);
        open(folder, "--fail", "terraform_data.r24:1");
        assertThat(findAll(SHOWN_BOXES)).hasSize(7);
        assertThat(placeOf(".box.failed").getHeight()).isGreaterThan(40);
        assertInside(placeOf("#graph"), SHOWN_BOXES);

        click("#show-all");

        assertThat(findAll(SHOWN_BOXES)).hasSize(100);
        assertInside(placeOf("#graph"), SHOWN_BOXES);
    }

    @Test
    void aKeyInTheListOfALargeGraphKeepsItsLayout() {
        writeTree(300);
        open(folder);
        WebElement drawn = find(box("terraform_data.r2"));

        find("#scenarios").sendKeys(Keys.ARROW_DOWN, Keys.ARROW_DOWN);
        awaitGraph();

        // A new layout would have made new boxes, and this one would be stale.
        assertThat(drawn.getDomAttribute("class")).contains("failed");
        assertThat(findAll(SHOWN_BOXES)).hasSize(171);
        assertThat(placeOf(drawn).getHeight()).isGreaterThan(39);
        assertInside(placeOf("#graph"), ".box.failed:not([hidden])");
    }

    @Test
    void theKeyboardMovesZoomsAndFits() {
        open(ROLLOUT);
        Rectangle2D fitted = placeOf(AGENT);

        find("#graph").sendKeys(Keys.ARROW_RIGHT, Keys.ARROW_UP);
        assertThat(placeOf(AGENT).getX()).isLessThan(fitted.getX());
        assertThat(placeOf(AGENT).getY()).isGreaterThan(fitted.getY());

        press("+");
        assertThat(placeOf(AGENT).getWidth()).isGreaterThan(fitted.getWidth());
        press("--");
        assertThat(placeOf(AGENT).getWidth()).isLessThan(fitted.getWidth());
        press("0");
        assertThat(placeOf(AGENT)).isEqualTo(fitted);
    }

    @Test
    void aBoxThatGetsTheFocusComesIntoView() {
        open(ROLLOUT);
        find("#graph").sendKeys(Keys.ARROW_RIGHT.toString().repeat(15));

        press(Keys.TAB);

        assertInside(placeOf("#graph"), ".box:focus");
    }

    @Test
    void theMouseDragsAndZooms() {
        open(ROLLOUT);
        Rectangle2D fitted = placeOf(AGENT);

        new Actions(browser)
                .clickAndHold(find(AGENT))
                .moveByOffset(60, 20)
                .release()
                .perform();
        assertThat(placeOf(AGENT).getX()).isEqualTo(fitted.getX() + 60);
        assertThat(textOf("#count")).as("a drag is no click").startsWith("2 failures");

        new Actions(browser)
                .scrollFromOrigin(WheelInput.ScrollOrigin.fromElement(find("#graph")), 0, 200)
                .perform();
        await("d3.zoomTransform(document.getElementById('graph')).k !== 1");
        assertThat(placeOf(AGENT).getWidth()).isLessThan(fitted.getWidth());

        click("#fit");
        assertThat(placeOf(AGENT)).isEqualTo(fitted);
    }

    @Test
    void switchingTheRunKeepsTheView() {
        open(PLATFORM);
        find("#graph").sendKeys("+", Keys.ARROW_LEFT);
        String server = box("module.cluster.terraform_data.server");
        Rectangle2D before = placeOf(server);

        chooseRun(2);

        assertThat(textsOf(server + " .box-status")).containsExactly("not touched");
        assertThat(placeOf(server)).isEqualTo(before);
    }

    @Test
    void aModuleFoldsIntoOneBoxThatKeepsItsDamage() {
        open(PLATFORM);
        assertInside(placeOf(".group:has([title='Fold module.apps'])"), "[data-box^='node module.apps.']");

        click("[title='Fold module.apps']");
        assertThat(findAll(SHOWN_BOXES)).hasSize(5);
        assertThat(textOf(".box.folded.affected")).contains("module.apps", "3 built on it");
        assertThat(findAll(".edge[data-from='group module.apps'][data-to='node terraform_data.dns']"))
                .hasSize(1);

        press(Keys.ENTER);
        assertThat(findAll(SHOWN_BOXES)).hasSize(7);

        click("#fold-all");
        assertThat(textsOf(".box-name")).containsExactly("network", "module.cluster", "module.apps", "dns");
        assertThat(boxesThatAre("failed")).containsExactly("module.cluster");
    }

    @Test
    void theGraphCanTakeTheWholeWindow() {
        open(PLATFORM);

        click("#enlarge");
        assertThat(placeOf("#graph").getWidth()).isEqualTo(1280);
        assertInside(placeOf("#graph"), SHOWN_BOXES);

        press(Keys.ESCAPE);
        assertThat(placeOf("#graph").getWidth()).isLessThan(1000);
    }

    @Test
    void aGraphIsLaidOutWhereWorkersAreForbidden() {
        writeTree(40);
        open(folder);
        String page = Samples.read(folder.resolve("page.html")).replace("; worker-src blob:", "");

        visit(Samples.write(folder, "strict.html", page).toUri().toString());

        assertThat(findAll(SHOWN_BOXES)).hasSize(40);
        assertThat(browser.manage().logs().get("browser").getAll())
                .isNotEmpty()
                .allMatch(entry -> entry.getMessage().contains("worker"));
    }
}
