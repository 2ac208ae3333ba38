package dev.failpath.simulate.terraform;

import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.FailureTerms;
import dev.failpath.consequence.LostWork;
import dev.failpath.consequence.RerunSearch;
import dev.failpath.flow.FaultPoint;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Trace;
import dev.failpath.simulate.GraphNode;
import dev.failpath.source.Phrases;
import dev.failpath.terraform.config.ResourceStep;
import dev.failpath.terraform.config.StepPhase;
import dev.failpath.terraform.deploy.Instance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tries the faults of a deployment one at a time. Each step fails at its start. Within its scripts, the survey adds one
 * fault for each further consequence that {@code check} reports: lost work, a hang, and each harm on a rerun.
 */
final class Survey {

    /** The limit for one resource. Trying a fault runs the whole deployment twice. */
    private static final int MOST_INSTANCES_TRIED = 32;

    private final ModuleSimulator simulator;
    private final @Nullable TerraformRun planned;
    private final Function<InstanceFault, Scenario> scenarioOf;
    private final List<ScenarioResult> results = new ArrayList<>();

    /** The instances whose search for reruns was cut short. */
    private final Set<String> cutShort = new LinkedHashSet<>();

    /** A consequence that a step has, and the faults that may show it, the likeliest first. */
    private record Wanted(int step, Consequence consequence, Supplier<List<StepFault>> faults) {}

    private Survey(
            ModuleSimulator simulator, @Nullable TerraformRun planned, Function<InstanceFault, Scenario> scenarioOf) {
        this.simulator = simulator;
        this.planned = planned;
        this.scenarioOf = scenarioOf;
    }

    /** {@code planned} is the run whose steps are tried, or null to try every step. */
    static Survey run(
            ModuleSimulator simulator, @Nullable TerraformRun planned, Function<InstanceFault, Scenario> scenarioOf) {
        Survey survey = new Survey(simulator, planned, scenarioOf);
        survey.tryEveryStep();
        return survey;
    }

    private void tryEveryStep() {
        int[] tried = simulator.topology().nodes().stream()
                .flatMap(node -> withSteps(node).limit(MOST_INSTANCES_TRIED))
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
        for (int i : tried) {
            StepPhase.ALL.forEach(phase -> tryPhase(i, phase));
        }
        // A step that fails without any fault makes every other failure stuck too, so it leads them.
        Set<@Nullable StepKey> failing = new HashSet<>();
        if (planned != null) {
            planned.stepsWithFailures().stream()
                    .filter(step -> step.outcome().kind().fails() && !step.isIgnored())
                    .forEach(step -> failing.add(keyOf(step)));
        }
        results.sort(Comparator.comparing(ScenarioResult::verdict, Verdict.WORST_FIRST)
                .thenComparing(result -> !failing.contains(keyOf(result.faultyStep())))
                .thenComparing(result -> result.blocks() + result.builtOn(), Comparator.reverseOrder()));
    }

    private record StepKey(int instance, ResourceStep step) {}

    private static @Nullable StepKey keyOf(TerraformRun.@Nullable ExecutedStep step) {
        return step == null ? null : new StepKey(step.instance(), step.declaration());
    }

    /** Returns the results by verdict, worst first, and then by how many instances each blocks or is built on. */
    List<ScenarioResult> results() {
        return results;
    }

    /** Returns a note on the faults that the limits left untried, if there are any. */
    Optional<String> omission() {
        Topology topology = simulator.topology();
        List<String> cut = topology.nodes().stream()
                .filter(node -> withSteps(node).count() > MOST_INSTANCES_TRIED)
                .map(GraphNode::path)
                .toList();
        List<String> sentences = new ArrayList<>();
        if (!cut.isEmpty()) {
            sentences.add("Failures were tried in the first " + MOST_INSTANCES_TRIED + " instances only, of: "
                    + Phrases.abbreviated(cut, ModuleSimulation.MOST_NAMED) + ". Pass another to --fail.");
        }
        if (!cutShort.isEmpty()) {
            sentences.add("Reruns were tried from only some of the places at which these can stop halfway: "
                    + Phrases.abbreviated(cutShort, ModuleSimulation.MOST_NAMED)
                    + ". Pass the FILE:LINE of another to --fail.");
        }
        return sentences.isEmpty() ? Optional.empty() : Optional.of(String.join(" ", sentences));
    }

    private Stream<Integer> withSteps(GraphNode node) {
        return node.instances().stream()
                .filter(instance -> StepPhase.ALL.stream().anyMatch(phase -> isTried(instance, phase)));
    }

    private boolean isTried(int instance, StepPhase phase) {
        return planned == null
                ? !simulator.topology().instance(instance).phase(phase).isEmpty()
                : planned.runsSteps(instance, phase);
    }

    private void tryPhase(int instance, StepPhase phase) {
        if (!isTried(instance, phase)) {
            return;
        }
        Instance owner = simulator.topology().instance(instance);
        List<ResourceStep> steps = owner.phase(phase);
        List<Set<Verdict>> seen = new ArrayList<>();
        for (int step = 0; step < steps.size(); step++) {
            ScenarioResult atStart = simulate(instance, steps, new StepFault(step, new FaultPoint.Start(), 1));
            results.add(atStart);
            seen.add(new HashSet<>(Set.of(atStart.verdict())));
        }
        if (seen.get(0).contains(Verdict.UNREACHED)) {
            return;
        }
        PhaseRunner runner = simulator.runners().of(instance, phase);
        RerunSearch reruns = RerunSearch.run(runner);
        List<Wanted> wanted = new ArrayList<>();
        for (int step = 0; step < steps.size(); step++) {
            wanted.addAll(inScripts(step, runner.traces().get(step), owner.termsOf(steps.get(step))));
        }
        reruns.problems()
                .forEach(problem -> wanted.add(new Wanted(
                        problem.conflict().step(), problem.consequence(), () -> reruns.faultsBefore(problem))));
        if (phase == StepPhase.CREATE) {
            simulator
                    .runners()
                    .lostCleanupOf(instance)
                    .ifPresent(lost -> wanted.add(
                            new Wanted(lost.fault().step(), Consequence.LEAKS, () -> List.of(lost.fault()))));
        }
        if (reruns.isCutShort()) {
            cutShort.add(owner.address());
        }
        for (Wanted each : wanted) {
            Verdict verdict = new Verdict(each.consequence());
            if (seen.get(each.step()).add(verdict)) {
                // A step's end is the least likely place for a fault, so it is shown only if no other fault has the
                // verdict.
                each.faults().get().stream()
                        .filter(fault -> !(fault.point() instanceof FaultPoint.End)
                                || seen.stream().skip(each.step() + 1L).noneMatch(later -> later.contains(verdict)))
                        .map(fault -> simulate(instance, steps, fault))
                        .filter(result -> result.verdict().equals(verdict))
                        .findFirst()
                        .ifPresent(results::add);
            }
        }
    }

    /** Returns the lost work that matters most in a step, and its first failure after which it never ends. */
    private static List<Wanted> inScripts(int step, Trace trace, FailureTerms terms) {
        Optional<Wanted> lost = LostWork.in(trace, terms).stream()
                .max(Comparator.comparing(LostWork::weight, LostWork.Weight.LEAST_FIRST))
                .map(work -> new Wanted(step, terms.ofLostWork(), () -> List.of(work.faultIn(step))));
        Optional<Wanted> hang = trace.failures().stream()
                .filter(Failure::hangs)
                .findFirst()
                .map(failure -> new Wanted(step, Consequence.HANGS, () -> List.of(StepFault.of(step, failure))));
        return Stream.concat(lost.stream(), hang.stream()).toList();
    }

    private ScenarioResult simulate(int instance, List<ResourceStep> steps, StepFault fault) {
        return simulator.simulate(scenarioOf.apply(
                new InstanceFault(instance, steps.get(fault.step()), fault.point(), fault.times(), false)));
    }
}
