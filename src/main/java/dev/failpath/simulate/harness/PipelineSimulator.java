package dev.failpath.simulate.harness;

import dev.failpath.consequence.Consequence;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.StepOutcome;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.simulate.terraform.ModuleSimulation;
import dev.failpath.simulate.terraform.ScenarioResult;
import dev.failpath.simulate.terraform.TerraformRun;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a pipeline with a fault, and gives the verdict. */
final class PipelineSimulator {
    private final Pipeline pipeline;
    private final ApplyHistory before;

    private PipelineSimulator(Pipeline pipeline, ApplyHistory before) {
        this.pipeline = pipeline;
        this.before = before;
    }

    /** Returns a simulator whose runs follow successful runs of the earlier pipelines, which are given oldest first. */
    static PipelineSimulator after(List<Pipeline> earlier, Pipeline pipeline) {
        ApplyHistory history = new ApplyHistory(0);
        for (Pipeline deployed : earlier) {
            history = PipelineRun.execute(deployed, null, history).after();
        }
        return new PipelineSimulator(pipeline, history);
    }

    PipelineRun plannedRun() {
        return PipelineRun.execute(pipeline, null, before);
    }

    PipelineScenarioResult simulate(PipelineFault fault, boolean lasts) {
        List<PipelineRun> runs = runs(fault, lasts ? fault : null);
        return new PipelineScenarioResult(fault.step(), runs, PipelineVerdict.of(runs.get(0)), null);
    }

    /** Fails each step in turn, on all its attempts, and returns the results with the worst first. */
    List<PipelineScenarioResult> survey(String error) {
        return StepSchedule.withoutFailure(pipeline).steps().stream()
                .map(step -> simulate(PipelineFault.of(step, error, StepFault.ALWAYS), false))
                .sorted(Comparator.comparing(PipelineScenarioResult::verdict, PipelineVerdict.WORST_FIRST))
                .toList();
    }

    /**
     * Simulates a fault in the module that a step applies. The step fails if Terraform does, and a retry of the step is
     * Terraform's next run.
     */
    PipelineScenarioResult simulate(PipelineStep step, String error, ModuleSimulation moduleSimulation) {
        ScenarioResult result = moduleSimulation.results().get(0);
        List<TerraformRun> terraform = moduleSimulation.runsOf(result);
        boolean isStuck = terraform.get(1).fails();
        // A script that retries by itself has used up the attempts that fail.
        boolean hadOneAttempt =
                result.faultyStep() != null && result.faultyStep().outcome().kind() == StepOutcome.Kind.FAILED;
        int times = isStuck
                ? StepFault.ALWAYS
                : hadOneAttempt
                        ? Objects.requireNonNull(result.scenario().fault()).times()
                        : 1;
        PipelineFault fault = terraform.get(0).fails() ? PipelineFault.of(step, error, times) : null;
        List<PipelineRun> runs = runs(fault, isStuck ? fault : null);
        PipelineVerdict verdict = PipelineVerdict.of(runs.get(0));
        if (verdict == PipelineVerdict.UNREACHED
                && result.verdict().consequence() != null
                && runs.get(0).reached().contains(step)) {
            verdict = result.verdict().is(Consequence.RECOVERS) ? PipelineVerdict.RECOVERS : PipelineVerdict.SILENT;
        }
        return new PipelineScenarioResult(step, runs, verdict, moduleSimulation);
    }

    /** Returns the result for a fault that no step reaches. */
    PipelineScenarioResult withoutFault(PipelineStep nearest) {
        List<PipelineRun> runs = runs(null, null);
        return new PipelineScenarioResult(nearest, runs, PipelineVerdict.of(runs.get(0)), null);
    }

    private List<PipelineRun> runs(@Nullable PipelineFault fault, @Nullable PipelineFault again) {
        PipelineRun first = PipelineRun.execute(pipeline, fault, before);
        return List.of(first, PipelineRun.execute(pipeline, again, first.after()));
    }
}
