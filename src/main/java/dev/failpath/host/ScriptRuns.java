package dev.failpath.host;

import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.RerunProblem;
import dev.failpath.consequence.RerunSearch;
import dev.failpath.eval.variant.Choices;
import dev.failpath.eval.variant.Exploration;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.flow.ScriptedStep;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.flow.trace.Unread;
import dev.failpath.source.Lazy;
import dev.failpath.source.Limit;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Interprets the steps of one sequence in each of its variants, and gathers the results of each step. A rerun starts at the
 * first step, and each step finds what the earlier ones did, so they are interpreted together.
 */
public final class ScriptRuns {
    private static final int MOST_CHARACTERS = 5_000_000;
    private static final Limit TOO_LONG = new Limit(
            "its variants together are longer than the limit of " + MOST_CHARACTERS + " characters",
            "Pass what differs between instances to one script, in a file that it reads.",
            Limit.Kind.VALUE);

    private final ScriptAnalyser analyser;
    private final List<StepResults> results;
    private final AnalysedVariants analysed = new AnalysedVariants();
    private final Set<Limit> limits = new LinkedHashSet<>();

    /** What the variants of one step do. {@code harm} is what the next run meets after each flaky command has failed. */
    private record StepResults(List<Trace> traces, List<RerunProblem> rerunProblems, Map<Span, Consequence> harm) {}

    public ScriptRuns(ScriptAnalyser analyser, int steps) {
        this.analyser = analyser;
        this.results = Stream.generate(() -> new StepResults(new ArrayList<>(), new ArrayList<>(), new HashMap<>()))
                .limit(steps)
                .toList();
    }

    /** Calls {@code variant} once for each way to decide the unknown conditions that it asks for. It should call {@link #run}. */
    public void explore(Choices choices, Runnable variant) {
        Exploration variants = new Exploration(choices);
        while (variants.next()) {
            if (analysed.characters() > MOST_CHARACTERS) {
                limits.add(TOO_LONG);
                return;
            }
            variant.run();
        }
        limits.addAll(variants.limits());
    }

    /** Interprets one variant, with a step for each step of the sequence. Returns false if an earlier variant was the same. */
    public boolean run(List<ScriptedStep> steps) {
        return analysed.ifNew(
                steps.stream().flatMap(step -> step.actions().stream()).toList(), recorded -> {
                    Iterator<MachineAction> next = recorded.iterator();
                    runTogether(new PhaseRunner(
                            analyser,
                            steps.stream()
                                    .map(step -> new ScriptedStep(
                                            Stream.generate(next::next)
                                                    .limit(step.actions().size())
                                                    .toList(),
                                            step.machine(),
                                            step.continuesOnFailure()))
                                    .toList()));
                });
    }

    private void runTogether(PhaseRunner runner) {
        RerunSearch reruns = RerunSearch.run(runner);
        List<RerunProblem> problems = reruns.problems();
        problems.forEach(problem ->
                results.get(problem.conflict().step()).rerunProblems().add(problem));
        if (reruns.isCutShort()) {
            limits.add(RerunSearch.TOO_MANY);
        }
        for (int step = 0; step < results.size(); step++) {
            Trace trace = runner.traces().get(step);
            results.get(step).traces().add(trace);
            Set<Invocation> racing = problems.isEmpty()
                    ? Set.of()
                    : Race.within(trace).stream().map(Race::command).collect(Collectors.toSet());
            for (Failure failure : problems.isEmpty() ? List.<Failure>of() : trace.failures()) {
                if ((failure.command().behaviour().mayFailByChance() || racing.contains(failure.command()))
                        && failure.onNewMachine().alwaysFailsScript()) {
                    results.get(step)
                            .harm()
                            .merge(
                                    failure.command().span(),
                                    reruns.harmAfter(StepFault.of(step, failure)),
                                    Consequence::or);
                }
            }
        }
    }

    /** The limits that left variants or reruns out. */
    public Set<Limit> limits() {
        return limits;
    }

    /** What a step did in the variant that was interpreted last. */
    public Trace lastTraceOf(int step) {
        List<Trace> traces = results.get(step).traces();
        return traces.get(traces.size() - 1);
    }

    /** Whether some variants of a step run other commands than the first. */
    public boolean varies(int step) {
        List<Trace> traces = results.get(step).traces();
        return traces.stream()
                .anyMatch(trace -> !trace.commands().equals(traces.get(0).commands()));
    }

    /** Returns the results of a step, without {@link #limits}. With {@code isListOfLines}, variants that share a line count as one script. */
    public ScriptAnalysis analysisOf(int step, boolean isListOfLines) {
        StepResults own = results.get(step);
        Trace trace = VariantTraces.join(own.traces());
        return new ScriptAnalysis(
                trace,
                new ScriptAnalysis.Reruns(own.rerunProblems(), own.harm(), Consequence.RECOVERS),
                List.of(),
                ScriptAnalysis.NewTargets.NONE,
                false,
                isListOfLines ? new Lazy<>(() -> InlineVariantGroups.firstOfEach(trace)) : Map::of);
    }

    /** As {@link #analysisOf}, with the races within the step's scripts, and with each limit as an unread part at the argument. */
    public ScriptAnalysis completeAnalysisOf(int step, boolean isListOfLines, Span argument) {
        ScriptAnalysis analysis = analysisOf(step, isListOfLines);
        return analysis.with(new ScriptAnalysis.NewTargets(Race.within(analysis.trace()), Map.of()))
                .withUnread(limits.stream()
                        .map(limit -> Unread.pastLimit(limit, argument))
                        .toList());
    }
}
