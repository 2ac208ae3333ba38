package dev.failpath.simulate.terraform;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.StepOutcome;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.simulate.Operation;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.deploy.Deployment;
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
        Verdict verdict = faultyStep == null ? Verdict.UNREACHED : verdictOf(faultyStep, runs);
        boolean goesOn = verdict == Verdict.STUCK || verdict == Verdict.LEAKS;
        return new ScenarioResult(
                scenario, verdict, faultyStep, blocks, goesOn ? runs.get(1).problems() : RunProblems.NONE);
    }

    private Verdict verdictOf(TerraformRun.ExecutedStep faultyStep, List<TerraformRun> runs) {
        if (faultyStep.isIgnored() || faultyStep.outcome().kind() == StepOutcome.Kind.MASKED) {
            return !matters(faultyStep)
                    ? Verdict.RECOVERS
                    : faultyStep.provisioner().atDestroy() ? Verdict.LEAKS : Verdict.SILENT;
        }
        if (runs.get(1).fails()) {
            return Verdict.STUCK;
        }
        return runs.stream().anyMatch(run -> !run.uncleaned().isEmpty()) ? Verdict.LEAKS : Verdict.RECOVERS;
    }

    private boolean matters(TerraformRun.ExecutedStep step) {
        Trace trace = runners.traceOf(step.instance(), step.provisioner());
        Invocation command = step.outcome().command();
        return command != null
                ? command.behaviour().stakes() != Behaviour.Stakes.HARMLESS
                : step.provisioner().type().equals(Provisioner.FILE)
                        || !trace.unread().isEmpty()
                        || trace.commands().stream()
                                .anyMatch(each -> each.behaviour().matters());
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
