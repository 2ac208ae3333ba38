package dev.failpath.report.simulation;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.failpath.consequence.Consequence;
import dev.failpath.flow.FaultPoint;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.simulate.RunMarks;
import dev.failpath.simulate.VerdictSeverity;
import dev.failpath.simulate.terraform.InstanceFault;
import dev.failpath.simulate.terraform.InstanceOutcome;
import dev.failpath.simulate.terraform.ModuleSimulation;
import dev.failpath.simulate.terraform.ScenarioResult;
import dev.failpath.simulate.terraform.TerraformRun;
import dev.failpath.simulate.terraform.Verdict;
import dev.failpath.terraform.config.StepPhase;
import dev.failpath.terraform.deploy.ActionStep;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Words the result of one fault in a root module. */
record ModuleScenarioView(ScenarioResult result, ModuleView view) implements ScenarioView {
    /**
     * In a survey, the instances of one resource share a row if the same step has the same verdict in them. All the
     * steps that only get the resource replaced share one too.
     */
    private record StepRow(Verdict verdict, int vertex, boolean isWholeStep, StepPhase phase, int stepIndex)
            implements RowKey {}

    /** In a survey, the harmless steps of one resource share a row if the same happens to them. */
    private record MildRow(
            Verdict verdict, int vertex, boolean isWholeStep, StepPhase phase, List<String> summary, int blocks)
            implements RowKey {}

    @Override
    public String fault() {
        InstanceFault fault = result.scenario().fault();
        String requestedFault = view.simulation().requestedFault();
        if (requestedFault != null || fault == null) {
            return Objects.toString(requestedFault, "");
        }
        Invocation command = fault.command();
        return command != null
                ? view.locationOf(command.span()) + (fault.point() instanceof FaultPoint.HttpError ? ":http" : "")
                : step() + (fault.point() instanceof FaultPoint.End ? ":end" : "");
    }

    @Override
    public String step() {
        InstanceFault fault = result.scenario().fault();
        return fault == null ? fault() : view.stepName(fault.instance(), fault.step());
    }

    @Override
    public String command() {
        InstanceFault fault = result.scenario().fault();
        Invocation command = fault == null ? null : fault.command();
        return command == null ? "" : command.label();
    }

    @Override
    public int faultIndex() {
        InstanceFault fault = result.scenario().fault();
        return fault == null ? -1 : fault.instance();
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
    public int builtOn() {
        return result.builtOn();
    }

    @Override
    public String headline() {
        InstanceFault fault = result.scenario().fault();
        if (fault == null) {
            return "Nothing fails: no script runs a program at " + fault() + ".";
        }
        String step = (fault.step() instanceof ActionStep action
                        ? action.address() + ", " + action.phase().label() + " action "
                        : "step ")
                + fault.step().index() + " of " + view.addressOf(fault.instance());
        String howOften = howOften(fault.times(), fault.lasts());
        Invocation command = fault.command();
        String happens = fault.point() instanceof FaultPoint.End
                ? " is killed just as it has done its work"
                : (fault.point() instanceof FaultPoint.HttpError ? " gets an HTTP error " : " fails ") + howOften;
        if (result.scenario().isPast()) {
            return (command == null
                            ? "Suppose that " + step + " ("
                                    + view.locationOf(fault.step().header()) + ") "
                                    + (fault.point() instanceof FaultPoint.End ? "failed at its end" : "failed")
                                    + " and left this state"
                            : "Suppose that " + step + " got as far as " + view.commandOf(command)
                                    + ", which failed and left this state")
                    + (fault.lasts() ? ", and that the fault lasts." : ".");
        }
        return command == null
                ? "Suppose " + step + " (" + view.locationOf(fault.step().header()) + ")" + happens + "."
                : "Suppose " + view.commandOf(command) + happens + ", in " + step + ".";
    }

    static String howOften(int times, boolean lasts) {
        return lasts
                ? "always"
                : times == StepFault.ALWAYS ? "on every attempt" : times == 1 ? "once" : times + " times";
    }

    @Override
    public String meaning() {
        TerraformRun.ExecutedStep faultyStep = result.faultyStep();
        InstanceFault fault = result.scenario().fault();
        if (faultyStep == null || fault == null) {
            return "the run never gets to the fault";
        }
        String next = result.scenario().then().label();
        return switch (Objects.requireNonNull(result.verdict().consequence())) {
            case SILENT ->
                fault.step().phase().isAfterChange()
                                && faultyStep.outcome().kind().fails()
                        ? "the apply fails, but the next " + next + " reports success, and the work is not done"
                                + (builtOn() == 0 ? "" : "; " + builtOnIt())
                        : firstRunFails()
                                ? "the next " + next
                                        + " reports success, but keeps the old files of the failed run in use"
                                : "the run reports success, and the work is not done"
                                        + (builtOn() == 0 ? "" : "; " + builtOnIt());
            case STUCK -> "every later " + next + " fails too" + (fault.lasts() ? ", while the fault lasts" : "");
            case HANGS -> "the run never ends, and holds the state's lock";
            case DESTROYS -> "the next " + next + " overwrites what it should have kept";
            case LEAKS ->
                result.nextRunProblems().repeats().isEmpty()
                        ? "a cleanup is skipped, and what it should remove stays"
                        : "the next " + next + " does some of the work a second time";
            case REPLACES -> replacement();
            case REJECTED, RECOVERS ->
                firstRunFails()
                        ? "the next " + next + " succeeds"
                        : "the run succeeds, and nothing that matters is lost";
        };
    }

    @Override
    public List<String> summary() {
        TerraformRun.ExecutedStep faultyStep = result.faultyStep();
        if (faultyStep == null) {
            return List.of(meaning());
        }
        Optional<String> then = result.verdict().is(Consequence.REPLACES)
                ? Optional.of(replacement())
                : builtOn() > 0 ? Optional.of(builtOnIt()) : view.firstEventOf(result.nextRunProblems(), faultyStep);
        return Stream.concat(Stream.of(view.describe(faultyStep)), then.map(event -> "then " + event).stream())
                .toList();
    }

    @Override
    public RowKey rowKey() {
        InstanceFault fault = Objects.requireNonNull(result.scenario().fault());
        int vertex = view.simulation().topology().instance(fault.instance()).vertex();
        boolean isWholeStep = fault.command() == null;
        return severity() == VerdictSeverity.MILD
                ? new MildRow(
                        result.verdict(), vertex, isWholeStep, fault.step().phase(), summary(), blocks())
                : new StepRow(
                        result.verdict(),
                        vertex,
                        isWholeStep,
                        fault.step().phase(),
                        result.verdict().is(Consequence.REPLACES)
                                ? 0
                                : fault.step().index());
    }

    @Override
    public List<RunView> runs() {
        Integer replaced = result.scenario().replaced();
        List<TerraformRun> runs = terraformRuns();
        String first = view.titleOf(runs.get(0), replaced)
                + (result.scenario().isPast() ? " (the run that left the state)" : "");
        ModuleSimulation simulation = view.simulation();
        return List.of(
                runView(runs.get(0), first, () -> simulation.marksOfFailingRun(result, runs.get(0))),
                runView(runs.get(1), view.titleOf(runs.get(1), null), () -> simulation.marksOf(runs.get(1))));
    }

    /** The faulty step does not tell this, since a later step may fail for what that one has hidden. */
    private boolean firstRunFails() {
        return terraformRuns().get(0).fails();
    }

    private String builtOnIt() {
        return builtOn() + (builtOn() == 1 ? " resource is" : " resources are") + " built on it";
    }

    private String replacement() {
        return "the next apply destroys " + view.addressOf(faultIndex()) + ", and makes a new one";
    }

    List<TerraformRun> terraformRuns() {
        return view.simulation().runsOf(result);
    }

    private RunView runView(TerraformRun run, String title, Supplier<RunMarks> marks) {
        return new RunView(
                title,
                run.fails(),
                ModuleView.outcomesOf(run),
                marks,
                view.eventsOf(run.problems()),
                failingCodeOf(run).orElse(null),
                json -> details(run, json));
    }

    /** Other steps may fail without any fault, so the step with the fault is preferred. */
    private Optional<FailingCode> failingCodeOf(TerraformRun run) {
        List<TerraformRun.ExecutedStep> failed = run.stepsWithFailures();
        InstanceFault fault = result.scenario().fault();
        return failed.stream()
                .filter(step -> fault != null
                        && step.instance() == fault.instance()
                        && step.declaration().equals(fault.step()))
                .findFirst()
                .or(() -> failed.stream().findFirst())
                .map(step -> step.outcome().command() != null
                        ? new FailingCode(step.outcome().command().span(), true)
                        : new FailingCode(step.declaration().header(), false));
    }

    private void details(TerraformRun run, JsonGenerator json) throws IOException {
        int size = view.simulation().topology().size();
        json.writeStringField("operation", run.operation().label());
        List<TerraformRun.ExecutedStep> steps = run.steps();
        for (boolean isAction : List.of(false, true)) {
            json.writeArrayFieldStart(isAction ? "actions" : "provisioners");
            for (TerraformRun.ExecutedStep step : steps) {
                if (step.declaration().phase().isEvent() == isAction) {
                    write(step, json);
                }
            }
            json.writeEndArray();
        }
        json.writeObjectFieldStart("state");
        for (int i = 0; i < size; i++) {
            if (run.state().isPresent(i)) {
                json.writeStringField(view.addressOf(i), run.state().isTainted(i) ? "tainted" : "present");
            }
        }
        json.writeEndObject();
        json.writeObjectFieldStart("deposed");
        for (int i = 0; i < size; i++) {
            if (run.state().deposed(i) > 0) {
                json.writeNumberField(view.addressOf(i), run.state().deposed(i));
            }
        }
        json.writeEndObject();
        SimulationJson.strings("skipped", addressesWith(InstanceOutcome.SKIPPED, run), json);
        SimulationJson.strings("notRecreated", addressesWith(InstanceOutcome.LOST, run), json);
    }

    private void write(TerraformRun.ExecutedStep step, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("address", view.addressOf(step.instance()));
        if (step.declaration() instanceof ActionStep action) {
            json.writeStringField("event", action.phase().label());
            json.writeStringField("action", action.address());
        }
        json.writeNumberField("index", step.declaration().index());
        json.writeStringField(
                "result", step.isIgnored() ? "ignored" : step.outcome().kind().fails() ? "failed" : "ok");
        json.writeEndObject();
    }

    private List<String> addressesWith(InstanceOutcome outcome, TerraformRun run) {
        return IntStream.range(0, view.simulation().topology().size())
                .filter(instance -> run.outcomeOf(instance) == outcome)
                .mapToObj(view::addressOf)
                .toList();
    }

    @Override
    public boolean isCleanup() {
        InstanceFault fault = result.scenario().fault();
        return fault != null && fault.step().atDestroy();
    }

    @Override
    public List<WayOut> waysOut() {
        return RecoveryCommands.of(result, view);
    }

    @Override
    public List<WayOut> generalWaysOut() {
        return RecoveryCommands.inGeneral(result, view);
    }
}
