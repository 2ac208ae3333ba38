package dev.failpath.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares the simulator with a real engine on generated graphs. Both must give the same steps, state and exit status.
 */
class RealTerraformTest {
    private static final int FIRST_SEED = Integer.getInteger("failpath.firstGraph", 0);
    private static final int GRAPHS = Integer.getInteger("failpath.graphs", 20);

    @TempDir
    Path scratch;

    private String engine;

    @Test
    void agreesOnEveryGraph() {
        engine = Samples.engine().orElse(null);
        assumeTrue(engine != null, "neither terraform nor tofu is on the PATH");
        Samples.writeProgram(scratch, "begin", "echo \"$AT:$1 began\" >> \"$STEPS\"\n[ \"$AT:$1\" != \"$FAILING\" ]");
        Samples.writeProgram(scratch, "finish", "echo \"$AT:$1 finished\" >> \"$STEPS\"");

        assertThat(IntStream.range(FIRST_SEED, FIRST_SEED + GRAPHS)
                        .parallel()
                        .mapToObj(this::disagreement)
                        .flatMap(Optional::stream))
                .isEmpty();
    }

    private Optional<String> disagreement(int seed) {
        GraphGenerator graph = new GraphGenerator(seed);
        Path folder = scratch.resolve("graph" + seed);
        (graph.needsDeployment ? graph.earlierFiles : graph.files)
                .forEach((name, text) -> Samples.write(folder, name, text));
        if (graph.files.keySet().stream().anyMatch(name -> name.contains("/"))) {
            assertThat(engine(folder, "", "get").status()).isZero();
        }
        if (graph.needsDeployment) {
            Samples.Finished deployment = engine(folder, "", "apply", "-auto-approve");
            assertThat(deployment.status())
                    .as("seed %d: %s", seed, deployment.output())
                    .isZero();
            graph.files.forEach((name, text) -> Samples.write(folder, name, text));
        }
        List<Set<String>> real = List.of(
                run(folder, graph.fault, graph.first, graph.replaced),
                run(folder, graph.lasts ? graph.fault : "", graph.then, null));
        Cli simulated = Cli.run(folder, graph.arguments().toArray(String[]::new));
        assertThat(simulated.err()).as("seed %d", seed).isEmpty();
        for (int i = 0; i < real.size(); i++) {
            Set<String> predicted = factsOf(simulated.json().at("/scenarios/0/runs/" + i));
            if (!predicted.equals(real.get(i))) {
                return Optional.of("seed %d, %s, run %d: only predicted %s, only real %s%n%s"
                        .formatted(
                                seed,
                                graph.arguments(),
                                i + 1,
                                without(predicted, real.get(i)),
                                without(real.get(i), predicted),
                                graph.files));
            }
        }
        return Optional.empty();
    }

    private Set<String> run(Path folder, String failing, String operation, String replaced) {
        Path log = Samples.write(folder, "steps.log", "");
        Samples.Finished run = engine(
                folder,
                failing,
                operation,
                "-auto-approve",
                replaced == null ? "-input=false" : "-replace=" + replaced);
        Set<String> facts = new TreeSet<>(Samples.read(log).lines().toList());
        facts.add("exit " + run.status());
        Map<String, Integer> deposed = new HashMap<>();
        String state = Samples.read(folder.resolve("terraform.tfstate"));
        // A refused plan writes no state, so a move is still pending. The simulator always gives the new address.
        if (run.output().contains("Instance cannot be destroyed")) {
            state = state.replaceAll("\"name\": ?\"was\"", "\"name\":\"r0\"");
        }
        for (JsonNode resource : new Cli(0, state, "").json().path("resources")) {
            for (JsonNode object : resource.get("instances")) {
                String address =
                        (resource.has("module") ? resource.get("module").asText() + "." : "") + "terraform_data."
                                + resource.get("name").asText()
                                + (object.has("index_key") ? "[" + object.get("index_key") + "]" : "");
                if (object.has("deposed")) {
                    deposed.merge(address, 1, Integer::sum);
                } else {
                    facts.add(address + " " + object.path("status").asText("present"));
                }
            }
        }
        deposed.forEach((address, count) -> facts.add(address + " deposed " + count));
        return facts;
    }

    private static Set<String> factsOf(JsonNode run) {
        Set<String> facts = new TreeSet<>(List.of("exit " + run.get("exit")));
        for (JsonNode step : run.get("provisioners")) {
            String name = step.get("address").asText() + ":" + step.get("index");
            facts.addAll(
                    step.get("result").asText().equals("ok")
                            ? List.of(name + " began", name + " finished")
                            : List.of(name + " began"));
        }
        run.get("state").forEachEntry((address, status) -> facts.add(address + " " + status.asText()));
        run.get("deposed").forEachEntry((address, count) -> facts.add(address + " deposed " + count));
        return facts;
    }

    private Samples.Finished engine(Path folder, String failing, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                "env",
                "CHECKPOINT_DISABLE=1",
                "PATH=" + scratch + ":" + System.getenv("PATH"),
                "STEPS=" + folder.resolve("steps.log"),
                "FAILING=" + failing,
                engine));
        command.addAll(List.of(arguments));
        return Samples.exec(folder, command.toArray(String[]::new));
    }

    private static List<String> without(Set<String> facts, Set<String> others) {
        return facts.stream().filter(fact -> !others.contains(fact)).toList();
    }
}
