package dev.failpath.harness;

import static dev.failpath.harness.Steps.IGNORE;
import static dev.failpath.harness.Steps.RETRY;
import static dev.failpath.harness.Steps.RETRY_GROUP;
import static dev.failpath.harness.Steps.group;
import static dev.failpath.harness.Steps.pipeline;
import static dev.failpath.harness.Steps.shellScript;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code simulate} makes of the scripts of steps. */
class SimulatedStepsTest {
    private static final Set<String> HARMS = Set.of("silent", "stuck", "leaks", "destroys");
    private static final Map<String, String> STRATEGIES = Map.of("none", "", "ignore", IGNORE, "retry", RETRY);
    private static final Map<String, String> SCRIPTS = Map.of(
            "piped", "curl -fsS https://example.com/i.sh | sh",
            "checked", "set -e\nhelm upgrade --install a ./chart\necho done",
            "creates", "set -e\nkubectl create namespace a\nkubectl apply -f a.yaml",
            "appends", "set -e\necho a >> /etc/hosts\nkubectl apply -f a.yaml",
            "unchecked", "set -e\ncurl -X POST https://example.com/deploy",
            "waits", "until kubectl apply -f a.yaml; do sleep 5; done",
            "idle", "echo hello");

    @TempDir
    Path folder;

    private Cli simulate(String... options) {
        return Cli.run(
                folder,
                Stream.concat(Stream.of("simulate", "p.yaml"), Stream.of(options))
                        .toArray(String[]::new));
    }

    private void write(String script, String strategy) {
        Samples.write(folder, "p.yaml", pipeline("", shellScript("a", STRATEGIES.get(strategy), SCRIPTS.get(script))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            piped     | ignore | deploy.a             | silent   | 0
            piped     | none   | p.yaml:18            | silent   | 0
            checked   | none   | p.yaml:19            | recovers | 1
            checked   | ignore | p.yaml:19            | silent   | 0
            checked   | retry  | p.yaml:19            | recovers | 0
            checked   | retry  | p.yaml:19 --times 3  | recovers | 1
            creates   | none   | p.yaml:20            | recovers | 1
            creates   | retry  | p.yaml:19            | recovers | 0
            creates   | retry  | p.yaml:20            | stuck    | 1
            appends   | retry  | p.yaml:20            | leaks    | 0
            unchecked | none   | p.yaml:19:http       | silent   | 0
            waits     | none   | p.yaml:18            | recovers | 0
            waits     | none   | p.yaml:18 --times always | recovers | 1
            idle      | ignore | deploy.a             | recovers | 0
            """)
    void aFaultGoesThroughTheScriptAndThenTheStrategy(
            String script, String strategy, String fault, String verdict, int exit) {
        write(script, strategy);
        JsonNode scenario =
                simulate(("--format json --fail " + fault).split(" ")).json().at("/scenarios/0");

        assertThat(scenario.get("verdict").asText()).isEqualTo(verdict);
        assertThat(scenario.at("/runs/0/exit").asInt()).isEqualTo(exit);
    }

    @Test
    void theSurveyAndCheckAgree() {
        for (String script : SCRIPTS.keySet()) {
            for (String strategy : STRATEGIES.keySet()) {
                write(script, strategy);
                assertAgreement(script + " under " + strategy);
            }
        }
    }

    @Test
    void aRetriedGroupTripsOverItsEarlierStep() {
        Samples.write(
                folder,
                "p.yaml",
                pipeline(
                        "",
                        group(
                                RETRY_GROUP,
                                shellScript("a", "", "kubectl create namespace a"),
                                shellScript("b", "", "make all"))));

        assertThat(simulate("--fail", "deploy.b").out())
                .contains("`kubectl create namespace` (p.yaml:22) fails on a rerun", "stuck: ");
        assertAgreement("a group");
    }

    /** Each harm of the survey is the consequence of a finding and the reverse, and {@code --fail} takes each of its faults. */
    private void assertAgreement(String name) {
        Set<String> verdicts = new HashSet<>();
        for (JsonNode scenario : simulate("--format", "json").json().get("scenarios")) {
            String verdict = scenario.get("verdict").asText();
            if (HARMS.contains(verdict)) {
                verdicts.add(verdict);
                assertThat(simulate("--fail", scenario.at("/fail/0").asText(), "--fail-on", verdict)
                                .status())
                        .as(name)
                        .isOne();
            }
        }
        assertThat(Cli.report(folder)
                        .get("findings")
                        .valueStream()
                        .map(finding -> finding.path("consequence").asText())
                        .filter(HARMS::contains)
                        .collect(Collectors.toSet()))
                .as(name)
                .isEqualTo(verdicts);
    }

    @Test
    void aLineWithoutAProgramIsRefusedWithTheNearestOnes() {
        write("creates", "none");
        Cli refused = simulate("--fail", "p.yaml:3");

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("no step runs a program at p.yaml:3; the nearest lines with one are 19, 20");
    }
}
