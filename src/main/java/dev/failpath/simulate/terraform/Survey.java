package dev.failpath.simulate.terraform;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.StepOutcome;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.simulate.GraphNode;
import dev.failpath.source.Phrases;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Provisioner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Tries the faults of a deployment one at a time. Each step fails as a whole. Within its scripts, the survey also finds
 * the first command whose failure is masked, and the first whose failure leaves reruns stuck.
 */
final class Survey {
    /** The limit for one step. Trying a command runs the whole script twice. */
    private static final int MOST_COMMANDS_TRIED = 60;

    /** The limit for one resource. Trying a fault runs the whole deployment twice. */
    private static final int MOST_INSTANCES_TRIED = 32;

    private final ModuleSimulator simulator;
    private final Function<ProvisionerFault, Scenario> scenarioOf;
    private final List<ScenarioResult> results = new ArrayList<>();

    /** The steps, as {@code ADDRESS:N}, that had more commands to try than the limit. */
    private final Set<String> cutShort = new LinkedHashSet<>();

    private Survey(ModuleSimulator simulator, Function<ProvisionerFault, Scenario> scenarioOf) {
        this.simulator = simulator;
        this.scenarioOf = scenarioOf;
    }

    static Survey run(ModuleSimulator simulator, Function<ProvisionerFault, Scenario> scenarioOf) {
        Survey survey = new Survey(simulator, scenarioOf);
        survey.tryEveryStep();
        return survey;
    }

    private void tryEveryStep() {
        int[] tried = simulator.topology().nodes().stream()
                .flatMap(node -> node.instances().stream().limit(MOST_INSTANCES_TRIED))
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
        for (int i : tried) {
            for (Provisioner provisioner : simulator.topology().instance(i).provisioners()) {
                ScenarioResult whole = simulate(new ProvisionerFault(i, provisioner, null, 1, false));
                results.add(whole);
                if (whole.verdict() != Verdict.UNREACHED && !provisioner.continuesOnFailure()) {
                    addCommands(i, provisioner, whole.verdict());
                }
            }
        }
        results.sort(Comparator.comparing(ScenarioResult::verdict, Verdict.WORST_FIRST)
                .thenComparing(ScenarioResult::blocks, Comparator.reverseOrder()));
    }

    /** Returns the results by verdict, worst first, and then by how many instances each blocks. */
    List<ScenarioResult> results() {
        return results;
    }

    /** Returns a note on the faults that the limits left untried, if there are any. */
    Optional<String> omission() {
        Topology topology = simulator.topology();
        List<String> cut = topology.nodes().stream()
                .filter(node -> node.instances().size() > MOST_INSTANCES_TRIED
                        && !topology.instance(node.instances().get(0))
                                .provisioners()
                                .isEmpty())
                .map(GraphNode::path)
                .toList();
        List<String> sentences = new ArrayList<>();
        if (!cut.isEmpty()) {
            sentences.add("Failures were tried in the first " + MOST_INSTANCES_TRIED + " instances only, of: "
                    + Phrases.abbreviated(cut, ModuleSimulation.MOST_NAMED) + ". Pass another to --fail.");
        }
        if (!cutShort.isEmpty()) {
            sentences.add("Failures were tried in the first " + MOST_COMMANDS_TRIED + " likely commands only, of: "
                    + Phrases.abbreviated(cutShort, ModuleSimulation.MOST_NAMED)
                    + ". Pass the FILE:LINE of another to --fail.");
        }
        return sentences.isEmpty() ? Optional.empty() : Optional.of(String.join(" ", sentences));
    }

    private void addCommands(int instance, Provisioner provisioner, Verdict ofWhole) {
        Trace trace = simulator.runners().traceOf(instance, provisioner);
        List<Failure> failures = trace.failures().stream()
                .filter(failure -> !failure.command().behaviour().has(Behaviour.Trait.ROUTINE))
                .toList();
        addFirst(
                instance,
                provisioner,
                failures.stream()
                        .filter(failure -> failure.masked().isPresent()
                                || (failure.silenced().isPresent()
                                        && failure.command().behaviour().matters()))
                        .toList(),
                result -> result.faultyStep() != null
                        && result.faultyStep().outcome().kind() == StepOutcome.Kind.MASKED);
        if (ofWhole != Verdict.STUCK) {
            addFirst(
                    instance,
                    provisioner,
                    afterUnrepeatable(trace, failures),
                    result -> result.verdict() == Verdict.STUCK);
        }
    }

    private void addFirst(
            int instance, Provisioner provisioner, List<Failure> candidates, Predicate<ScenarioResult> isWanted) {
        Optional<ScenarioResult> found = candidates.stream()
                .limit(MOST_COMMANDS_TRIED)
                .map(failure -> simulate(new ProvisionerFault(
                        instance, provisioner, failure.command(), failure.retried() ? StepFault.ALWAYS : 1, false)))
                .filter(isWanted)
                .findFirst();
        found.ifPresent(results::add);
        if (found.isEmpty() && candidates.size() > MOST_COMMANDS_TRIED) {
            cutShort.add(simulator.topology().instance(instance).address() + ":" + provisioner.index());
        }
    }

    /**
     * Returns the failures most likely to leave reruns stuck: the first fatal one after each command that cannot be
     * repeated. Such a command in an earlier step needs no candidate, since it shows when this step fails as a whole.
     */
    private static List<Failure> afterUnrepeatable(Trace trace, List<Failure> failures) {
        Map<Span, Failure> fatal = new HashMap<>();
        failures.stream()
                .filter(Failure::alwaysFailsScript)
                .forEach(failure -> fatal.putIfAbsent(failure.command().span(), failure));
        List<Failure> candidates = new ArrayList<>();
        boolean isDue = false;
        for (Invocation command : trace.commands()) {
            Failure failure = fatal.get(command.span());
            if (isDue && failure != null) {
                candidates.add(failure);
                isDue = false;
            }
            isDue |= command.behaviour().failsOnRerun();
        }
        return candidates;
    }

    private ScenarioResult simulate(ProvisionerFault fault) {
        return simulator.simulate(scenarioOf.apply(fault));
    }
}
