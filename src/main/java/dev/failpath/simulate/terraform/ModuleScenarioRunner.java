package dev.failpath.simulate.terraform;

import dev.failpath.flow.StepOutcome;
import dev.failpath.project.EarlierRoot;
import dev.failpath.project.Project;
import dev.failpath.project.options.PlanSource;
import dev.failpath.project.options.UsageException;
import dev.failpath.simulate.Operation;
import dev.failpath.simulate.ScenarioRequest;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.deploy.Deployment;
import dev.failpath.terraform.deploy.Instance;
import dev.failpath.terraform.prior.StartingPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns the user's request into scenarios on one root module, and simulates them.
 *
 * @param precheck returns notes on the steps that are sure to fail, and throws {@link UsageException} for a module that
 *     Terraform would reject. Lint rules know both, and this layer cannot call them
 */
public record ModuleScenarioRunner(
        Project project, ScenarioRequest request, Function<Deployment, List<String>> precheck) {
    /** Simulates the requested fault or, if there is none, surveys all faults. */
    public ModuleSimulation simulate(CallChain.Root root) {
        return simulate(root, UnaryOperator.identity());
    }

    /** As {@link #simulate(CallChain.Root)}, on the part of the deployment that a run with {@code -target} takes in. */
    public ModuleSimulation simulate(CallChain.Root root, UnaryOperator<Deployment> targeted) {
        ModuleNode node = ModuleNode.of(root, project::module);
        Deployment deployment = targeted.apply(Deployment.of(node, startOf(root, node)));
        ModuleSimulator simulator = new ModuleSimulator(deployment);
        List<String> notes = new ArrayList<>(deployment.assumptions());
        notes.addAll(precheck.apply(deployment));
        DeploymentLookup lookup = new DeploymentLookup(simulator);
        Integer replaced = request.replace() == null ? null : lookup.instance(request.replace());
        Scenario planned = scenarioOf(null, replaced, simulator);
        String fail = request.fail();
        if (fail == null) {
            TerraformRun run = simulator.hasStartingPoint() ? simulator.withoutFault(planned) : null;
            Optional.ofNullable(run)
                    .flatMap(each -> noteOn(each, simulator.topology()))
                    .ifPresent(note -> notes.add(0, note));
            Survey survey = Survey.run(simulator, run, fault -> scenarioOf(fault, replaced, simulator));
            survey.omission().ifPresent(notes::add);
            return ModuleSimulation.of(simulator, planned, survey.results(), null, notes);
        }
        InstanceFault fault = new FaultLookup(lookup, request).find(fail, notes);
        Scenario scenario = new PastFailure(simulator).explain(scenarioOf(fault, replaced, simulator), request, notes);
        if (fault != null
                && simulator.hasStartingPoint()
                && !scenario.isPast()
                && !simulator
                        .withoutFault(scenario)
                        .runsSteps(fault.instance(), fault.step().phase())) {
            notes.add(0, whyUnreached(fault, simulator.withoutFault(planned), simulator.topology()));
        }
        return ModuleSimulation.of(simulator, planned, List.of(simulator.simulate(scenario)), fail, notes);
    }

    private StartingPoint startOf(CallChain.Root root, ModuleNode node) {
        PlanSource plan = request.plan();
        PlanSource state = request.state();
        return new StartingPoint(
                plan == null ? null : plan.planOf(node),
                state == null ? null : state.stateOf(node),
                EarlierRoot.of(project, root).orElse(null));
    }

    /** Says why a survey is short or empty, if the run has no step or fails without any fault. */
    private static Optional<String> noteOn(TerraformRun run, Topology topology) {
        String subject = subjectOf(run, topology);
        Instance refusing = run.problems().refusedBy();
        if (refusing != null) {
            return Optional.of(subject + " fails before any step, because " + refusing.address()
                    + " would be destroyed and has prevent_destroy.");
        }
        if (run.steps().isEmpty()) {
            return Optional.of(subject + " runs no provisioner.");
        }
        return run.stepsWithFailures().stream()
                .filter(step -> step.outcome().kind().fails() && !step.isIgnored())
                .findFirst()
                .map(step -> subject + " fails without any fault, as "
                        + topology.instance(step.instance()).nameOf(step.declaration())
                        + (step.outcome().kind() == StepOutcome.Kind.UNEVALUATED
                                ? " cannot be evaluated"
                                : " meets what its earlier run has left")
                        + "; pass that step to --fail. The steps that wait for it were not tried.");
    }

    private String whyUnreached(InstanceFault fault, TerraformRun run, Topology topology) {
        Instance instance = topology.instance(fault.instance());
        return subjectOf(run, topology) + " does not run " + instance.nameOf(fault.step())
                + ", and its object is "
                + run.outcomeOf(fault.instance()).label() + "."
                + (request.plan() == null ? " --replace and --destroy ask for another run." : "");
    }

    private static String subjectOf(TerraformRun run, Topology topology) {
        return topology.deployment().start().plan() != null
                ? "The plan"
                : "The next " + run.operation().label();
    }

    private Scenario scenarioOf(@Nullable InstanceFault fault, @Nullable Integer replaced, ModuleSimulator simulator) {
        Operation first = request.destroys()
                ? Operation.DESTROY
                : replaced != null ? Operation.APPLY : simulator.operationOf(fault);
        return new Scenario(fault, first, replaced, Objects.requireNonNullElse(request.then(), first));
    }
}
