package dev.failpath.simulate.harness;

import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.simulate.RunMarks;
import java.util.List;
import java.util.stream.Stream;

/** Finds where the damage lies in a run of a pipeline. */
public final class PipelineMarks {
    private PipelineMarks() {}

    /**
     * Returns the damage of a scenario's failing run (0) or its next run (1).
     *
     * @param faultLasts whether the fault is still there in the next run
     */
    public static RunMarks of(Pipeline pipeline, PipelineScenarioResult result, int runIndex, boolean faultLasts) {
        List<PipelineStep> steps = pipeline.steps();
        PipelineRun run = result.runs().get(runIndex);
        RunMarks.Builder marks = new RunMarks.Builder();
        for (PipelineStep step : run.reached()) {
            if (hasFailed(step, run)) {
                marks.add(RunMarks.Mark.FAILED, steps.indexOf(step));
            } else if (run.outcomeOf(step) == PipelineStepOutcome.DESTROYS) {
                marks.add(RunMarks.Mark.DESTROYS, steps.indexOf(step));
            }
        }
        PipelineStep faulty = result.step();
        boolean metFault = result.verdict() != PipelineVerdict.UNREACHED
                && (runIndex == 0 || run.fault() != null || (faultLasts && result.script() != null));
        boolean isSilent = metFault && result.verdict() == PipelineVerdict.SILENT;
        if (metFault && run.reached().contains(faulty) && !hasFailed(faulty, run)) {
            marks.add(isSilent ? RunMarks.Mark.FAILED_SILENTLY : RunMarks.Mark.RECOVERED, steps.indexOf(faulty));
        }
        if (isSilent) {
            run.reached().stream()
                    .filter(step -> faulty.isBefore(step) && !step.runsOnlyAfterFailure() && !hasFailed(step, run))
                    .forEach(step -> marks.add(RunMarks.Mark.BUILT_ON, steps.indexOf(step)));
        }
        return marks.build(failurePathOf(run).stream().map(steps::indexOf).toList());
    }

    private static boolean hasFailed(PipelineStep step, PipelineRun run) {
        PipelineRun.Result result = run.results().get(step);
        return result == PipelineRun.Result.FAILED || result == PipelineRun.Result.IGNORED;
    }

    private static List<PipelineStep> failurePathOf(PipelineRun run) {
        List<PipelineStep> fromFailure = run.reached().stream()
                .dropWhile(step -> run.results().get(step) != PipelineRun.Result.FAILED)
                .toList();
        List<PipelineStep> path = Stream.concat(
                        fromFailure.stream().limit(1),
                        fromFailure.stream().skip(1).filter(PipelineStep::runsOnlyAfterFailure))
                .toList();
        return path.size() > 1 ? path : List.of();
    }
}
