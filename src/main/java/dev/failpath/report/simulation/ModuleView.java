package dev.failpath.report.simulation;

import dev.failpath.flow.StepOutcome;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.report.FileNames;
import dev.failpath.simulate.Addresses;
import dev.failpath.simulate.FaultName;
import dev.failpath.simulate.GraphNode;
import dev.failpath.simulate.Operation;
import dev.failpath.simulate.ScenarioRequest;
import dev.failpath.simulate.terraform.InstanceOutcome;
import dev.failpath.simulate.terraform.ModuleSimulation;
import dev.failpath.simulate.terraform.RunProblems;
import dev.failpath.simulate.terraform.TerraformRun;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.ResourceStep;
import dev.failpath.terraform.deploy.ActionStep;
import dev.failpath.terraform.deploy.Instance;
import dev.failpath.terraform.prior.StartingPoint;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Presents the simulation of a root module to the report formats. */
public record ModuleView(ModuleSimulation simulation, ScenarioRequest request, EngineOptions options)
        implements SimulationView {
    /**
     * Something that went wrong in a run.
     *
     * @param step the name of the step that the text is about; null if the text names its own subject
     */
    private record Event(@Nullable String step, String text) {
        String withSubject() {
            return step == null ? text : step + ": " + text;
        }
    }

    @Override
    public List<ModuleScenarioView> scenarios() {
        return simulation.results().stream()
                .map(result -> new ModuleScenarioView(result, this))
                .toList();
    }

    @Override
    public Optional<StateSummaryView> priorState() {
        return simulation.stateSummary().map(summary -> new StateSummaryView(summary, this));
    }

    @Override
    public boolean isChange() {
        StartingPoint start = simulation.topology().deployment().start();
        return start.plan() != null || (start.revision() != null && start.state() == null);
    }

    /** Whether the one fault that was asked for has left the state that the user has given. */
    boolean isPast() {
        return !isSurvey() && simulation.results().get(0).scenario().isPast();
    }

    @Override
    public boolean isSurvey() {
        return simulation.requestedFault() == null;
    }

    @Override
    public String stackName() {
        Path folder = options.unit()
                .orElse(simulation.topology().deployment().modules().get(0).folder());
        Path working = request.workingFolder();
        // A path that leaves the working folder would tell a reader of the page nothing but the writer's own layout.
        return folder.startsWith(working) && !folder.equals(working)
                ? working.relativize(folder).toString().replace(File.separatorChar, '/')
                : Objects.toString(folder.getFileName(), folder.toString());
    }

    @Override
    public NodeLabel labelOf(GraphNode node) {
        List<String> words = List.of(node.path().split("\\.", -1));
        List<String> groups = new ArrayList<>();
        int start = 0;
        // A module that could not be read is a node, so the last two words never name a group.
        for (; start + 2 < words.size() && words.get(start).equals("module"); start += 2) {
            groups.add("module." + words.get(start + 1));
        }
        int last = words.size() - 1;
        return new NodeLabel(groups, String.join(".", words.subList(start, last)), words.get(last));
    }

    @Override
    public List<String> names() {
        return simulation.topology().deployment().instances().stream()
                .map(Instance::address)
                .toList();
    }

    @Override
    public List<GraphNode> nodes() {
        return simulation.topology().nodes();
    }

    @Override
    public List<Outcome> outcomes() {
        return InstanceOutcome.MILDEST_FIRST.stream()
                .map(outcome -> new Outcome(outcome.label(), outcome.isProblem()))
                .toList();
    }

    @Override
    public List<String> notes() {
        return simulation.notes();
    }

    @Override
    public String noun() {
        return "resource";
    }

    /** Returns a sentence for each thing that went wrong in a run, and for each object that the run left behind. */
    List<String> eventsOf(RunProblems run) {
        return events(run).stream().map(event -> event.withSubject() + ".").toList();
    }

    /** Returns a sentence for each step in which something failed, and none for the objects that the run left behind. */
    List<String> stepEventsOf(RunProblems run) {
        return run.stepsWithFailures().stream()
                .map(step -> eventOf(step).withSubject() + ".")
                .toList();
    }

    private List<Event> events(RunProblems run) {
        List<Event> events = new ArrayList<>();
        Instance refusing = run.refusedBy();
        if (refusing != null) {
            events.add(new Event(
                    null,
                    "The plan fails, because " + refusing.address() + " would be destroyed and has prevent_destroy"));
        }
        run.stepsWithFailures().forEach(step -> events.add(eventOf(step)));
        run.repeats()
                .forEach(repeat -> events.add(new Event(
                        stepName(repeat.instance(), repeat.step()),
                        "the steps start over, and "
                                + commandOf(repeat.conflict().command()) + " "
                                + repeat.conflict().explain())));
        for (int instance : run.uncleaned()) {
            boolean isDestroyed =
                    simulation.topology().instance(instance).lifecycle().skipDestroy() == null;
            events.add(new Event(
                    null,
                    addressOf(instance) + ": the old object " + (isDestroyed ? "goes" : "is forgotten,")
                            + " without its destroy steps"));
        }
        run.deposed()
                .forEach((instance, count) -> events.add(new Event(
                        null,
                        addressOf(instance) + ": " + (count == 1 ? "the old object stays" : count + " old objects stay")
                                + ", deposed")));
        return events;
    }

    private Event eventOf(TerraformRun.ExecutedStep step) {
        return new Event(stepName(step.instance(), step.declaration()), describe(step));
    }

    /**
     * Returns the first event of a run, without a full stop. The step's name is left out if it is {@code known}, which
     * the reader has just been told of.
     */
    Optional<String> firstEventOf(RunProblems run, TerraformRun.ExecutedStep known) {
        String name = stepName(known.instance(), known.declaration());
        return events(run).stream()
                .findFirst()
                .map(event -> event.equals(eventOf(known)) && known.outcome().kind() == StepOutcome.Kind.UNEVALUATED
                        ? "the next run fails in the same way"
                        : name.equals(event.step()) ? event.text() : event.withSubject());
    }

    String describe(TerraformRun.ExecutedStep step) {
        StepOutcome outcome = step.outcome();
        String subject = outcome.command() != null
                ? commandOf(outcome.command())
                : step.declaration() instanceof ActionStep action ? action.address() : "the step";
        String event =
                switch (outcome.kind()) {
                    case SUCCEEDED -> "the step succeeds";
                    case ABSORBED -> subject + " fails, and a retry gets past it";
                    case HANDLED -> subject + " fails, and the script goes another way";
                    case MASKED -> subject + " fails, but the script exits 0";
                    case MISLED -> subject + " gets an HTTP error, and the script exits 0";
                    case LACKING -> "the step fails, for want of what that command should have made";
                    case KILLED -> isPast() ? "the step fails at its end" : "the run is killed at the step's end";
                    case UNEVALUATED ->
                        "the step cannot be evaluated, because the stored object has nothing at `"
                                + staleReferenceOf(step) + "`";
                    case FAILED ->
                        subject
                                + (outcome.command() == null && !step.isIgnored() && !isPast()
                                        ? " fails at its start"
                                        : " fails");
                    case EXHAUSTED -> subject + " fails on every attempt, and the script gives up";
                    case HANGS -> subject + " fails, and the script waits or retries until someone kills the run";
                    case CONFLICT ->
                        "the steps start over, and " + subject + " "
                                + Objects.requireNonNull(outcome.conflict()).explain();
                };
        if (step.declaration() instanceof ActionStep action
                && outcome.kind().fails()
                && !action.terms().isTriedAgain()) {
            return event + "; nothing is tainted, and the next apply does not run it again";
        }
        return step.isIgnored() ? event + ", and on_failure = continue drops the error" : event;
    }

    String stepName(int instance, ResourceStep step) {
        return simulation.topology().instance(instance).nameOf(step);
    }

    String addressOf(int instance) {
        return simulation.topology().instance(instance).address();
    }

    String locationOf(Span span) {
        return FileNames.relative(request.workingFolder(), span) + ":" + span.line();
    }

    String commandOf(Invocation command) {
        return "`" + command.label() + "` (" + locationOf(command.span()) + ")";
    }

    EngineCommands commands() {
        return new EngineCommands(simulation.topology().deployment(), request.workingFolder(), options);
    }

    /** Returns an instance's address, with the keys that the user gave in place of those that the files do not give. */
    String knownAddressOf(int instance) {
        String address = addressOf(instance);
        for (String named : Stream.of(request.fail(), request.replace())
                .filter(Objects::nonNull)
                .toList()) {
            address = Addresses.withKeysOf(FaultName.of(named).name(), address);
        }
        return address;
    }

    /** Returns the command of a run, as a title. */
    String titleOf(TerraformRun run, @Nullable Integer replaced) {
        return commands().engine() + " " + run.operation().label()
                + (replaced == null ? "" : " -replace=" + EngineCommands.word(knownAddressOf(replaced)));
    }

    static IntUnaryOperator outcomesOf(TerraformRun run) {
        return instance -> InstanceOutcome.MILDEST_FIRST.indexOf(run.outcomeOf(instance));
    }

    @Override
    public PlannedRun plannedRun() {
        Integer replaced = simulation.results().isEmpty()
                ? null
                : simulation.results().get(0).scenario().replaced();
        TerraformRun run = request.destroys() || replaced != null
                ? simulation.faultlessRun(request.destroys() ? Operation.DESTROY : Operation.APPLY, replaced)
                : simulation.plannedRun();
        return new PlannedRun(
                titleOf(run, replaced),
                run.fails(),
                outcomesOf(run),
                simulation.marksOf(run),
                byOutcome(outcomesOf(run)),
                run.steps().stream()
                        .map(step -> new PlannedStep(
                                stepName(step.instance(), step.declaration()),
                                step.declaration().atDestroy()))
                        .toList(),
                eventsOf(run.problems()));
    }

    String staleReferenceOf(TerraformRun.ExecutedStep step) {
        return simulation()
                .topology()
                .instance(step.instance())
                .scripts()
                .staleReference()
                .orElseThrow()
                .name();
    }
}
