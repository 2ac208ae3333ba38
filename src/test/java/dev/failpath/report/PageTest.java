package dev.failpath.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** Uses the HTML report in headless Chromium. */
class PageTest {
    private static ChromeDriver browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void startBrowser() {
        assumeTrue(
                Samples.isInstalled("chromium") && Samples.isInstalled("chromedriver"),
                "chromium and chromedriver are not both on the PATH");
        ChromeOptions options = new ChromeOptions()
                .setBinary(Samples.pathOf("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--window-size=1400,900");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(new File(Samples.pathOf("chromedriver")))
                        .build(),
                options);
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.quit();
        }
    }

    /** A request to the network would be refused by the page's own policy, and show here. */
    @AfterEach
    void thePageLoggedNoError() {
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    }

    @Test
    void theKeyboardChoosesTheStepAndTheRun() {
        open(Samples.FIXTURES.resolve("rollout"));
        assertThat(textOf("#verdict")).startsWith("stuck");
        assertThat(textOf("mark")).contains("6", "helm upgrade");
        assertThat(textOf("#graph .failed")).contains("terraform_data.agent", "tainted");
        assertThat(browser.findElements(By.cssSelector("#graph .affected")))
                .hasSize(3)
                .allMatch(node -> node.getText().contains("skipped"));

        new Actions(browser).sendKeys(Keys.TAB, Keys.TAB, Keys.ARROW_RIGHT).perform();
        assertThat(textOf("mark")).contains("5", "kubectl create namespace");

        new Actions(browser)
                .keyDown(Keys.SHIFT)
                .sendKeys(Keys.TAB)
                .keyUp(Keys.SHIFT)
                .sendKeys(Keys.ARROW_DOWN)
                .perform();
        assertThat(textOf("#verdict")).startsWith("recovers");
        assertThat(textOf("#graph .failed")).contains("replaced");
    }

    @Test
    void aPipelineShowsItsStepsAndItsRollback() {
        open(Samples.FIXTURES.resolve("pipelines"), "whole.yaml");

        assertThat(textOf("#graph .failed")).contains("deploy.smoke_test");
        assertThat(textOf("#graph .affected")).contains("deploy.undo", "destroys");
        assertThat(textOf("mark")).contains("type: ShellScript");
    }

    @Test
    void namesAndScriptsStayText() {
        String markup = "</script><img src=x onerror=alert(1)><!--";
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec("./push '" + markup + "'")
                        .replace("{\n  prov", "{\n for_each = toset([\"" + markup + "\"])\n prov"));

        open(folder);

        assertThat(browser.findElements(By.tagName("img"))).isEmpty();
        assertThat(textOf("#headline")).contains(markup);
        assertThat(textOf("#lines")).contains("./push '" + markup + "'");
    }

    @Test
    void aHundredResourcesKeepTheirSizeAndTheFaultIsInView() {
        Samples.write(
                folder,
                "main.tf",
                IntStream.range(0, 100)
                        .mapToObj(i -> Samples.localExec("./push")
                                .replace(
                                        "step\" {",
                                        "r" + i + "\" {\ninput = "
                                                + (i == 0 ? "1" : "terraform_data.r" + i / 2 + ".id")))
                        .collect(Collectors.joining()));

        open(folder, "--fail", "terraform_data.r24:1");
        assertThat(browser.findElements(By.cssSelector("#graph rect"))).hasSize(7);
        browser.findElement(By.id("focus")).sendKeys(Keys.SPACE);

        List<WebElement> boxes = browser.findElements(By.cssSelector("#graph rect"));
        Rectangle view = browser.findElement(By.id("graph")).getRect();
        Rectangle fault = browser.findElement(By.cssSelector("#graph .failed")).getRect();
        assertThat(boxes).hasSize(100);
        assertThat(fault.height).isGreaterThan(40);
        assertThat(fault.x).isBetween(view.x, view.x + view.width - fault.width);
        assertThat(fault.y).isBetween(view.y, view.y + view.height - fault.height);
    }

    private void open(Path module, String... arguments) {
        Cli run = Cli.run(
                module,
                Stream.concat(Stream.of("simulate", "--format=html"), Stream.of(arguments))
                        .toArray(String[]::new));
        assertThat(run.err()).isEmpty();
        browser.get(Samples.write(folder, "page.html", run.out()).toUri().toString());
    }

    private static String textOf(String selector) {
        return browser.findElement(By.cssSelector(selector)).getText();
    }
}
