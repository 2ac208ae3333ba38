package dev.failpath.report.simulation;

import dev.failpath.harness.PipelineDocument;
import dev.failpath.harness.PipelineStep;
import dev.failpath.simulate.GraphNode;
import dev.failpath.simulate.RunMarks;
import dev.failpath.simulate.ScenarioRequest;
import dev.failpath.simulate.harness.PipelineRun;
import dev.failpath.simulate.harness.PipelineScenarioResult;
import dev.failpath.simulate.harness.PipelineSimulation;
import dev.failpath.simulate.harness.PipelineStepOutcome;
import dev.failpath.simulate.terraform.ModuleSimulation;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/** Presents the simulation of a pipeline to the report formats. */
public final class PipelineView implements SimulationView {
    private final PipelineSimulation simulation;
    private final ScenarioRequest request;
    private final Map<PipelineStep, String> addresses;

    public PipelineView(PipelineSimulation simulation, ScenarioRequest request) {
        this.simulation = simulation;
        this.request = request;
        this.addresses = simulation.pipeline().addresses();
    }

    @Override
    public List<? extends ScenarioView> scenarios() {
        String requested = simulation.requestedFault();
        return simulation.results().stream()
                .map(result -> new PipelineScenarioView(
                        result,
                        requested != null
                                ? requested
                                : scriptOf(result)
                                        .flatMap(PipelineScriptEvents::fault)
                                        .orElse(addressOf(result.step())),
                        this))
                .toList();
    }

    Optional<PipelineScriptEvents> scriptOf(PipelineScenarioResult result) {
        return Optional.ofNullable(result.script()).map(script -> new PipelineScriptEvents(script, this));
    }

    String locationOf(Span span) {
        return request.locationOf(span);
    }

    /** Whether the user has asked for a fault that is still there in the next run. */
    boolean faultLasts() {
        return !isSurvey() && request.lasts();
    }

    @Override
    public boolean isSurvey() {
        return simulation.requestedFault() == null;
    }

    @Override
    public String stackName() {
        PipelineDocument document = simulation.pipeline().document();
        String file = String.valueOf(document.file().getFileName());
        return document.identifier().isEmpty() ? file : document.identifier() + " (" + file + ")";
    }

    @Override
    public NodeLabel labelOf(GraphNode node) {
        PipelineStep step = steps().get(node.instances().get(0));
        String stage = step.stage().identifier().isEmpty() ? "?" : step.stage().identifier();
        return new NodeLabel(
                List.of(step.section().isForward() ? stage : stage + " (rollback)"),
                step.type(),
                node.path().substring(stage.length() + 1));
    }

    @Override
    public List<String> names() {
        return List.copyOf(addresses.values());
    }

    @Override
    public List<GraphNode> nodes() {
        return simulation.nodes();
    }

    @Override
    public List<Outcome> outcomes() {
        return PipelineStepOutcome.MILDEST_FIRST.stream()
                .map(outcome -> new Outcome(outcome.label(), outcome.isProblem()))
                .toList();
    }

    @Override
    public List<String> notes() {
        return simulation.notes();
    }

    @Override
    public String noun() {
        return "step";
    }

    PipelineSimulation simulation() {
        return simulation;
    }

    List<PipelineStep> steps() {
        return simulation.pipeline().steps();
    }

    ModuleView viewOf(ModuleSimulation module) {
        return new ModuleView(module, request, EngineOptions.OF_PIPELINE);
    }

    IntUnaryOperator outcomesOf(PipelineRun run) {
        return step -> PipelineStepOutcome.MILDEST_FIRST.indexOf(run.outcomeOf(steps().get(step)));
    }

    @Override
    public PlannedRun plannedRun() {
        PipelineRun run = simulation.plannedRun();
        return new PlannedRun(
                "the pipeline",
                run.fails(),
                outcomesOf(run),
                RunMarks.NONE,
                Map.of(),
                run.reached().stream()
                        .map(step -> new PlannedStep(addressOf(step), false))
                        .toList(),
                new PipelineEvents(run, this).all());
    }

    String addressOf(PipelineStep step) {
        return Objects.requireNonNull(addresses.get(step));
    }
}
