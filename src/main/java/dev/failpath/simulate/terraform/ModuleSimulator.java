package dev.failpath.simulate.terraform;

import dev.failpath.consequence.Consequence;
import dev.failpath.flow.StepOutcome;
import dev.failpath.simulate.Operation;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.deploy.Deployment;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs scenarios on the deployment of one root module, and gives their verdicts. */
final class ModuleSimulator {
    private final Topology topology;
    private final Planner planner;
    private final PhaseRunners runners;
    private @Nullable TerraformState deployed;

    ModuleSimulator(Deployment deployment) {
        topology = new Topology(deployment);
        planner = new Planner(topology);
        runners = new PhaseRunners(topology);
    }

    Topology topology() {
        return topology;
    }

    PhaseRunners runners() {
        return runners;
    }

    /**
     * Returns the operation that runs the faulty step: a destroy for a cleanup, unless a {@code removed} block makes an
     * apply run it.
     */
    Operation operationOf(ProvisionerFault fault) {
        boolean isRemoved = topology.instance(fault.instance()).removal() != Removal.NONE;
        return fault.provisioner().atDestroy() && !isRemoved ? Operation.DESTROY : Operation.APPLY;
    }

    /** Returns the failing run and the next run. */
    List<TerraformRun> runs(Scenario scenario) {
        ProvisionerFault fault = scenario.fault();
        TerraformRun first = run(scenario.first(), scenario.replaced(), stateBefore(scenario), fault);
        return List.of(first, run(scenario.then(), null, first.state(), fault != null && fault.lasts() ? fault : null));
    }

    /** Runs {@code apply -replace} of an instance after the scenario's failing run, with the fault gone. */
    TerraformRun replacing(int instance, Scenario scenario) {
        return run(Operation.APPLY, instance, runs(scenario).get(0).state(), null);
    }

    ScenarioResult simulate(Scenario scenario) {
        List<TerraformRun> runs = runs(scenario);
        ProvisionerFault fault = scenario.fault();
        TerraformRun.ExecutedStep faultyStep = fault == null
                ? null
                : runs.stream()
                        .limit(fault.lasts() ? 2 : 1)
                        .flatMap(run -> run.stepsWithFailures().stream())
                        .filter(step -> step.instance() == fault.instance()
                                && step.provisioner().equals(fault.provisioner())
                                && step.outcome().conflict() == null)
                        .findFirst()
                        .orElse(null);
        int blocks = 0;
        for (int i = 0; i < topology.size(); i++) {
            blocks += runs.get(0).outcomeOf(i).isBlocked() ? 1 : 0;
        }
        if (fault == null || faultyStep == null) {
            return new ScenarioResult(scenario, Verdict.UNREACHED, null, blocks, 0, RunProblems.NONE);
        }
        Consequence lasting = lastingHarmOf(fault, scenario, runs);
        Consequence consequence = topology.instance(fault.instance())
                .termsOf(fault.provisioner())
                .of(decidingOutcome(faultyStep, runs.get(0)), lasting);
        if (consequence == Consequence.REPLACES && scenario.then() == Operation.DESTROY) {
            consequence = Consequence.RECOVERS;
        }
        return new ScenarioResult(
                scenario,
                new Verdict(consequence),
                faultyStep,
                blocks,
                consequence == Consequence.SILENT ? builtOn(fault.instance(), runs.get(0)) : 0,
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
    private Consequence lastingHarmOf(ProvisionerFault fault, Scenario scenario, List<TerraformRun> runs) {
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
    private boolean losesCleanup(ProvisionerFault fault, Scenario scenario, List<TerraformRun> runs) {
        boolean isForGood = scenario.then() == Operation.DESTROY;
        return losesWorkOf(fault)
                || ((isForGood || scenario.replaced() != null)
                        && runs.stream()
                                .flatMap(run -> run.uncleaned().stream())
                                .anyMatch(instance ->
                                        isForGood || topology.createsFirst().get(instance)));
    }

    private boolean losesWorkOf(ProvisionerFault fault) {
        return !fault.provisioner().atDestroy()
                && runners.lostCleanupOf(fault.instance())
                        .filter(lost -> lost.precedes(
                                fault.in(topology.instance(fault.instance())).step(),
                                fault.point(),
                                runners.traceOf(fault.instance(), fault.provisioner())))
                        .isPresent();
    }

    /** Counts the instances that the run went on to write, and that would have waited if the failure had been noticed. */
    private int builtOn(int instance, TerraformRun run) {
        BitSet written = new BitSet();
        for (int i = 0; i < topology.size(); i++) {
            written.set(i, run.outcomeOf(i).isWritten());
        }
        BitSet failing = new BitSet();
        failing.set(instance);
        BlockedChanges waiting = BlockedChanges.of(topology, written, new BitSet(), failing, new BitSet());
        return (int) written.stream().filter(waiting::stopsWrite).count();
    }

    /**
     * Returns the state that the failing run starts from. The object of a {@code removed} block is taken to exist still
     * only if the fault is in one of its steps.
     */
    private TerraformState stateBefore(Scenario scenario) {
        ProvisionerFault fault = scenario.fault();
        boolean removes = fault != null && topology.instance(fault.instance()).removal() != Removal.NONE;
        TerraformState empty = new TerraformState(topology.size());
        if (scenario.first() == Operation.APPLY && scenario.replaced() == null && !removes) {
            return empty;
        }
        if (deployed == null) {
            deployed = run(Operation.APPLY, null, empty, null).state();
        }
        if (fault == null || !removes) {
            return deployed;
        }
        TerraformState withRemoved = deployed.next();
        withRemoved.present.set(fault.instance());
        return withRemoved;
    }

    private TerraformRun run(
            Operation operation, @Nullable Integer replaced, TerraformState state, @Nullable ProvisionerFault fault) {
        Plan plan = operation == Operation.DESTROY ? planner.destroy(state) : planner.apply(state, replaced);
        return TerraformRun.execute(topology, runners, operation, plan, state, fault);
    }
}
