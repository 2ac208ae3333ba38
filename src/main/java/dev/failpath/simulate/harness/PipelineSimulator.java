package dev.failpath.simulate.harness;

import dev.failpath.flow.StepFailure;
import dev.failpath.flow.StepOutcome;
import dev.failpath.harness.FailureAction;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.simulate.terraform.ScenarioResult;
import dev.failpath.simulate.terraform.Simulation;
import dev.failpath.simulate.terraform.TerraformRun;
import dev.failpath.simulate.terraform.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a pipeline under a fault, after some successful deployments. */
public final class PipelineSimulator {
    private final Pipeline pipeline;
    private final ApplyHistory before;
    private final boolean isFirst;

    public PipelineSimulator(Pipeline pipeline, List<Pipeline> earlier) {
        ApplyHistory records = new ApplyHistory(0);
        for (Pipeline deployed : earlier) {
            records = new PipelineRun(deployed, null, records).after();
        }
        this.pipeline = pipeline;
        this.before = records;
        this.isFirst = earlier.isEmpty();
    }

    public Pipeline pipeline() {
        return pipeline;
    }

    public boolean isFirstDeployment() {
        return isFirst;
    }

    public PipelineScenario judge(StepFault fault, boolean lasts) {
        List<PipelineRun> runs = runs(fault, lasts ? fault : null);
        return new PipelineScenario(fault.step(), runs, PipelineVerdict.of(runs.get(0)), null);
    }

    /** Every step fails in turn, on every attempt. Worst first. */
    public List<PipelineScenario> survey(String error) {
        return new StepSchedule(pipeline, null, FailureAction.FAIL)
                .steps().stream()
                        .map(step -> judge(StepFault.of(step, error, StepFailure.ALWAYS), false))
                        .sorted(Comparator.comparing(PipelineScenario::verdict))
                        .toList();
    }

    /** The step fails if its Terraform does. A retry of the step is Terraform's next run. */
    public PipelineScenario judge(PipelineStep step, String error, Simulation inside) {
        ScenarioResult trial = inside.trials().get(0);
        List<TerraformRun> terraform = inside.simulator().runs(trial.scenario());
        boolean isStuck = terraform.get(1).fails();
        // A script that retries by itself has used up the attempts that fail.
        boolean hadOneAttempt = trial.faulty() != null && trial.faulty().scene().kind() == StepOutcome.Kind.FAILED;
        int times = isStuck
                ? StepFailure.ALWAYS
                : hadOneAttempt
                        ? Objects.requireNonNull(trial.scenario().fault()).times()
                        : 1;
        StepFault fault = terraform.get(0).fails() ? StepFault.of(step, error, times) : null;
        List<PipelineRun> runs = runs(fault, isStuck ? fault : null);
        PipelineVerdict verdict = PipelineVerdict.of(runs.get(0));
        if (verdict == PipelineVerdict.UNREACHED
                && trial.verdict() != Verdict.UNREACHED
                && runs.get(0).reached().contains(step)) {
            verdict = trial.verdict() == Verdict.RECOVERS ? PipelineVerdict.RECOVERS : PipelineVerdict.SILENT;
        }
        return new PipelineScenario(step, runs, verdict, inside);
    }

    /** For a fault that no step gets to. */
    public PipelineScenario withoutFault(PipelineStep nearest) {
        List<PipelineRun> runs = runs(null, null);
        return new PipelineScenario(nearest, runs, PipelineVerdict.of(runs.get(0)), null);
    }

    private List<PipelineRun> runs(@Nullable StepFault fault, @Nullable StepFault again) {
        PipelineRun first = new PipelineRun(pipeline, fault, before);
        return List.of(first, new PipelineRun(pipeline, again, first.after()));
    }
}
