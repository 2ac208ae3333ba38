package dev.failpath.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import java.awt.geom.Rectangle2D;
import org.junit.jupiter.api.Test;

/** The reader finds a failure. */
class FindTest extends BrowserTest {
    private static final String SHOWN_ROWS = ".row:not([hidden])";

    @Test
    void aSearchNeedsEveryWordAndOpensTheFirstMatch() {
        open(PLATFORM);

        press("/", "APPS helm");

        assertThat(textsOf(SHOWN_ROWS + " .step")).containsExactly("module.apps.terraform_data.ingress:1");
        assertThat(textOf("#count")).isEqualTo("1 of 8 failures");
        assertThat(textOf("#verdict")).startsWith("stuck");

        press(" nowhere");
        assertThat(textOf("#no-match")).isEqualTo("No failure matches.");

        click("#clear");
        assertThat(findAll(SHOWN_ROWS)).hasSize(8);
    }

    @Test
    void theVerdictsAndTheResourceFilterTogether() {
        open(PLATFORM);

        click("[data-verdict=stuck]");
        click("[data-verdict=silent]");
        assertThat(textsOf(SHOWN_ROWS + " .verdict")).containsExactly("silent", "stuck");

        find("#resource").sendKeys("module.cluster.terraform_data.s");
        assertThat(textsOf(SHOWN_ROWS + " .step")).containsExactly("module.cluster.terraform_data.server:1");
        assertThat(textsOf(".chip")).containsExactly("silent 1", "stuck 0", "recovers 1");
        assertThat(textOf("#verdict")).startsWith("silent");
    }

    @Test
    void aClickOnABoxListsItsFailures() {
        open(PLATFORM);
        Rectangle2D before = placeOf(box("module.cluster.terraform_data.node"));

        click(box("module.cluster.terraform_data.node"));
        assertThat(textsOf(SHOWN_ROWS + " .step")).hasSize(4).allMatch(step -> step.contains(".node["));
        assertThat(textOf("#headline")).contains("terraform_data.node[0]");
        assertThat(placeOf(box("module.cluster.terraform_data.node")).getX()).isEqualTo(before.getX());

        click(box("terraform_data.network"));
        assertThat(textsOf("#no-match")).containsExactly("This page has no failure in terraform_data.network.");

        click(box("terraform_data.network"));
        assertThat(findAll(SHOWN_ROWS)).hasSize(8);
    }

    @Test
    void noTwoRowsReadTheSame() {
        open(PLATFORM);
        assertThat(textsOf(".row")).hasSize(8).doesNotHaveDuplicates();

        open(Samples.FIXTURES.resolve("demo"));
        assertThat(textsOf(".row .summary")).hasSize(3).doesNotHaveDuplicates();
    }

    @Test
    void aLongAddressWrapsOnlyBetweenItsNames() {
        Samples.write(folder, "main.tf", "module \"control-planes-of-the-cluster\" { source = \"./m\" }");
        Samples.write(folder, "m/main.tf", Samples.localExec("./push").replace("\"step\"", "\"first-control-plane\""));

        open(folder);

        assertThat(textsOf(".step .name-part"))
                .containsExactly(
                        "module.", "control-planes-of-the-cluster.", "terraform_data.", "first-control-plane:1");
        double line = placeOf(".step .name-part").getHeight();
        assertThat(findAll(".step .name-part")).allMatch(part -> placeOf(part).getHeight() == line);
        assertThat(placeOf(".step").getHeight()).isGreaterThan(line);
        assertInside(placeOf(".row"), ".step .name-part");
    }

    @Test
    void onAPhoneTheListOpensOnRequestAndClosesOnAChoice() {
        resize(400, 800);
        open(PLATFORM);
        assertThat(find("#scenarios").isDisplayed()).isFalse();

        click("#picker");
        click("#failure-1");

        assertThat(find("#scenarios").isDisplayed()).isFalse();
        assertThat(textOf("#verdict")).startsWith("stuck");
    }
}
