package dev.failpath.simulate.terraform;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.StepOutcome;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.deploy.Deployment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs scenarios on one deployment. */
public final class Simulator {
    private final Topology topology;
    private final Planner planner;
    private final PhaseRunners scripts;
    private @Nullable TerraformState deployed;

    public Simulator(Deployment deployment) {
        topology = new Topology(deployment);
        planner = new Planner(topology);
        scripts = new PhaseRunners(topology);
    }

    public Topology topology() {
        return topology;
    }

    PhaseRunners scripts() {
        return scripts;
    }

    /** The run in which a step of that kind takes place: the first apply, a destroy, or the apply that removes it. */
    public Operation operationOf(ProvisionerFault fault) {
        boolean isRemoved = topology.instance(fault.instance()).removal() != Removal.NONE;
        return fault.provisioner().atDestroy() && !isRemoved ? Operation.DESTROY : Operation.APPLY;
    }

    /** The failing run, and the one after it. */
    public List<TerraformRun> runs(Scenario scenario) {
        ProvisionerFault fault = scenario.fault();
        TerraformRun first = run(scenario.first(), scenario.replaced(), stateBefore(scenario), fault);
        return List.of(first, run(scenario.then(), null, first.state(), fault != null && fault.lasts() ? fault : null));
    }

    /** What {@code apply -replace} of that instance comes to, after the failing run and with the fault gone. */
    public TerraformRun replacing(int instance, Scenario scenario) {
        return run(Operation.APPLY, instance, runs(scenario).get(0).state(), null);
    }

    public ScenarioResult judge(Scenario scenario) {
        List<TerraformRun> runs = runs(scenario);
        ProvisionerFault fault = scenario.fault();
        TerraformRun.Step faulty = fault == null
                ? null
                : runs.stream()
                        .limit(fault.lasts() ? 2 : 1)
                        .flatMap(run -> run.mishaps().stream())
                        .filter(step -> step.instance() == fault.instance()
                                && step.provisioner().equals(fault.provisioner())
                                && step.scene().conflict() == null)
                        .findFirst()
                        .orElse(null);
        int blocks = 0;
        for (int i = 0; i < topology.size(); i++) {
            blocks += runs.get(0).fateOf(i).isHeldUp() ? 1 : 0;
        }
        Verdict verdict = faulty == null ? Verdict.UNREACHED : verdictOf(faulty, runs);
        boolean goesOn = verdict == Verdict.STUCK || verdict == Verdict.LEAKS;
        return new ScenarioResult(
                scenario, verdict, faulty, blocks, goesOn ? runs.get(1).troubles() : RunProblems.NONE);
    }

    private Verdict verdictOf(TerraformRun.Step faulty, List<TerraformRun> runs) {
        if (faulty.isIgnored() || faulty.scene().kind() == StepOutcome.Kind.MASKED) {
            return !matters(faulty)
                    ? Verdict.RECOVERS
                    : faulty.provisioner().atDestroy() ? Verdict.LEAKS : Verdict.SILENT;
        }
        if (runs.get(1).fails()) {
            return Verdict.STUCK;
        }
        return runs.stream().anyMatch(run -> !run.uncleaned().isEmpty()) ? Verdict.LEAKS : Verdict.RECOVERS;
    }

    private boolean matters(TerraformRun.Step step) {
        Trace trace = scripts.traceOf(step.instance(), step.provisioner());
        Invocation command = step.scene().command();
        return command != null
                ? command.behaviour().stakes() != Behaviour.Stakes.HARMLESS
                : step.provisioner().type().equals(Provisioner.FILE)
                        || !trace.unread().isEmpty()
                        || trace.commands().stream()
                                .anyMatch(each -> each.behaviour().matters());
    }

    /** The object of a {@code removed} block is taken to be still there only if the fault is in its step. */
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
        return new TerraformRun(topology, scripts, operation, plan, state, fault);
    }
}
