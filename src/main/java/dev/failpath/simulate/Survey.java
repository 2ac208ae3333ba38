package dev.failpath.simulate;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.Failure;
import dev.failpath.flow.Injection;
import dev.failpath.flow.Invocation;
import dev.failpath.flow.Scene;
import dev.failpath.flow.Trace;
import dev.failpath.source.Phrases;
import dev.failpath.source.Span;
import dev.failpath.terraform.Provisioner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Tries every single failure: each step as a whole, and within a script the first that is silent and the first that sticks. */
public record Survey(Simulator simulator, Function<ProvisionerFault, Scenario> scenarioOf) {
    /** Each try of a command runs the whole script twice. */
    private static final int MOST_COMMANDS_TRIED = 60;

    /** Each try runs the whole deployment twice. */
    private static final int MOST_INSTANCES_TRIED = 32;

    /** Worst first, and then by how much each holds up. */
    public List<Trial> trials() {
        List<Trial> trials = new ArrayList<>();
        int[] tried = simulator.topology().blocks().stream()
                .flatMap(block -> block.instances().stream().limit(MOST_INSTANCES_TRIED))
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
        for (int i : tried) {
            for (Provisioner provisioner : simulator.topology().instance(i).provisioners()) {
                Trial whole = judge(new ProvisionerFault(i, provisioner, null, 1, false));
                trials.add(whole);
                if (whole.verdict() != Verdict.UNREACHED && !provisioner.continuesOnFailure()) {
                    addCommands(i, provisioner, whole.verdict(), trials);
                }
            }
        }
        trials.sort(Comparator.comparing(Trial::verdict).thenComparing(Trial::blocks, Comparator.reverseOrder()));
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
        return cut.isEmpty()
                ? Optional.empty()
                : Optional.of("Failures were tried in the first " + MOST_INSTANCES_TRIED + " instances only, of: "
                        + Phrases.some(cut, Simulation.MOST_NAMED) + ". Pass another to --fail.");
    }

    private void addCommands(int instance, Provisioner provisioner, Verdict ofWhole, List<Trial> trials) {
        Trace trace = simulator.scripts().traceOf(instance, provisioner);
        List<Failure> failures = trace.failures().stream()
                .filter(failure -> !failure.command().behaviour().has(Behaviour.Trait.ROUTINE))
                .toList();
        Function<Failure, Trial> attempt = failure -> judge(new ProvisionerFault(
                instance, provisioner, failure.command(), failure.retried() ? Injection.ALWAYS : 1, false));
        failures.stream()
                .filter(failure -> failure.masked().isPresent()
                        || (failure.silenced().isPresent()
                                && failure.command().behaviour().matters()))
                .limit(MOST_COMMANDS_TRIED)
                .map(attempt)
                .filter(trial ->
                        trial.faulty() != null && trial.faulty().scene().outcome() == Scene.Outcome.MASKED)
                .findFirst()
                .ifPresent(trials::add);
        if (ofWhole != Verdict.STUCK) {
            afterUnrepeatable(trace, failures).stream()
                    .limit(MOST_COMMANDS_TRIED)
                    .map(attempt)
                    .filter(trial -> trial.verdict() == Verdict.STUCK)
                    .findFirst()
                    .ifPresent(trials::add);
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

    private Trial judge(ProvisionerFault fault) {
        return simulator.judge(scenarioOf.apply(fault));
    }
}
