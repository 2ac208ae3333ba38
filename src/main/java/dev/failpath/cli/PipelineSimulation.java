package dev.failpath.cli;

import dev.failpath.harness.FailureStrategies;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.Stack;
import dev.failpath.harness.StepKind;
import dev.failpath.project.Project;
import dev.failpath.project.ProjectPipelines;
import dev.failpath.project.options.UsageException;
import dev.failpath.report.simulation.PipelineView;
import dev.failpath.report.simulation.SimulationView;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.simulate.harness.PipelineScenario;
import dev.failpath.simulate.harness.PipelineSimulator;
import dev.failpath.simulate.harness.StepFault;
import dev.failpath.simulate.terraform.Operation;
import dev.failpath.simulate.terraform.Scenario;
import dev.failpath.simulate.terraform.Simulation;
import dev.failpath.source.Spelling;
import dev.failpath.terraform.config.ModuleConfig;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Simulates one pipeline, and the module behind a step of it if the fault is in there. */
record PipelineSimulation(Project project, PipelineSimulator simulator, ScenarioOptions request, String error) {

    /** Empty if the path holds no pipeline. Throws {@link UsageException} if it holds several, or a broken one. */
    static Optional<Pipeline> pipelineIn(Project project, String name, ScenarioOptions request) {
        ProjectPipelines found = ProjectPipelines.of(project);
        found.problems().stream().findFirst().ifPresent(problem -> {
            throw new UsageException("cannot simulate " + request.placeOf(problem.span()) + ": "
                    + project.secrets().scrub(problem.message() + ". " + problem.help(), problem.span()));
        });
        List<Pipeline> named =
                found.named().stream().filter(Pipeline::hasStages).toList();
        long places = named.stream()
                .map(pipeline -> pipeline.document().head().span())
                .distinct()
                .count();
        UsageException.unless(
                places <= 1, name + " holds " + places + " pipelines; put the one to simulate in a file of its own");
        return named.stream().findFirst();
    }

    static String errorNamed(String name) {
        UsageException.unless(
                FailureStrategies.ERRORS.contains(name),
                "no such error type: " + name + "; the nearest are "
                        + Spelling.closest(name, FailureStrategies.ERRORS));
        return name;
    }

    SimulationView run() {
        String fail = request.fail();
        List<PipelineScenario> trials = fail == null
                ? simulator.survey(error)
                : List.of(
                        ScenarioOptions.namesProvisioner(fail)
                                ? inModule(fail)
                                : simulator.judge(
                                        StepFault.of(stepNamed(fail), error, request.times()), request.lasts()));
        return new PipelineView(simulator, trials, fail, certainFaults(), request.workingFolder());
    }

    private List<String> certainFaults() {
        List<String> notes = new ArrayList<>();
        for (String rule : List.of("pipeline-invalid-step", "apply-without-plan")) {
            Rules.named(rule)
                    .visitPipeline(
                            simulator.pipeline(),
                            List.of(),
                            finding -> notes.add("This step is sure to fail, and is taken to be mended: "
                                    + request.placeOf(finding.span()) + ": "
                                    + project.secrets().scrub(finding.message(), finding.span()) + "."));
        }
        return notes;
    }

    private PipelineStep stepNamed(String address) {
        Map<PipelineStep, String> addresses = simulator.pipeline().addresses();
        List<PipelineStep> exact = simulator.pipeline().steps(step -> address.equals(addresses.get(step)));
        List<PipelineStep> found = !exact.isEmpty()
                ? exact
                : simulator
                        .pipeline()
                        .steps(step -> address.equals(Pipeline.addressOf(step, true))
                                || address.equals(Pipeline.addressOf(step, false)));
        List<String> forward = simulator.pipeline().steps(step -> step.section().isForward()).stream()
                .map(addresses::get)
                .toList();
        UsageException.unless(
                !found.isEmpty(),
                "no such step: " + address
                        + (forward.isEmpty() ? "" : "; the nearest are " + Spelling.closest(address, forward)));
        UsageException.unless(
                found.size() == 1,
                address + " may mean " + found.stream().map(addresses::get).collect(Collectors.joining(" or ")));
        UsageException.unless(
                found.get(0).section().isForward(),
                address + " is in rollbackSteps, which run only after another step has failed; name that one");
        return found.get(0);
    }

    /** The first Apply, or for a cleanup the first Destroy, whose module has the fault. One that targets it comes first. */
    private PipelineScenario inModule(String fail) {
        Pipeline pipeline = simulator.pipeline();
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
                    Simulation inside = new ModuleSimulation(project, project.asRoot(module.folder()), request).run();
                    Scenario scenario = inside.trials().get(0).scenario();
                    if (scenario.fault() != null
                            && step.is(StepKind.Role.DESTROY) == (scenario.first() == Operation.DESTROY)) {
                        return simulator.judge(step, error, inside);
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
