package dev.failpath.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import java.awt.geom.Rectangle2D;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The reader acts on a failure. */
class ActTest extends BrowserTest {
    private static final String WHAT_MATTERS = "#verdict, .chosen .line.failing, #way-list li";

    @Test
    void theVerdictTheCommandAndTheWaysOutNeedNoScrolling() {
        open(PLATFORM, "--fail", "apps/main.tf:10");

        assertThat(findAll("#way-list li")).hasSize(4);
        assertInside(new Rectangle2D.Double(0, 0, 1280, 800), WHAT_MATTERS + ", .box.failed");
    }

    @Test
    void longWaysOutStandBesideTheGraph() {
        String stack = "environments/production/eu-central-1/platform-services/agents";
        Samples.write(folder, stack + "/main.tf", Samples.read(ROLLOUT.resolve("main.tf")));

        open(folder, stack);

        assertThat(placeOf("#ways").getX()).isGreaterThan(placeOf("#map").getMaxX());
        assertInside(new Rectangle2D.Double(0, 0, 1280, 800), WHAT_MATTERS + ", #map");
        assertInside(placeOf("#graph"), ".box.failed");
    }

    @Test
    void onAPhoneTheyComeFirstAndNothingScrollsSideways() {
        resize(400, 800);
        open(PLATFORM);

        assertInside(new Rectangle2D.Double(0, 0, 400, 700), WHAT_MATTERS);
        assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
    }

    @Test
    void aLongCommandIsShownWhole() {
        String command = "helm upgrade a b" + " --set replicas=3".repeat(30);
        Samples.write(folder, "main.tf", Samples.localExec(command + "; echo done"));

        open(folder);

        assertThat(textsOf(".chosen mark")).containsExactly(command);
        assertInside(placeOf(".chosen .listing"), ".chosen mark");
        assertInside(new Rectangle2D.Double(0, 0, 1280, 800), WHAT_MATTERS);
    }

    @Test
    void theFailingCommandAndAWayOutCanBeCopied() {
        open(PLATFORM);
        assertThat(findAll(".chosen .line.failing")).hasSize(3);

        assertThat(copiedBy(".chosen .copy"))
                .isEqualToIgnoringWhitespace(
                        "k3sup install --host server.example.com \\ --user admin \\ --k3s-channel stable")
                .hasLineCount(3);
        assertThat(copiedBy("#ways .copy")).isEqualTo("terraform apply -replace=module.cluster.terraform_data.server");
    }

    @Test
    void aPageOnPlainHttpCopiesWithoutTheClipboardApi() {
        open(ROLLOUT);
        browser.executeScript("Object.defineProperty(navigator, 'clipboard', { value: undefined })");

        assertThat(copiedBy("#ways li:nth-child(2) .copy")).isEqualTo("terraform untaint terraform_data.agent");
    }

    @Test
    void aSecretInACommandIsNeitherShownNorCopied() {
        Samples.write(
                folder, "main.tf", Samples.localExec("PGPASSWORD=hunter2 psql -f a.sql --password=hunter2; echo done"));

        open(folder);

        assertThat(copiedBy(".chosen .copy")).contains("psql -f a.sql", "*******");
        assertThat(Samples.read(folder.resolve("page.html"))).doesNotContain("hunter2");
    }

    @Test
    void codeIsSetAsCode() {
        open(ROLLOUT);

        assertThat(textsOf("#headline code")).containsExactly("helm upgrade", "main.tf:6", "terraform_data.agent");
        assertThat(textsOf("#way-list p code")).contains("agent");
        assertThat(textsOf("nav, main")).hasSize(2).noneMatch(text -> text.contains("`"));
    }

    @Test
    void moreOfTheScriptIsAClickAway() {
        open(ROLLOUT);
        assertThat(textOf(".chosen .listing")).doesNotContain("provisioner");

        click(".chosen .more");

        assertThat(textOf(".chosen .listing")).contains("provisioner \"local-exec\"");
    }

    @Test
    void aModuleWithNoStepSaysSo() {
        Samples.write(folder, "main.tf", "resource \"terraform_data\" \"bucket\" {}");
        open(folder);
        assertThat(textOf("#verdict")).isEqualTo("There is no step that could fail.");
        assertThat(textOf(".box")).contains("bucket", "created");
        assertThat(findAll("#search, #ways")).hasSize(2).noneMatch(WebElement::isDisplayed);

        Samples.write(folder, "main.tf", "locals { a = 1 }");
        open(folder);
        assertThat(textOf("#graph")).isEqualTo("There is no resource to draw.");
    }

    @Test
    void anIncidentOpensOnTheStateAndItsWaysOut() {
        Samples.write(folder, "main.tf", Samples.read(ROLLOUT.resolve("main.tf")));
        Samples.write(folder, "state.json", """
                {"version": 4, "resources": [{"mode": "managed", "type": "terraform_data", "name": "agent",
                  "instances": [{"status": "tainted", "attributes": {"id": "1"}}]}]}
                """);

        open(folder, "--state", "state.json");

        assertThat(textOf(".events")).contains("Tainted: terraform_data.agent");
        assertThat(textsOf(".command code")).contains("terraform untaint terraform_data.agent");
        click("#failure-0");
        assertThat(textOf("#headline")).startsWith("Suppose");
        click("#overview");
        assertThat(textOf("#verdict")).startsWith("The state");
    }

    /** Clicks a copy button, and pastes into a field. */
    private static String copiedBy(String button) {
        click(button);
        await("document.querySelector('" + button + "').textContent !== 'Copy'");
        WebElement field = (WebElement) browser.executeScript(
                "return document.querySelector('nav').appendChild(document.createElement('textarea'))");
        field.sendKeys(Keys.chord(System.getProperty("os.name").startsWith("Mac") ? Keys.COMMAND : Keys.CONTROL, "v"));
        return field.getDomProperty("value");
    }
}
