package dev.failpath.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code check} and the survey agree on the failures that are silent, leave reruns stuck, or leak. */
class AgreementTest {
    private static final Set<String> LASTING = Set.of("silent", "stuck", "leaks");

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("failpath.modules", 150));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void onGeneratedModules(int seed, @TempDir Path folder) {
        String module = new ModuleGenerator(new Random(seed)).module();
        Samples.write(folder, "main.tf", module);

        Set<String> surveyed = surveyed(folder);
        List<JsonNode> findings =
                Cli.report(folder).get("findings").valueStream().toList();

        // A finding with several places is shown at its worst, and a stuck rerun hides what the rest of it would
        // repeat.
        assertThat(checked(findings, false))
                .as("only check has these, in%n%s", module)
                .filteredOn(each -> !surveyed.contains(each)
                        && !(each.endsWith(" leaks") && surveyed.contains(each.replace(" leaks", " stuck"))))
                .isEmpty();
        assertThat(surveyed).as("only the survey has these, in%n%s", module).isSubsetOf(checked(findings, true));
    }

    @Test
    void theGeneratedModulesHaveEveryConsequence(@TempDir Path folder) {
        Set<String> seen = new HashSet<>();
        for (int seed = 0; seed < 20; seed++) {
            Samples.write(folder, "main.tf", new ModuleGenerator(new Random(seed)).module());
            surveyed(folder).forEach(each -> seen.add(each.substring(each.indexOf(' ') + 1)));
        }
        assertThat(seen).isEqualTo(LASTING);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"rm -f old.log; echo done", "logger start; ./deploy", "pkill web; touch a; echo ok", "./deploy"})
    void aFailureThatCostsNothingIsInNeither(String script, @TempDir Path folder) {
        Samples.write(folder, "main.tf", Samples.localExec(script));

        assertThat(surveyed(folder)).isEmpty();
        assertThat(Cli.findings(folder)).isEmpty();
    }

    /** Returns each lasting verdict with its resource, as {@code terraform_data.a silent}. */
    private static Set<String> surveyed(Path folder) {
        Set<String> verdicts = new TreeSet<>();
        for (JsonNode scenario :
                Cli.run(folder, "simulate", "--format=json").json().get("scenarios")) {
            if (LASTING.contains(scenario.get("verdict").asText())) {
                String event = scenario.at("/runs/0/events/0").asText();
                verdicts.add(event.substring(0, event.indexOf(':')) + " "
                        + scenario.get("verdict").asText());
            }
        }
        return verdicts;
    }

    /** With {@code withRelated}, a stuck rerun also stands for a related place that only repeats its effect. */
    private static Set<String> checked(List<JsonNode> findings, boolean withRelated) {
        Set<String> consequences = new TreeSet<>();
        for (JsonNode finding : findings) {
            String address = finding.at("/provisioners/0/address").asText();
            // A latent error needs no fault, so the survey lacks it.
 if (LASTING.contains(finding.path("consequence").asText()) && !finding.get("rule").asText().equals("latent-error")) {
                consequences.add(address + " " + finding.get("consequence").asText());
            }
            if (withRelated
                    && finding.get("rule").asText().equals("not-idempotent")
                    && finding.get("related").toString().contains("again on every rerun")) {
                consequences.add(address + " leaks");
            }
        }
        return consequences;
    }
}
