package dev.failpath.simulate.terraform;

import dev.failpath.consequence.Consequence;
import dev.failpath.flow.StepOutcome;
import dev.failpath.simulate.Operation;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.config.StepPhase;
import dev.failpath.terraform.deploy.Deployment;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs scenarios on the deployment of one root module, and gives their verdicts. */
final class ModuleSimulator {
    private final Topology topology;
    private final Planner planner;
    private final PhaseRunners runners;
    private final TerraformState initial;

    /** What the plan of the starting point does, and otherwise an apply. */
    private final Operation savedOperation;

    private @Nullable TerraformState deployed;

    /** The first run of each scenario without its fault. A survey has one, or one for each operation. */
    private final Map<Scenario, TerraformRun> faultless = new HashMap<>();

    ModuleSimulator(Deployment deployment) {
        topology = new Topology(deployment);
        planner = new Planner(topology);
        runners = new PhaseRunners(topology);
        initial = TerraformState.initial(topology);
        savedOperation = deployment.start().plansDestroy() ? Operation.DESTROY : Operation.APPLY;
    }

    Topology topology() {
        return topology;
    }

    PhaseRunners runners() {
        return runners;
    }

    /**
     * Returns the operation of the failing run, unless the user names one. Without a starting point it is the one that runs
     * the faulty step: a destroy for a cleanup, unless a {@code removed} block makes an apply run it.
     */
    Operation operationOf(@Nullable InstanceFault fault) {
        if (fault == null || hasStartingPoint()) {
            return savedOperation;
        }
        boolean isRemoved = topology.instance(fault.instance()).removal() != Removal.NONE;
        return fault.step().atDestroy() && !isRemoved ? Operation.DESTROY : Operation.APPLY;
    }

    /** Returns the failing run and the next run. */
    List<TerraformRun> runs(Scenario scenario) {
        InstanceFault fault = scenario.fault();
        TerraformRun first = firstRun(scenario);
        return List.of(first, run(scenario.then(), null, first.state(), fault != null && fault.lasts() ? fault : null));
    }

    /** Whether runs start from a plan, a state or an earlier revision, and not from a clean slate. */
    boolean hasStartingPoint() {
        return !topology.deployment().start().isNone();
    }

    /** Returns the first run of a scenario as it goes without the fault. */
    TerraformRun withoutFault(Scenario scenario) {
        return faultless.computeIfAbsent(
                new Scenario(null, scenario.first(), scenario.replaced(), scenario.first()), this::firstRun);
    }

    /** A plan decides the first run, whatever the scenario asks for. */
    private TerraformRun firstRun(Scenario scenario) {
        if (scenario.isPast()) {
            return new PastFailure(this).runThatLeft(initial, Objects.requireNonNull(scenario.fault()));
        }
        return topology.deployment().start().plan() != null
                ? TerraformRun.execute(
                        topology, runners, savedOperation, planner.saved(initial), initial, scenario.fault())
                : run(scenario.first(), scenario.replaced(), stateBefore(scenario), scenario.fault());
    }

    /** Runs {@code apply -replace} of an instance after the scenario's failing run, with the fault gone. */
    TerraformRun replacing(int instance, Scenario scenario) {
        return run(Operation.APPLY, instance, runs(scenario).get(0).state(), null);
    }

    ScenarioResult simulate(Scenario scenario) {
        List<TerraformRun> runs = runs(scenario);
        InstanceFault fault = scenario.fault();
        TerraformRun.ExecutedStep faultyStep = fault == null
                ? null
                : runs.stream()
                        .limit(fault.lasts() ? 2 : 1)
                        .flatMap(run -> run.stepsWithFailures().stream())
                        .filter(step -> step.instance() == fault.instance()
                                && step.declaration().equals(fault.step())
                                && step.outcome().conflict() == null)
                        .findFirst()
                        .orElse(null);
        int blocks = 0;
        for (int i = 0; i < topology.size(); i++) {
            boolean isOwn = fault != null
                    && fault.instance() == i
                    && fault.step().phase().isEvent();
            blocks += !isOwn && runs.get(0).outcomeOf(i).isBlocked() ? 1 : 0;
        }
        if (fault == null || faultyStep == null) {
            return new ScenarioResult(scenario, Verdict.UNREACHED, null, blocks, 0, RunProblems.NONE);
        }
        Consequence lasting = lastingHarmOf(fault, scenario, runs);
        Consequence consequence = topology.instance(fault.instance())
                .termsOf(fault.step())
                .of(decidingOutcome(faultyStep, runs.get(0)), lasting);
        if (consequence == Consequence.REPLACES && scenario.then() == Operation.DESTROY) {
            consequence = Consequence.RECOVERS;
        }
        return new ScenarioResult(
                scenario,
                new Verdict(consequence),
                faultyStep,
                blocks,
                consequence == Consequence.SILENT
                        ? builtOn(fault.instance(), runs.get(0)).size()
                        : 0,
                consequence == lasting && lasting != Consequence.RECOVERS
                        ? runs.get(1).problems()
                        : RunProblems.NONE);
    }

    /** Returns the outcome of the faulty step or, if a later step fails for what that one has hidden, the later step's. */
    private static StepOutcome decidingOutcome(TerraformRun.ExecutedStep faultyStep, TerraformRun run) {
        return faultyStep.outcome().kind() != StepOutcome.Kind.MASKED
                ? faultyStep.outcome()
                : run.stepsWithFailures().stream()
                        .map(TerraformRun.ExecutedStep::outcome)
                        .filter(outcome -> outcome.kind() == StepOutcome.Kind.LACKING)
                        .findFirst()
                        .orElse(faultyStep.outcome());
    }

    /** Returns the harm that the next run meets or does, because the fault has stopped the first. */
    private Consequence lastingHarmOf(InstanceFault fault, Scenario scenario, List<TerraformRun> runs) {
        TerraformRun next = runs.get(1);
        if (next.fails()) {
            return Consequence.STUCK;
        }
        Consequence harm = next.repeats().stream()
                .filter(repeat -> repeat.instance() == fault.instance())
                .map(repeat -> Consequence.of(repeat.conflict()))
                .reduce(Consequence.RECOVERS, Consequence::or);
        return losesCleanup(fault, scenario, runs) ? harm.or(Consequence.LEAKS) : harm;
    }

    /**
     * Whether a cleanup is skipped that no later run makes up for. An object that is tainted and made again gets its cleanup
     * in the end, so that only the work of {@link LostCleanup} stays behind.
     */
    private boolean losesCleanup(InstanceFault fault, Scenario scenario, List<TerraformRun> runs) {
        boolean isForGood = scenario.then() == Operation.DESTROY;
        // The fault is not to blame for a cleanup that the starting point's own run skips.
        Set<Integer> skippedAnyway =
                hasStartingPoint() ? Set.copyOf(withoutFault(scenario).uncleaned()) : Set.of();
        return losesWorkOf(fault)
                || ((isForGood || scenario.replaced() != null)
                        && runs.stream()
                                .flatMap(run -> run.uncleaned().stream())
                                .filter(instance -> !skippedAnyway.contains(instance) || instance == fault.instance())
                                .anyMatch(instance ->
                                        isForGood || topology.createsFirst().get(instance)));
    }

    private boolean losesWorkOf(InstanceFault fault) {
        return fault.step().phase() == StepPhase.CREATE
                && runners.lostCleanupOf(fault.instance())
                        .filter(lost -> lost.precedes(
                                fault.in(topology.instance(fault.instance())).step(),
                                fault.point(),
                                runners.traceOf(fault.instance(), fault.step())))
                        .isPresent();
    }

    /** Returns the instances that the run went on to write, and that would have waited if the failure had been noticed. */
    List<Integer> builtOn(int instance, TerraformRun run) {
        BitSet written = new BitSet();
        for (int i = 0; i < topology.size(); i++) {
            written.set(i, run.outcomeOf(i).isWritten());
        }
        BitSet failing = new BitSet();
        failing.set(instance);
        BlockedChanges waiting =
                BlockedChanges.of(topology, BlockedChanges.Changes.onlyWrites(written), failing, new BitSet());
        return written.stream().filter(waiting::stopsWrite).boxed().toList();
    }

    /**
     * Returns the state that the failing run starts from. Without a starting point, the object of a {@code removed}
     * block is taken to exist still only if the fault is in one of its steps, and an object is taken to need an update
     * only if the fault is in an action of that update.
     */
    private TerraformState stateBefore(Scenario scenario) {
        InstanceFault fault = scenario.fault();
        boolean removes = fault != null && topology.instance(fault.instance()).removal() != Removal.NONE;
        boolean updates = fault != null && fault.step().phase().isOfUpdate();
        if (hasStartingPoint()
                || (scenario.first() == Operation.APPLY && scenario.replaced() == null && !removes && !updates)) {
            return initial;
        }
        if (deployed == null) {
            deployed = run(Operation.APPLY, null, initial, null).state();
        }
        if (fault == null || !(removes || updates)) {
            return deployed;
        }
        TerraformState changed = deployed.next();
        (removes ? changed.present : changed.needsUpdate).set(fault.instance());
        return changed;
    }

    private TerraformRun run(
            Operation operation, @Nullable Integer replaced, TerraformState before, @Nullable InstanceFault fault) {
        TerraformState state = operation == Operation.DESTROY ? before : before.withImports(topology);
        Plan plan = operation == Operation.DESTROY ? planner.destroy(state) : planner.apply(state, replaced);
        return TerraformRun.execute(topology, runners, operation, plan, state, fault);
    }
}
