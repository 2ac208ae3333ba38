package dev.failpath.simulate.terraform;

import dev.failpath.project.Project;
import dev.failpath.project.options.UsageException;
import dev.failpath.simulate.Operation;
import dev.failpath.simulate.ScenarioRequest;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.deploy.Deployment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
        Deployment deployment = targeted.apply(Deployment.of(root, project::module));
        ModuleSimulator simulator = new ModuleSimulator(deployment);
        List<String> notes = new ArrayList<>(deployment.assumptions());
        notes.addAll(precheck.apply(deployment));
        DeploymentLookup lookup = new DeploymentLookup(simulator);
        Integer replaced = request.replace() == null ? null : lookup.instance(request.replace());
        String fail = request.fail();
        if (fail == null) {
            Survey survey = Survey.run(simulator, fault -> scenarioOf(fault, replaced, simulator));
            survey.omission().ifPresent(notes::add);
            return ModuleSimulation.of(simulator, survey.results(), null, notes);
        }
        ProvisionerFault fault = new FaultLookup(lookup, request).find(fail, notes);
        return ModuleSimulation.of(
                simulator, List.of(simulator.simulate(scenarioOf(fault, replaced, simulator))), fail, notes);
    }

    private Scenario scenarioOf(
            @Nullable ProvisionerFault fault, @Nullable Integer replaced, ModuleSimulator simulator) {
        Operation first = request.destroys()
                ? Operation.DESTROY
                : replaced != null || fault == null ? Operation.APPLY : simulator.operationOf(fault);
        return new Scenario(fault, first, replaced, Objects.requireNonNullElse(request.then(), first));
    }
}
