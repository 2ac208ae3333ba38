package dev.failpath.simulate.terraform;

import dev.failpath.simulate.Operation;
import dev.failpath.simulate.RunMarks;
import dev.failpath.source.Lazy;
import dev.failpath.source.Phrases;
import dev.failpath.terraform.deploy.Instance;
import dev.failpath.terraform.prior.StartingPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The results of simulating one root module: one scenario, or a survey of all faults. */
public final class ModuleSimulation {
    static final int MOST_NAMED = 5;

    private final ModuleSimulator simulator;
    private final List<ScenarioResult> results;
    private final @Nullable String requestedFault;
    private final List<String> notes;

    /** The run that the user has asked about, without a fault. */
    private final Scenario planned;

    private final Supplier<Optional<StateSummary>> stateSummary = new Lazy<>(this::summarizeState);

    private ModuleSimulation(
            ModuleSimulator simulator,
            Scenario planned,
            List<ScenarioResult> results,
            @Nullable String requestedFault,
            List<String> notes) {
        this.simulator = simulator;
        this.results = results;
        this.requestedFault = requestedFault;
        this.notes = notes;
        this.planned = planned;
    }

    /**
     * Collects the results, and adds a note on the failed steps with unread scripts, since no fault was tried inside
     * those scripts.
     */
    static ModuleSimulation of(
            ModuleSimulator simulator,
            Scenario planned,
            List<ScenarioResult> results,
            @Nullable String requestedFault,
            List<String> notes) {
        List<String> unread = results.stream()
                .map(ScenarioResult::faultyStep)
                .filter(Objects::nonNull)
                .filter(step -> !simulator
                        .runners()
                        .traceOf(step.instance(), step.declaration())
                        .unread()
                        .isEmpty())
                .map(step -> simulator.topology().instance(step.instance()).nameOf(step.declaration()))
                .distinct()
                .toList();
        List<String> all = new ArrayList<>(notes);
        if (!simulator.hasStartingPoint()
                && results.stream()
                        .map(result -> result.scenario().fault())
                        .anyMatch(fault -> fault != null && fault.step().phase().isOfUpdate())) {
            all.add("For an action of an update, its object is taken to be deployed, and to have a changed argument.");
        }
        if (!unread.isEmpty()) {
            all.add(
                    "What could not be read of a script is taken to be safe to run again, and `failpath check` says why: "
                            + Phrases.abbreviated(unread, MOST_NAMED) + ".");
        }
        return new ModuleSimulation(simulator, planned, results, requestedFault, all);
    }

    public Topology topology() {
        return simulator.topology();
    }

    /** Returns the one result that was asked for, or the results of a survey with the worst first. */
    public List<ScenarioResult> results() {
        return results;
    }

    /** Returns the fault as the user wrote it, or null for a survey. */
    public @Nullable String requestedFault() {
        return requestedFault;
    }

    /** Returns the assumptions and omissions of the simulation, as sentences. */
    public List<String> notes() {
        return notes;
    }

    /** Returns the failing run and the next run. Each call works them out anew, since a survey has too many to keep. */
    public List<TerraformRun> runsOf(ScenarioResult result) {
        return simulator.runs(result.scenario());
    }

    /**
     * Returns the run that the simulation starts with, as it goes if no fault strikes. With a plan, it is that plan.
     */
    public TerraformRun plannedRun() {
        return simulator.withoutFault(planned);
    }

    /** Returns the damage of any run that shows in the run itself. */
    public RunMarks marksOf(TerraformRun run) {
        return ownMarksOf(run).build(List.of());
    }

    /** Returns the damage of a scenario's failing run, with what that run builds on a silent failure. */
    public RunMarks marksOfFailingRun(ScenarioResult result, TerraformRun run) {
        RunMarks.Builder marks = ownMarksOf(run);
        InstanceFault fault = result.scenario().fault();
        if (fault != null && result.builtOn() > 0) {
            simulator.builtOn(fault.instance(), run).forEach(instance -> marks.add(RunMarks.Mark.BUILT_ON, instance));
        }
        return marks.build(List.of());
    }

    private RunMarks.Builder ownMarksOf(TerraformRun run) {
        RunMarks.Builder marks = new RunMarks.Builder();
        RunProblems problems = run.problems();
        problems.stepsWithFailures()
                .forEach(step ->
                        RunMarks.Mark.of(step.outcome().kind()).ifPresent(mark -> marks.add(mark, step.instance())));
        problems.uncleaned().forEach(instance -> marks.add(RunMarks.Mark.UNCLEANED, instance));
        Instance refusing = problems.refusedBy();
        if (refusing != null) {
            marks.add(RunMarks.Mark.FAILED, Objects.requireNonNull(topology().numberOf(refusing.address())));
        }
        return marks;
    }

    /** Returns what the state of {@code --state} holds. There is no summary beside a plan, which says all that itself. */
    public Optional<StateSummary> stateSummary() {
        return stateSummary.get();
    }

    private Optional<StateSummary> summarizeState() {
        StartingPoint start = topology().deployment().start();
        return start.state() != null && start.plan() == null
                ? Optional.of(StateSummary.of(simulator, plannedRun()))
                : Optional.empty();
    }

    /** Returns the ways out for the object that failed. A replacement is simulated, since it may fail as well. */
    public List<Recovery> recoveriesOf(ScenarioResult result) {
        return Recovery.actionsFor(result, topology()).stream()
                .map(action -> new Recovery(
                        action, action == Recovery.Action.REPLACE ? problemsOfReplacing(result) : RunProblems.NONE))
                .toList();
    }

    /** Returns a destroy or an {@code apply -replace} as it goes if no fault strikes. */
    public TerraformRun faultlessRun(Operation operation, @Nullable Integer replaced) {
        return simulator
                .runs(new Scenario(null, operation, replaced, operation))
                .get(0);
    }

    /** Returns the ways out for any object that fails in the same way. Nothing is simulated. */
    public List<Recovery> generalRecoveriesOf(ScenarioResult result) {
        return Recovery.actionsFor(result, topology()).stream()
                .map(action -> new Recovery(action, RunProblems.NONE))
                .toList();
    }

    private RunProblems problemsOfReplacing(ScenarioResult result) {
        TerraformRun run =
                simulator.replacing(Objects.requireNonNull(result.faultyStep()).instance(), result.scenario());
        return run.fails() ? run.problems() : RunProblems.NONE;
    }
}
