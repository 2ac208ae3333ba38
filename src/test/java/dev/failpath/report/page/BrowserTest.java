package dev.failpath.report.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.awt.geom.Rectangle2D;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** Opens the HTML report in headless Chromium, and uses it as a reader does. */
abstract class BrowserTest {
    static final Path ROLLOUT = Samples.FIXTURES.resolve("rollout");
    static final Path PLATFORM = Samples.FIXTURES.resolve("platform");
    static final Path PIPELINES = Samples.FIXTURES.resolve("pipelines");

    static ChromeDriver browser;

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
                        "--window-size=1400,1000");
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

    @BeforeEach
    void useALaptopScreen() {
        resize(1280, 800);
    }

    static void resize(int width, int height) {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    void open(Path module, String... arguments) {
        Cli run = Cli.run(
                module,
                Stream.concat(Stream.of("simulate", "--format=html"), Stream.of(arguments))
                        .toArray(String[]::new));
        assertThat(run.err()).isEmpty();
        visit(Samples.write(folder, "page.html", run.out()).toUri().toString());
    }

    /** Loads an address anew, as a colleague who has got it would. */
    static void visit(String address) {
        browser.get("about:blank");
        browser.get(address);
        awaitGraph();
    }

    /** Writes a module whose resources form a binary tree, each with a step. */
    void writeTree(int size) {
        Samples.write(
                folder,
                "main.tf",
                IntStream.range(0, size)
                        .mapToObj(i -> Samples.localExec("./push")
                                .replace(
                                        "step\" {",
                                        "r" + i + "\" {\ninput = "
                                                + (i == 0 ? "1" : "terraform_data.r" + i / 2 + ".id")))
                        .collect(Collectors.joining()));
    }

    /** Waits until a JavaScript expression holds after a frame has been drawn. */
    static void await(String condition) {
        browser.executeAsyncScript("""
                const done = arguments[0];
                const look = () => requestAnimationFrame(() => setTimeout(() => (%s ? done() : look())));
                look();
                """.formatted(condition));
    }

    static void awaitGraph() {
        await("document.getElementById('graph').ariaBusy === 'false'");
    }

    static WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    static List<WebElement> findAll(String selector) {
        return browser.findElements(By.cssSelector(selector));
    }

    static String textOf(String selector) {
        return find(selector).getText();
    }

    /** Returns the text of each element, even of one that is scrolled out of view. */
    static List<String> textsOf(String selector) {
        return findAll(selector).stream()
                .map(each -> each.getDomProperty("textContent"))
                .toList();
    }

    static void click(String selector) {
        find(selector).click();
        awaitGraph();
    }

    static void press(CharSequence... keys) {
        new Actions(browser).sendKeys(keys).perform();
        awaitGraph();
    }

    static void chooseRun(int number) {
        click("#runs label:nth-child(" + number + ")");
    }

    static String chosenRun() {
        return textOf("#runs label:has(:checked)").replace('\n', ' ');
    }

    /** Returns the selector of the box of a resource or a step. */
    static String box(String path) {
        return ".box[data-box='node " + path + "']";
    }

    /** Returns the names in the boxes that are drawn with a tone, such as {@code failed}. */
    static List<String> boxesThatAre(String tone) {
        return textsOf(".box." + tone + ":not([hidden]) .box-name");
    }

    /** Returns the place of an element in the window, after any zoom. */
    static Rectangle2D placeOf(WebElement element) {
        List<?> sides = (List<?>) browser.executeScript(
                "const place = arguments[0].getBoundingClientRect(); return [place.x, place.y, place.width, place.height];",
                element);
        double[] numbers = sides.stream()
                .mapToDouble(side -> ((Number) side).doubleValue())
                .toArray();
        return new Rectangle2D.Double(numbers[0], numbers[1], numbers[2], numbers[3]);
    }

    static Rectangle2D placeOf(String selector) {
        return placeOf(find(selector));
    }

    static void assertInside(Rectangle2D view, String selector) {
        assertThat(findAll(selector)).isNotEmpty().allSatisfy(element -> {
            Rectangle2D place = placeOf(element);
            assertThat(view.contains(place))
                    .as("%s at %s is inside %s", selector, place, view)
                    .isTrue();
        });
    }
}
