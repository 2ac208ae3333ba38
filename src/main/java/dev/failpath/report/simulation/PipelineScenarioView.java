package dev.failpath.report.simulation;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.failpath.harness.FailureStrategies;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.Stack;
import dev.failpath.harness.StepKind;
import dev.failpath.simulate.harness.PipelineRun;
import dev.failpath.simulate.harness.PipelineScenario;
import dev.failpath.simulate.harness.PipelineVerdict;
import dev.failpath.simulate.harness.RollbackResult;
import dev.failpath.simulate.harness.StepFault;
import dev.failpath.source.Span;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** One fault in a pipeline. */
record PipelineScenarioView(PipelineScenario trial, String fault, PipelineView account) implements ScenarioView {
    private static final List<Outcome> OUTCOMES = List.of(Outcome.values());

    /** What a run does with a step, mildest first. */
    enum Outcome {
        UNUSED("not run"),
        OK("ok"),
        REAPPLIES("applies again"),
        SKIPPED("skipped"),
        IGNORED("error ignored"),
        DESTROYS("destroys"),
        IMPOSSIBLE("cannot roll back"),
        FAILED("failed");

        private final String label;

        Outcome(String label) {
            this.label = label;
        }

        SimulationView.Mark mark() {
            return new SimulationView.Mark(label, compareTo(REAPPLIES) >= 0);
        }
    }

    @Override
    public String step() {
        return account.addressOf(trial.step());
    }

    @Override
    public String command() {
        return "";
    }

    @Override
    public int place() {
        return account.pipeline().steps().indexOf(trial.step());
    }

    @Override
    public String verdict() {
        return trial.verdict().label();
    }

    @Override
    public Gravity gravity() {
        return switch (trial.verdict()) {
            case SILENT, DESTROYS -> Gravity.SEVERE;
            case STRANDED, PARTIAL -> Gravity.HARMFUL;
            case RESTORES, RECOVERS, UNREACHED -> Gravity.MILD;
        };
    }

    @Override
    public int blocks() {
        return trial.blocks();
    }

    @Override
    public String headline() {
        StepFault first = trial.runs().get(0).fault();
        String how = first == null
                ? ""
                : " "
                        + DeploymentScenarioView.often(
                                first.times(), trial.runs().get(1).fault() != null)
                        + (first.error().equals(FailureStrategies.ORDINARY_ERROR)
                                ? ""
                                : ", with the error type " + first.error());
        return inside().map(story -> story.headline() + " " + step() + " runs that module.")
                .orElse(
                        first == null
                                ? "Nothing fails: no run gets to " + fault + "."
                                : "Suppose " + step() + " fails" + how + ".");
    }

    @Override
    public String meaning() {
        return switch (trial.verdict()) {
            case SILENT -> "the pipeline reports success, and the work is not done";
            case DESTROYS -> "a rollback destroys the stack";
            case STRANDED -> "the pipeline fails, and what was applied stays";
            case PARTIAL -> "the rollback covers only part of what was deployed";
            case RESTORES -> "the rollback brings back the last successful configuration";
            case RECOVERS ->
                trial.runs().get(0).fails()
                        ? "the pipeline fails, and no Apply is left to undo"
                        : "the pipeline succeeds";
            case UNREACHED -> "the run never gets to the fault";
        };
    }

    @Override
    public List<String> summary() {
        PipelineRun run = trial.runs().get(0);
        PipelineEvents events = new PipelineEvents(run, account);
        return Stream.of(
                        Stream.ofNullable(run.fault()).map(events::failure),
                        run.undoings().stream()
                                .map(undoing ->
                                        "then " + account.addressOf(undoing.step()) + ": " + events.undoing(undoing)),
                        run.destroyedOnFailure().stream()
                                .map(step -> "then " + account.addressOf(step) + " destroys the stack"),
                        run.stranded().stream()
                                .map(apply -> "then " + account.addressOf(apply) + ": " + events.stranded(apply)))
                .flatMap(Function.identity())
                .toList();
    }

    @Override
    public Object row() {
        return gravity() == Gravity.MILD ? List.of(trial.step().stage(), verdict(), summary()) : trial.step();
    }

    @Override
    public List<Chapter> runs() {
        return List.of(chapter(0, "the pipeline"), chapter(1, "its next run"));
    }

    /** The module is applied again only if it has failed. */
    private Chapter chapter(int number, String title) {
        PipelineRun run = trial.runs().get(number);
        Optional<Chapter> terraform = inside().filter(
                        story -> run.reached().contains(trial.step()) && (number == 0 || run.fault() != null))
                .map(story -> story.runs().get(number));
        List<String> events = new ArrayList<>();
        terraform.ifPresent(module -> events.addAll(eventsInside(module, number)));
        if (trial.inside() != null && trial.verdict() == PipelineVerdict.SILENT && number == 0 && run.fault() == null) {
            events.add(step() + ": Terraform exits 0, so the step succeeds, and no rollback ever starts.");
        }
        events.addAll(new PipelineEvents(run, account).all());
        Span failing = terraform
                .map(Chapter::failing)
                .orElse(run.fault() == null ? null : trial.step().place());
        return new Chapter(
                title,
                run.fails(),
                step -> OUTCOMES.indexOf(outcomeOf(account.pipeline().steps().get(step), run)),
                List.of(),
                events,
                failing,
                json -> {
                    details(run, json);
                    if (terraform.isPresent()) {
                        json.writeFieldName("terraform");
                        SimulationJson.run(terraform.get(), json);
                    }
                });
    }

    private List<String> eventsInside(Chapter module, int number) {
        DeploymentScenarioView story = inside().orElseThrow();
        DeploymentView objects = story.account();
        // Without a backend, the next run does not know of the failed one's objects.
        List<String> events = new ArrayList<>(
                number == 0 || keepsFailedState()
                        ? module.events()
                        : module.events()
                                .subList(0, story.simulated().get(1).mishaps().size()));
        SimulationText.byMark(module, objects).forEach((mark, names) -> {
            if (mark.isTrouble()) {
                events.add("Terraform leaves " + mark.label() + ": " + names + ".");
            }
        });
        return events;
    }

    private static Outcome outcomeOf(PipelineStep step, PipelineRun run) {
        Optional<Outcome> undone = run.undoings().stream()
                .filter(undoing -> undoing.step().equals(step))
                .findFirst()
                .map(undoing -> switch (undoing.effect()) {
                    case REAPPLY -> Outcome.REAPPLIES;
                    case DESTROY -> Outcome.DESTROYS;
                    case SKIP -> Outcome.SKIPPED;
                    case IMPOSSIBLE -> Outcome.IMPOSSIBLE;
                });
        return undone.orElse(
                switch (Objects.requireNonNull(run.results().get(step))) {
                    case OK -> Outcome.OK;
                    case IGNORED -> Outcome.IGNORED;
                    case FAILED -> Outcome.FAILED;
                    case SKIPPED ->
                        run.fails() && (step.section().isForward() || step.is(StepKind.Role.ROLLBACK))
                                ? Outcome.SKIPPED
                                : Outcome.UNUSED;
                });
    }

    private void details(PipelineRun run, JsonGenerator json) throws IOException {
        json.writeStringField("operation", "pipeline");
        json.writeArrayFieldStart("steps");
        for (Map.Entry<PipelineStep, PipelineRun.Result> step : run.results().entrySet()) {
            json.writeStartObject();
            json.writeStringField("address", account.addressOf(step.getKey()));
            json.writeStringField("result", step.getValue().label());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("rollbacks");
        for (RollbackResult undoing : run.undoings()) {
            json.writeStartObject();
            json.writeStringField("address", account.addressOf(undoing.step()));
            json.writeStringField("action", undoing.effect().label());
            SimulationJson.strings("restores", undoing.restores(), json);
            SimulationJson.strings("outside", undoing.outside(), json);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    @Override
    public List<WayOut> waysOut() {
        boolean objectStays = trial.verdict() == PipelineVerdict.SILENT
                || (trial.verdict() == PipelineVerdict.STRANDED && keepsFailedState());
        return inside().filter(story -> objectStays).map(ScenarioView::waysOut).orElse(List.of());
    }

    @Override
    public List<WayOut> generalWaysOut() {
        return List.of();
    }

    private boolean keepsFailedState() {
        return account.pipeline()
                .stackOf(trial.step())
                .filter(stack -> stack.keeper() != Stack.Keeper.ELSEWHERE)
                .isEmpty();
    }

    private Optional<DeploymentScenarioView> inside() {
        return Optional.ofNullable(trial.inside())
                .map(module -> new DeploymentView(module, account.workingFolder())
                        .stories()
                        .get(0));
    }
}
