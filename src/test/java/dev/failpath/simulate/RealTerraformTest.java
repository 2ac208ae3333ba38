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
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares the simulator with a real engine on generated graphs. Both must give the same steps, state and exit status.
 */
class RealTerraformTest {
    private static final int FIRST_SEED = Integer.getInteger("failpath.firstGraph", 0);
    private static final int GRAPHS = Integer.getInteger("failpath.graphs", 12);
    private static final int CHANGES = Integer.getInteger("failpath.changes", 6);

    /** A change that the engine cannot plan gives its place to the one whose seed is higher by this. */
    private static final int TO_SPARE_SEED = 1_000_000;

    private final Set<Integer> cyclic = ConcurrentHashMap.newKeySet();

    @TempDir
    Path scratch;

    private String engine;

    private record Disagreement(int seed, String details) {}

    @BeforeEach
    void findEngineAndWriteStubs() {
        engine = Samples.engine().orElse(null);
        assumeTrue(engine != null, "neither terraform nor tofu is on the PATH");
        Samples.writeProgram(scratch, "begin", "echo \"$AT:$1 began\" >> \"$STEPS\"\n[ \"$AT:$1\" != \"$FAILING\" ]");
        Samples.writeProgram(scratch, "finish", "echo \"$AT:$1 finished\" >> \"$STEPS\"");
    }

    @Test
    void agreesOnEveryGraph() {
        assertAgreement(seeds(GRAPHS).flatMap(this::disagreementsOnGraph).toList());
    }

    /** Each change is simulated from its plan, from its state and, if that was clean, from its earlier revision. */
    @Test
    void agreesOnEveryChange() {
        assertAgreement(seeds(CHANGES).flatMap(this::disagreementsOnChange).toList());
        assertThat(cyclic).as("changes that the engine cannot plan").hasSizeLessThanOrEqualTo(1 + CHANGES / 10);
    }

    /** The seeds come first, since a log may cut the message off. */
    private static void assertAgreement(List<Disagreement> disagreements) {
        assertThat(disagreements)
                .withFailMessage(() -> "Seeds that disagree: %s%n%s"
                        .formatted(
                                disagreements.stream()
                                        .map(Disagreement::seed)
                                        .distinct()
                                        .toList(),
                                disagreements.stream()
                                        .map(Disagreement::details)
                                        .collect(Collectors.joining("\n"))))
                .isEmpty();
    }

    private static Stream<Integer> seeds(int count) {
        return IntStream.range(FIRST_SEED, FIRST_SEED + count).parallel().boxed();
    }

    private Stream<Disagreement> disagreementsOnGraph(int seed) {
        GraphGenerator graph = new GraphGenerator(seed, false);
        Path folder = scratch.resolve("graph" + seed);
        deploy(graph, folder);
        graph.files.forEach((name, text) -> Samples.write(folder, name, text));
        List<Set<String>> real = List.of(
                run(folder, graph.fault, graph.first, replacing(graph.replaced)),
                run(folder, graph.lasts ? graph.fault : "", graph.then, replacing(null)));
        return compare(seed, graph, folder, graph.fault, graph.firstRun(), real).stream();
    }

    private Stream<Disagreement> disagreementsOnChange(int seed) {
        GraphGenerator graph = new GraphGenerator(seed, true);
        Path folder = scratch.resolve("change" + seed);
        deploy(graph, folder);
        Samples.commit(folder);
        if (graph.incident != null) {
            String address = graph.incident.substring(0, graph.incident.lastIndexOf(':'));
            run(folder, graph.incident, "apply", replacing(graph.earlierAddress(address)));
        }
        graph.files.forEach((name, text) -> Samples.write(folder, name, text));
        Samples.write(folder, "state.json", Samples.read(folder.resolve("terraform.tfstate")));
        Samples.Finished plan = engine(
                folder,
                "",
                "plan",
                "-out=tfplan",
                graph.first.equals("destroy") ? "-destroy" : replacing(graph.replaced));
        // Taking create_before_destroy away can leave a state from which no order of changes works.
        if (plan.output().contains("Cycle:")) {
            cyclic.add(seed);
            return disagreementsOnChange(seed + TO_SPARE_SEED);
        }
        assertThat(plan.status()).as("seed %d: %s", seed, plan.output()).isZero();
        // The output may start with warnings.
        String shown = engine(folder, "", "show", "-json", "tfplan").output();
        Samples.write(folder, "plan.json", shown.substring(shown.indexOf("{\"format_version\"")));

        List<String> surveyed = Cli.run(
                        folder, "simulate", "--format=json", engineOption(), "--plan=plan.json", "--state=state.json")
                .json()
                .path("scenarios")
                .valueStream()
                .map(scenario -> scenario.at("/fail/0").asText())
                .filter(fault -> fault.matches(".*terraform_data.*:\\d+"))
                .toList();
        String fault =
                surveyed.isEmpty() ? graph.fault : surveyed.get(new Random(seed).nextInt(1 << 20) % surveyed.size());
        List<Set<String>> real = List.of(
                run(folder, fault, "apply", "tfplan"),
                run(folder, graph.lasts ? fault : "", graph.then, replacing(null)));
        List<List<String>> starts = new ArrayList<>(List.of(List.of("--plan=plan.json", "--state=state.json")));
        if (!readsAsPastFailure(graph, fault, real.get(0))) {
            starts.add(with("--state=state.json", graph.firstRun()));
        }
        if (graph.incident == null) {
            starts.add(with("--since=HEAD", graph.firstRun()));
        }
        return starts.stream().flatMap(start -> compare(seed, graph, folder, fault, start, real).stream());
    }

    /**
     * With only a state, {@code --fail} names the failure that has left that state if its object is tainted, or if an
     * apply does not run the step. That is another question than the one that the engine is asked here.
     */
    private static boolean readsAsPastFailure(GraphGenerator graph, String fault, Set<String> firstRun) {
        String object = fault.substring(0, fault.lastIndexOf(':') + 1);
        return graph.firstRun().isEmpty()
                && ((graph.incident != null && graph.incident.startsWith(object))
                        || !firstRun.contains(fault + " began"));
    }

    private String engineOption() {
        return engine.equals("tofu") ? "--engine=opentofu" : "--engine=terraform";
    }

    private static List<String> with(String option, List<String> others) {
        return Stream.concat(Stream.of(option), others.stream()).toList();
    }

    private static String replacing(String address) {
        return address == null ? "-input=false" : "-replace=" + address;
    }

    /** Writes the files that the scenario starts from, and applies them if it needs a deployment. */
    private void deploy(GraphGenerator graph, Path folder) {
        (graph.needsDeployment ? graph.earlierFiles : graph.files)
                .forEach((name, text) -> Samples.write(folder, name, text));
        if (graph.files.keySet().stream().anyMatch(name -> name.contains("/"))) {
            assertThat(engine(folder, "", "get").status()).isZero();
        }
        if (graph.needsDeployment) {
            Samples.Finished deployment = engine(folder, "", "apply", "-auto-approve");
            assertThat(deployment.status())
                    .as("%s: %s", folder, deployment.output())
                    .isZero();
        }
    }

    private Optional<Disagreement> compare(
            int seed, GraphGenerator graph, Path folder, String fault, List<String> start, List<Set<String>> real) {
        List<String> arguments = new ArrayList<>(graph.arguments(fault));
        arguments.addAll(start);
        arguments.add(engineOption());
        Cli simulated = Cli.run(folder, arguments.toArray(String[]::new));
        assertThat(simulated.err()).as("seed %d, %s", seed, arguments).isEmpty();
        for (int i = 0; i < real.size(); i++) {
            Set<String> predicted = factsOf(simulated.json().at("/scenarios/0/runs/" + i));
            if (!predicted.equals(real.get(i))) {
                return Optional.of(new Disagreement(
                        seed,
                        "seed %d, %s, run %d: only predicted %s, only real %s%n%s%n%s"
                                .formatted(
                                        seed,
                                        arguments,
                                        i + 1,
                                        without(predicted, real.get(i)),
                                        without(real.get(i), predicted),
                                        graph.earlierFiles,
                                        graph.files)));
            }
        }
        return Optional.empty();
    }

    private Set<String> run(Path folder, String failing, String operation, String last) {
        Path log = Samples.write(folder, "steps.log", "");
        Samples.Finished run = engine(folder, failing, operation, "-auto-approve", last);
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
