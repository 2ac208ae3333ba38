package dev.failpath.harness.script;

import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.RerunProblem;
import dev.failpath.consequence.RerunSearch;
import dev.failpath.flow.MachineSnapshot;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.flow.ScriptedStep;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.flow.trace.Trace;
import dev.failpath.host.HostDefect;
import dev.failpath.shell.Bashism;
import dev.failpath.source.Lazy;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Interprets the script of one step: its first attempt, and a retry on what that has left. {@code check} and {@code simulate} both ask this class. */
public final class StepRuns {
    private final PhaseRunner runner;
    private final Trace trace;
    private final List<HostDefect> defects;
    private final Supplier<RerunSearch> search;

    /** A command that goes wrong in a retry, and the failure that brings the retry about. */
    public record RetryProblem(RerunProblem problem, StepFault fault) {}

    private StepRuns(StepLaunch launch, PhaseRunner runner, Predicate<Bashism> isAccepted) {
        Trace whole = runner.traces().get(0);
        Span outputs = launch.script().outputs().orElse(null);
        this.runner = runner;
        this.trace = ownPartOf(whole, outputs, isAccepted);
        this.defects = outputs == null
                ? List.of()
                : skippedOutputs(whole, outputs).stream().toList();
        this.search = new Lazy<>(() -> RerunSearch.run(runner));
    }

    static StepRuns of(StepLaunch launch, ScriptAnalyser analyser) {
        PhaseRunner plain = runnerOf(launch.action(false), analyser);
        List<Trace.BashismUse> bashisms = plain.traces().get(0).bashisms();
        if (bashisms.isEmpty() || !launch.script().isRunStep()) {
            return new StepRuns(launch, plain, bashism -> false);
        }
        ImageShell shell = ImageShell.of(launch.script());
        boolean runsAsBash = bashisms.stream().allMatch(use -> shell.accepts(use.bashism()));
        return new StepRuns(launch, runsAsBash ? runnerOf(launch.action(true), analyser) : plain, shell::accepts);
    }

    private static PhaseRunner runnerOf(MachineAction action, ScriptAnalyser analyser) {
        return new PhaseRunner(analyser, List.of(new ScriptedStep(List.of(action), ScriptedStep.Machine.LOCAL, false)));
    }

    /** Leaves out the line that Harness adds, the bashisms that the image's shell accepts, and the traced secrets, which Harness masks. */
    private static Trace ownPartOf(Trace trace, @Nullable Span outputs, Predicate<Bashism> isAccepted) {
        return new Trace(
                trace.commands().stream()
                        .filter(command -> !command.span().equals(outputs))
                        .toList(),
                trace.failures().stream()
                        .filter(failure -> !failure.command().span().equals(outputs))
                        .toList(),
                trace.httpErrors(),
                trace.unboundedLoops(),
                trace.bashisms().stream()
                        .filter(use -> !isAccepted.test(use.bashism()))
                        .toList(),
                trace.carriageReturns(),
                trace.hazards().stream()
                        .filter(hazard -> !(hazard instanceof Hazard.TracedSecret))
                        .toList(),
                trace.unread(),
                trace.scripts(),
                trace.environment(),
                trace.statusUses());
    }

    /** Finds a script that ends in {@code exit 0}, ahead of the lines that collect its output variables. */
    private static Optional<HostDefect> skippedOutputs(Trace trace, Span outputs) {
        if (trace.commands().stream().anyMatch(command -> command.span().equals(outputs))) {
            return Optional.empty();
        }
        return trace.scripts().stream()
                .limit(1)
                .flatMap(script -> script.syntax().statements().stream())
                .filter(statement -> !statement.equals(outputs))
                .max(Comparator.naturalOrder())
                .filter(last -> last.text().matches("exit( +0)?"))
                .map(exit -> new HostDefect(
                        exit,
                        "This `exit` keeps Harness from reading the step's output variables",
                        "Let the script run to its end.",
                        Consequence.SILENT,
                        List.of(
                                new Note(exit, "The script exits before the lines that Harness adds to it"),
                                new Note(outputs, "The step succeeds, and these have no value"))));
    }

    public Trace trace() {
        return trace;
    }

    List<HostDefect> defects() {
        return defects;
    }

    /** Runs the first attempt, with or without a fault. */
    public PhaseRunner.PhaseResult attempt(@Nullable StepFault fault) {
        return runner.run(MachineSnapshot.NONE, fault);
    }

    /** Runs the script again, on the same delegate or workspace. */
    public PhaseRunner.PhaseResult retryAfter(PhaseRunner.PhaseResult attempt) {
        return runner.run(attempt.snapshot(), null);
    }

    /** Returns what goes wrong when the script runs again after a success, as it does when its group is retried. */
    List<RerunProblem> rerunProblems() {
        return search.get().problems();
    }

    boolean isCutShort() {
        return search.get().isCutShort();
    }

    /** A retry follows only a failure. So {@code kubectl create} is no problem unless a later command can fail the step. */
    public List<RetryProblem> retryProblems() {
        return rerunProblems().stream()
                .flatMap(problem -> search.get().faultsBefore(problem).stream()
                        .filter(fault -> fault.point().command() != null)
                        .limit(1)
                        .map(fault -> new RetryProblem(problem, fault)))
                .toList();
    }
}
