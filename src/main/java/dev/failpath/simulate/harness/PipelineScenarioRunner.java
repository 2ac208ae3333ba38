package dev.failpath.simulate.harness;

import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.Stack;
import dev.failpath.harness.StepKind;
import dev.failpath.project.options.UsageException;
import dev.failpath.simulate.Operation;
import dev.failpath.simulate.ScenarioRequest;
import dev.failpath.simulate.terraform.ModuleScenarioRunner;
import dev.failpath.simulate.terraform.ModuleSimulation;
import dev.failpath.simulate.terraform.Scenario;
import dev.failpath.terraform.config.ModuleConfig;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Turns the user's request into scenarios on one pipeline, and simulates them.
 *
 * @param modules simulates the module that a step applies, for a fault in a provisioner
 * @param error Harness's type of the error with which a step fails
 */
public record PipelineScenarioRunner(ScenarioRequest request, ModuleScenarioRunner modules, String error) {
    /**
     * Simulates the requested fault or, if there is none, surveys all faults.
     *
     * @param earlier the pipelines that were deployed before, oldest first
     * @param precheckNotes notes on the steps that are sure to fail
     */
    public PipelineSimulation simulate(Pipeline pipeline, List<Pipeline> earlier, List<String> precheckNotes) {
        List<PipelineScenarioResult> results = resultsOf(PipelineSimulator.after(earlier, pipeline), pipeline);
        List<String> notes = new ArrayList<>(precheckNotes);
        notes.addAll(PipelineAssumptions.of(pipeline, earlier.isEmpty(), results));
        return new PipelineSimulation(pipeline, results, request.fail(), notes);
    }

    private List<PipelineScenarioResult> resultsOf(PipelineSimulator simulator, Pipeline pipeline) {
        String fail = request.fail();
        if (fail == null) {
            return simulator.survey(error);
        }
        if (request.namesProvisioner()) {
            return List.of(inModule(simulator, pipeline, fail));
        }
        PipelineFault fault = PipelineFault.of(PipelineLookup.stepNamed(pipeline, fail), error, request.times());
        return List.of(simulator.simulate(fault, request.lasts()));
    }

    /**
     * Simulates a fault in a provisioner, in the first Apply whose module has that provisioner, or the first Destroy for a
     * cleanup. Steps whose targets cover the provisioner are tried first.
     */
    private PipelineScenarioResult inModule(PipelineSimulator simulator, Pipeline pipeline, String fail) {

        String reason = "no Apply or Destroy has a folderPath that is a module in this project";
        List<PipelineStep> steps = pipeline
                .steps(step ->
                        step.section().isForward() && (step.is(StepKind.Role.APPLY) || step.is(StepKind.Role.DESTROY)))
                .stream()
                .sorted(Comparator.comparing(step -> pipeline.stackOf(step)
                        .filter(stack -> stack.targets().isEmpty()
                                || stack.targets().stream().anyMatch(fail::startsWith))
                        .isEmpty()))
                .toList();
        PipelineStep nearest = null;
        for (PipelineStep step : steps) {
            for (ModuleConfig module :
                    pipeline.stackOf(step).flatMap(Stack::module).stream().toList()) {
                try {
                    ModuleSimulation moduleSimulation =
                            modules.simulate(modules.project().asRoot(module.folder()));
                    Scenario scenario = moduleSimulation.results().get(0).scenario();
                    if (scenario.fault() != null
                            && step.is(StepKind.Role.DESTROY) == (scenario.first() == Operation.DESTROY)) {
                        return simulator.simulate(step, error, moduleSimulation);
                    }
                    nearest = step;
                } catch (UsageException notThere) {
                    reason = String.valueOf(notThere.getMessage());
                }
            }
        }
        if (nearest == null) {
            throw new UsageException(reason);
        }
        return simulator.withoutFault(nearest);
    }
}
