package dev.failpath.simulate.terraform;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.StepFailure;
import dev.failpath.flow.StepOutcome;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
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

/** Tries every single failure: each step as a whole, and within a script the first that is silent and the first that sticks. */
public final class Survey {
    /** Each try of a command runs the whole script twice. */
    private static final int MOST_COMMANDS_TRIED = 60;

    /** Each try runs the whole deployment twice. */
    private static final int MOST_INSTANCES_TRIED = 32;

    private final Simulator simulator;
    private final Function<ProvisionerFault, Scenario> scenarioOf;
    private final List<ScenarioResult> trials = new ArrayList<>();

    /** The steps, as {@code ADDRESS:N}, that had more commands to try than the limit. */
    private final Set<String> cutShort = new LinkedHashSet<>();

    public Survey(Simulator simulator, Function<ProvisionerFault, Scenario> scenarioOf) {
        this.simulator = simulator;
        this.scenarioOf = scenarioOf;
        int[] tried = simulator.topology().blocks().stream()
                .flatMap(block -> block.instances().stream().limit(MOST_INSTANCES_TRIED))
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
        for (int i : tried) {
            for (Provisioner provisioner : simulator.topology().instance(i).provisioners()) {
                ScenarioResult whole = judge(new ProvisionerFault(i, provisioner, null, 1, false));
                trials.add(whole);
                if (whole.verdict() != Verdict.UNREACHED && !provisioner.continuesOnFailure()) {
                    addCommands(i, provisioner, whole.verdict());
                }
            }
        }
        trials.sort(Comparator.comparing(ScenarioResult::verdict)
                .thenComparing(ScenarioResult::blocks, Comparator.reverseOrder()));
    }

    /** Worst first, and then by how much each holds up. */
    public List<ScenarioResult> trials() {
        return trials;
    }

    /** What the survey leaves out, for its reader. */
    public Optional<String> omission() {
        Topology topology = simulator.topology();
        List<String> cut = topology.blocks().stream()
                .filter(block -> block.instances().size() > MOST_INSTANCES_TRIED
                        && !topology.instance(block.instances().get(0))
                                .provisioners()
                                .isEmpty())
                .map(Topology.Block::path)
                .toList();
        List<String> sentences = new ArrayList<>();
        if (!cut.isEmpty()) {
            sentences.add("Failures were tried in the first " + MOST_INSTANCES_TRIED + " instances only, of: "
                    + Phrases.some(cut, Simulation.MOST_NAMED) + ". Pass another to --fail.");
        }
        if (!cutShort.isEmpty()) {
            sentences.add("Failures were tried in the first " + MOST_COMMANDS_TRIED + " likely commands only, of: "
                    + Phrases.some(cutShort, Simulation.MOST_NAMED) + ". Pass the FILE:LINE of another to --fail.");
        }
        return sentences.isEmpty() ? Optional.empty() : Optional.of(String.join(" ", sentences));
    }

    private void addCommands(int instance, Provisioner provisioner, Verdict ofWhole) {
        Trace trace = simulator.scripts().traceOf(instance, provisioner);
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
                trial -> trial.faulty() != null && trial.faulty().scene().kind() == StepOutcome.Kind.MASKED);
        if (ofWhole != Verdict.STUCK) {
            addFirst(
                    instance,
                    provisioner,
                    afterUnrepeatable(trace, failures),
                    trial -> trial.verdict() == Verdict.STUCK);
        }
    }

    private void addFirst(
            int instance, Provisioner provisioner, List<Failure> candidates, Predicate<ScenarioResult> isWanted) {
        Optional<ScenarioResult> found = candidates.stream()
                .limit(MOST_COMMANDS_TRIED)
                .map(failure -> judge(new ProvisionerFault(
                        instance, provisioner, failure.command(), failure.retried() ? StepFailure.ALWAYS : 1, false)))
                .filter(isWanted)
                .findFirst();
        found.ifPresent(trials::add);
        if (found.isEmpty() && candidates.size() > MOST_COMMANDS_TRIED) {
            cutShort.add(simulator.topology().instance(instance).address() + ":" + provisioner.index());
        }
    }

    /**
     * A rerun trips over a command that cannot be repeated, and never more surely than when the next one failed. One in an
     * earlier step shows when this step fails as a whole.
     */
    private static List<Failure> afterUnrepeatable(Trace trace, List<Failure> failures) {
        Map<Span, Failure> fatal = new HashMap<>();
        failures.stream()
                .filter(Failure::alwaysFails)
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

    private ScenarioResult judge(ProvisionerFault fault) {
        return simulator.judge(scenarioOf.apply(fault));
    }
}
