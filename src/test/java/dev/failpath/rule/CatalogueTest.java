package dev.failpath.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import dev.failpath.rule.catalogue.Rules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the rules, their pages, their fixtures and their index in step. */
class CatalogueTest {
    private static final Pattern EXAMPLE = Pattern.compile("(?s)```(hcl|yaml|sh)\n(.*?)```");

    static Stream<String> ids() {
        return Rules.ALL.stream().map(Rule::id);
    }

    @Test
    void everyPageHasARule() {
        assertThat(Samples.list(Path.of("rules")))
                .map(page -> page.getFileName().toString())
                .filteredOn(name -> name.endsWith(".md") && !name.equals("README.md"))
                .containsExactlyInAnyOrderElementsOf(ids().map(id -> id + ".md").toList());
    }

    @ParameterizedTest
    @MethodSource("ids")
    void thePageHasAllItsParts(String id) {
        assertThat(page(id).lines().filter(line -> line.matches("#{1,2} [A-Za-z -]+")))
                .containsSubsequence("# " + id, "## Why it matters", "## Bad", "## Good", "## Blind spots");
        // SARIF takes the first paragraph for the rule's description, of which GitHub accepts this much.
        assertThat(page(id).split("\n\n", -1)[1]).hasSizeBetween(30, 1024);
    }

    @ParameterizedTest
    @MethodSource("ids")
    void theBadExampleFires(String id, @TempDir Path folder) throws IOException {
        setUp(id, "Bad", folder);

        assertThat(Cli.findings(folder, "--since=HEAD", "--enable", id))
                .anyMatch(finding -> finding.startsWith(id + " "));
    }

    @ParameterizedTest
    @MethodSource("ids")
    void theGoodExampleIsCleanUnderAllRules(String id, @TempDir Path folder) throws IOException {
        setUp(id, "Good", folder);

        assertThat(Cli.findings(folder, "--since=HEAD", "--enable", ids().collect(Collectors.joining(","))))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("ids")
    void thereIsAFiringFixtureAndAQuietOne(String id) throws IOException {
        Set<Boolean> fires = new HashSet<>();
        for (Path fixture : Samples.list(Samples.FIXTURES.resolve("rules").resolve(id))) {
            fires.add(Expectation.in(fixture).stream()
                    .anyMatch(marker -> marker.finding().startsWith(id + " ")));
        }

        assertThat(fires).containsExactlyInAnyOrder(true, false);
    }

    @Test
    void theIndexListsEveryRule() {
        assertThat(Samples.read(Path.of("rules/README.md")).lines().filter(line -> line.startsWith("| [`")))
                .containsExactlyElementsOf(Rules.ALL.stream()
                        .map(rule -> "| [`%1$s`](%1$s.md) | %2$s | %3$s |"
                                .formatted(
                                        rule.id(),
                                        rule.isOnByDefault()
                                                ? rule.defaultSeverity().label()
                                                : "off",
                                        rule.summary()))
                        .toList());
    }

    /** The examples are a change to the section "Earlier", where a page has one. */
    private static void setUp(String id, String heading, Path folder) throws IOException {
        if (page(id).contains("\n## Earlier\n")) {
            write(id, "Earlier", folder);
        }
        Samples.commit(folder);
        Files.deleteIfExists(folder.resolve("main.tf"));
        write(id, heading, folder);
    }

    /** An HCL block is the module, and a YAML block the pipeline. A shell block makes files that cannot be shown, and is run. */
    private static void write(String id, String heading, Path folder) {
        String section = page(id).split("\n## " + heading + "\n", -1)[1].split("\n## ", -1)[0];
        EXAMPLE.matcher(section).results().forEach(block -> {
            if (!block.group(1).equals("sh")) {
                Samples.write(folder, block.group(1).equals("hcl") ? "main.tf" : "pipeline.yaml", block.group(2));
            } else {
                assertThat(Samples.exec(folder, "sh", "-ec", block.group(2)).status())
                        .isZero();
            }
        });
        assertThat(section).containsPattern(EXAMPLE);
    }

    private static String page(String id) {
        return Rules.page(Rules.byId(id).orElseThrow());
    }

    @Test
    void aPrintedPageHasNoLinkIntoTheCheckout() {
        assertThat(ids().map(CatalogueTest::page)).noneMatch(page -> page.matches("(?s).*]\\([^)]*\\.md.*"));
    }
}
