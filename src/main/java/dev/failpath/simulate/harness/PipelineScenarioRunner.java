package dev.failpath.simulate.harness;

import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.Stack;
import dev.failpath.harness.StepKind;
import dev.failpath.harness.script.PipelineScripts;
import dev.failpath.host.HostKind;
import dev.failpath.project.Project;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.project.options.UsageException;
import dev.failpath.simulate.Addresses;
import dev.failpath.simulate.FaultName;
import dev.failpath.simulate.Operation;
import dev.failpath.simulate.ScenarioRequest;
import dev.failpath.simulate.terraform.ModuleScenarioRunner;
import dev.failpath.simulate.terraform.ModuleSimulation;
import dev.failpath.simulate.terraform.Scenario;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns the user's request into scenarios on one pipeline, and simulates them.
 *
 * @param modules simulates the module that a step applies, for a fault in a provisioner
 * @param error Harness's type of the error with which a step fails
 * @param options the variables on the command line beat those of a step
 */
public record PipelineScenarioRunner(
        ScenarioRequest request, ModuleScenarioRunner modules, String error, ReadOptions options) {
    /** An Apply or a Destroy, with the module that it works on. */
    private record ModuleStep(PipelineStep step, Stack stack, ModuleConfig module) {
        TargetFilter targets() {
            return new TargetFilter(stack.targets(), step.is(StepKind.Role.DESTROY));
        }
    }

    /**
     * Simulates the requested fault or, if there is none, surveys all faults.
     *
     * @param earlier the pipelines that were deployed before, oldest first
     * @param precheckNotes notes on the steps that are sure to fail
     */
    public PipelineSimulation simulate(Pipeline pipeline, List<Pipeline> earlier, List<String> precheckNotes) {
        Project project = modules.project();
        ScriptFaults scripts = new ScriptFaults(
                project.configuration().checks(HostKind.HARNESS)
                        ? new PipelineScripts(
                                        List.of(pipeline),
                                        project.tree(),
                                        project.configuration().commands())
                                .hostsIn(pipeline)
                        : Map.of());
        PipelineSimulator simulator = PipelineSimulator.after(earlier, pipeline, scripts);
        List<String> notes = new ArrayList<>(precheckNotes);
        List<PipelineScenarioResult> results = resultsOf(simulator, pipeline, scripts, notes);
        notes.addAll(PipelineAssumptions.of(pipeline, scripts, earlier.isEmpty(), results));
        return new PipelineSimulation(pipeline, simulator.plannedRun(), results, request.fail(), notes);
    }

    private List<PipelineScenarioResult> resultsOf(
            PipelineSimulator simulator, Pipeline pipeline, ScriptFaults scripts, List<String> notes) {
        String fail = request.fail();
        if (fail == null) {
            return simulator.survey(error);
        }
        ScriptLine line = ScriptLine.of(request).orElse(null);
        if (line != null) {
            Optional<ScriptFaults.InCommand> inCommand = line.faultIn(pipeline, scripts, request.times(), notes);
            if (inCommand.isPresent()) {
                return List.of(simulator.simulate(inCommand.get(), error, request.lasts()));
            }
            line.refuseIfIn(pipeline, scripts);
        }
        if (liesInModule(FaultName.of(fail), pipeline)) {
            return List.of(inModule(simulator, pipeline, notes));
        }
        PipelineFault fault = PipelineFault.of(PipelineLookup.stepNamed(pipeline, fail), error, request.times());
        return List.of(simulator.simulate(fault, request.lasts()));
    }

    /** An address alone looks like {@code STAGE.STEP}, so it counts only if a module declares it and no step has it. */
    private static boolean liesInModule(FaultName fault, Pipeline pipeline) {
        String block = Addresses.join(
                Addresses.segmentsOf(fault.name()).stream().limit(2).toList());
        return fault.number() != null
                || (!pipeline.addresses().containsValue(fault.name())
                        && moduleSteps(pipeline).stream()
                                .anyMatch(each -> each.module().declarations().containsKey(block)));
    }

    private static List<ModuleStep> moduleSteps(Pipeline pipeline) {
        return pipeline
                .steps(step ->
                        step.section().isForward() && (step.is(StepKind.Role.APPLY) || step.is(StepKind.Role.DESTROY)))
                .stream()
                .flatMap(step -> pipeline
                        .stackOf(step)
                        .flatMap(stack -> stack.module().map(module -> new ModuleStep(step, stack, module)))
                        .stream())
                .toList();
    }

    /**
     * Simulates a fault in a provisioner, in the first Apply that runs that provisioner with its targets and variables, or
     * the first such Destroy for a cleanup.
     */
    private PipelineScenarioResult inModule(PipelineSimulator simulator, Pipeline pipeline, List<String> notes) {
        String reason = "no Apply or Destroy has a folderPath that is a module in this project";
        StepVariables variables = new StepVariables(modules.project(), options, request);
        PipelineStep nearest = null;
        List<String> untargeted = new ArrayList<>();
        for (ModuleStep each : moduleSteps(pipeline)) {
            List<String> own = new ArrayList<>();
            CallChain.Root root = variables.rootOf(each.stack(), each.module(), own);
            try {
                ModuleSimulation targeted = simulateTargeted(root, each.targets());
                if (targeted != null && isRunBy(each.step(), targeted)) {
                    notes.addAll(own);
                    each.targets().note().ifPresent(notes::add);
                    return simulator.simulate(each.step(), error, targeted);
                }
                if (each.targets().narrow() && isRunBy(each.step(), modules.simulate(root))) {
                    untargeted.add(pipeline.addresses().get(each.step()));
                }
                nearest = each.step();
            } catch (UsageException notThere) {
                reason = String.valueOf(notThere.getMessage());
            }
        }
        if (nearest == null) {
            throw new UsageException(reason);
        }
        if (!untargeted.isEmpty()) {
            notes.add("The fault is outside the targets of " + String.join(", ", untargeted) + ".");
        }
        return simulator.withoutFault(nearest);
    }

    /** Returns null if the fault is not found among the targets. The whole module then tells whether its name is wrong. */
    private @Nullable ModuleSimulation simulateTargeted(CallChain.Root root, TargetFilter targets) {
        try {
            return modules.simulate(root, targets::applyTo);
        } catch (UsageException notThere) {
            if (targets.narrow()) {
                return null;
            }
            throw notThere;
        }
    }

    private static boolean isRunBy(PipelineStep step, ModuleSimulation simulation) {
        Scenario scenario = simulation.results().get(0).scenario();
        return scenario.fault() != null && step.is(StepKind.Role.DESTROY) == (scenario.first() == Operation.DESTROY);
    }
}
