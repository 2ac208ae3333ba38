package dev.failpath.simulate;

import dev.failpath.flow.Injection;
import dev.failpath.flow.Scene;
import dev.failpath.harness.Action;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a pipeline under a fault, after some successful deployments. */
public final class PipelineSimulator {
    private final Pipeline pipeline;
    private final Records before;
    private final boolean isFirst;

    public PipelineSimulator(Pipeline pipeline, List<Pipeline> earlier) {
        Records records = new Records(0);
        for (Pipeline deployed : earlier) {
            records = new Execution(deployed, null, records).after();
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

    public PipelineTrial judge(StepFault fault, boolean lasts) {
        List<Execution> runs = runs(fault, lasts ? fault : null);
        return new PipelineTrial(fault.step(), runs, PipelineVerdict.of(runs.get(0)), null);
    }

    /** Every step fails in turn, on every attempt. Worst first. */
    public List<PipelineTrial> survey(String error) {
        return new Course(pipeline, null, Action.FAIL)
                .steps().stream()
                        .map(step -> judge(StepFault.of(step, error, Injection.ALWAYS), false))
                        .sorted(Comparator.comparing(PipelineTrial::verdict))
                        .toList();
    }

    /** The step fails if its Terraform does. A retry of the step is Terraform's next run. */
    public PipelineTrial judge(PipelineStep step, String error, Simulation inside) {
        Trial trial = inside.trials().get(0);
        List<TerraformRun> terraform = inside.simulator().runs(trial.scenario());
        boolean isStuck = terraform.get(1).fails();
        // A script that retries by itself has used up the attempts that fail.
        boolean hadOneAttempt = trial.faulty() != null && trial.faulty().scene().outcome() == Scene.Outcome.FAILED;
        int times = isStuck
                ? Injection.ALWAYS
                : hadOneAttempt
                        ? Objects.requireNonNull(trial.scenario().fault()).times()
                        : 1;
        StepFault fault = terraform.get(0).fails() ? StepFault.of(step, error, times) : null;
        List<Execution> runs = runs(fault, isStuck ? fault : null);
        PipelineVerdict verdict = PipelineVerdict.of(runs.get(0));
        if (verdict == PipelineVerdict.UNREACHED
                && trial.verdict() != Verdict.UNREACHED
                && runs.get(0).reached().contains(step)) {
            verdict = trial.verdict() == Verdict.RECOVERS ? PipelineVerdict.RECOVERS : PipelineVerdict.SILENT;
        }
        return new PipelineTrial(step, runs, verdict, inside);
    }

    /** For a fault that no step gets to. */
    public PipelineTrial withoutFault(PipelineStep nearest) {
        List<Execution> runs = runs(null, null);
        return new PipelineTrial(nearest, runs, PipelineVerdict.of(runs.get(0)), null);
    }

    private List<Execution> runs(@Nullable StepFault fault, @Nullable StepFault again) {
        Execution first = new Execution(pipeline, fault, before);
        return List.of(first, new Execution(pipeline, again, first.after()));
    }
}
