package dev.failpath.report.simulation;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.failpath.consequence.Consequence;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.harness.FailureStrategies;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.Stage;
import dev.failpath.simulate.RunMarks;
import dev.failpath.simulate.VerdictSeverity;
import dev.failpath.simulate.harness.PipelineFault;
import dev.failpath.simulate.harness.PipelineMarks;
import dev.failpath.simulate.harness.PipelineRun;
import dev.failpath.simulate.harness.PipelineScenarioResult;
import dev.failpath.simulate.harness.PipelineVerdict;
import dev.failpath.simulate.harness.RollbackResult;
import dev.failpath.simulate.harness.ScriptAttempts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Words the result of one fault in a pipeline. */
record PipelineScenarioView(PipelineScenarioResult result, String fault, PipelineView view) implements ScenarioView {
    /** In a survey, the harmless steps of a stage share a row if the same happens to them. */
    private record MildRow(Stage stage, PipelineVerdict verdict, List<String> summary) implements RowKey {}

    private record StepRow(PipelineStep step, String fault, PipelineVerdict verdict) implements RowKey {}

    @Override
    public String step() {
        return view.addressOf(result.step());
    }

    @Override
    public String command() {
        return failingCommand().map(Invocation::label).orElse("");
    }

    private Optional<Invocation> failingCommand() {
        return Optional.ofNullable(result.script()).flatMap(ScriptAttempts::command);
    }

    @Override
    public int faultIndex() {
        return view.steps().indexOf(result.step());
    }

    @Override
    public String verdict() {
        return result.verdict().label();
    }

    @Override
    public VerdictSeverity severity() {
        return result.verdict().severity();
    }

    @Override
    public int blocks() {
        return result.blocks();
    }

    @Override
    public String headline() {
        PipelineFault first = result.runs().get(0).fault();
        String how = first == null
                ? ""
                : " "
                        + ModuleScenarioView.howOften(
                                first.times(), result.runs().get(1).fault() != null)
                        + (first.error().equals(FailureStrategies.ORDINARY_ERROR)
                                ? ""
                                : ", with the error type " + first.error());
        return moduleScenario()
                .map(scenario -> scenario.headline() + " " + step() + " runs that module.")
                .or(() -> view.scriptOf(result).map(script -> script.headline(step(), view.faultLasts())))
                .orElse(
                        first == null
                                ? "Nothing fails: no run gets to " + fault + "."
                                : "Suppose " + step() + " fails" + how + ".");
    }

    @Override
    public String meaning() {
        return switch (result.verdict()) {
            case SILENT -> "the pipeline reports success, and the work is not done";
            case DESTROYS ->
                result.script() != null && result.script().harm() == Consequence.DESTROYS
                        ? "the retry overwrites what it should have kept"
                        : "a rollback destroys the stack";
            case STUCK -> "every retry fails on what the first attempt has left";
            case LEAKS -> "the retry does some of the work a second time";
            case STRANDED -> "the pipeline fails, and what was applied stays";
            case PARTIAL -> "the rollback covers only part of what was deployed";
            case RESTORES -> "the rollback brings back the last successful configuration";
            case RECOVERS ->
                result.runs().get(0).fails()
                        ? "the pipeline fails, and no Apply is left to undo"
                        : "the pipeline succeeds";
            case UNREACHED -> "the run never gets to the fault";
        };
    }

    @Override
    public List<String> summary() {
        PipelineRun run = result.runs().get(0);
        PipelineEvents events = new PipelineEvents(run, view);
        List<String> script =
                view.scriptOf(result).map(PipelineScriptEvents::clauses).orElse(List.of());
        return Stream.of(
                        script.stream().limit(1),
                        script.stream().skip(1).map("then "::concat),
                        Stream.ofNullable(run.fault())
                                .map(fault -> (script.isEmpty() ? "" : "then ") + events.describeFailure(fault)),
                        run.rollbacks().stream()
                                .map(rollback -> "then " + view.addressOf(rollback.step()) + ": "
                                        + events.describeRollback(rollback)),
                        run.destroyedOnFailure().stream()
                                .map(step -> "then " + view.addressOf(step) + " destroys the stack"),
                        run.stranded().stream()
                                .map(apply -> "then " + view.addressOf(apply) + ": " + events.describeStranded(apply)))
                .flatMap(Function.identity())
                .toList();
    }

    @Override
    public RowKey rowKey() {
        return severity() == VerdictSeverity.MILD
                ? new MildRow(result.step().stage(), result.verdict(), summary())
                : new StepRow(result.step(), fault, result.verdict());
    }

    @Override
    public List<RunView> runs() {
        return List.of(runView(0, "the pipeline"), runView(1, "its next run"));
    }

    private RunView runView(int runIndex, String title) {
        PipelineRun run = result.runs().get(runIndex);
        Optional<RunView> terraform = moduleScenario()
                .filter(scenario -> result.runsModuleIn(runIndex))
                .map(scenario -> scenario.runs().get(runIndex));
        List<String> events = new ArrayList<>();
        terraform.ifPresent(module -> events.addAll(moduleEvents(module, runIndex)));
        if (runIndex == 0 && result.isHiddenFromHarness()) {
            events.add(step() + ": Terraform exits 0, so the step succeeds, and no rollback ever starts.");
        }
        ScriptAttempts script = runIndex == 0 || view.faultLasts() ? result.script() : null;
        if (script != null) {
            new PipelineScriptEvents(script, view)
                    .clauses()
                    .forEach(clause -> events.add(view.addressOf(script.step()) + ": " + clause + "."));
        }
        events.addAll(new PipelineEvents(run, view).all());
        FailingCode failing = terraform
                .map(RunView::failing)
                .or(() -> Optional.ofNullable(script)
                        .flatMap(ScriptAttempts::command)
                        .map(command -> new FailingCode(command.span(), true)))
                .orElse(
                        run.fault() == null
                                ? null
                                : new FailingCode(result.step().span(), false));
        Supplier<RunMarks> marks =
                () -> PipelineMarks.of(view.simulation().pipeline(), result, runIndex, view.faultLasts());
        return new RunView(title, run.fails(), view.outcomesOf(run), marks, events, failing, json -> {
            details(run, json);
            if (terraform.isPresent()) {
                json.writeFieldName("terraform");
                SimulationJson.run(terraform.get(), json);
            }
        });
    }

    private List<String> moduleEvents(RunView module, int runIndex) {
        ModuleScenarioView scenario = moduleScenario().orElseThrow();
        ModuleView moduleView = scenario.view();
        // Without a backend, the next run does not know the failed run's objects, so only the events of its steps hold.
        List<String> events = new ArrayList<>(
                runIndex == 0 || view.simulation().keepsFailedState(result.step())
                        ? module.events()
                        : moduleView.stepEventsOf(
                                scenario.terraformRuns().get(1).problems()));
        moduleView.namesByOutcome(module).forEach((outcome, names) -> {
            if (outcome.isProblem()) {
                events.add("Terraform leaves " + outcome.label() + ": " + names + ".");
            }
        });
        return events;
    }

    private void details(PipelineRun run, JsonGenerator json) throws IOException {
        json.writeStringField("operation", "pipeline");
        json.writeArrayFieldStart("steps");
        for (Map.Entry<PipelineStep, PipelineRun.Result> step : run.results().entrySet()) {
            json.writeStartObject();
            json.writeStringField("address", view.addressOf(step.getKey()));
            json.writeStringField("result", step.getValue().label());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("rollbacks");
        for (RollbackResult rollback : run.rollbacks()) {
            json.writeStartObject();
            json.writeStringField("address", view.addressOf(rollback.step()));
            json.writeStringField("action", rollback.effect().label());
            SimulationJson.strings("restores", rollback.restores(), json);
            SimulationJson.strings("outside", rollback.outside(), json);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    @Override
    public List<WayOut> waysOut() {

        return moduleScenario()
                .filter(scenario -> view.simulation().leavesFailedObject(result))
                .map(ScenarioView::waysOut)
                .orElse(List.of());
    }

    @Override
    public List<WayOut> generalWaysOut() {
        return List.of();
    }

    private Optional<ModuleScenarioView> moduleScenario() {
        return Optional.ofNullable(result.moduleSimulation())
                .map(module -> view.viewOf(module).scenarios().get(0));
    }

    @Override
    public boolean isCleanup() {
        return moduleScenario().filter(ScenarioView::isCleanup).isPresent();
    }
}
