package dev.failpath.simulate.harness;

import dev.failpath.consequence.Consequence;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.StepOutcome;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.simulate.terraform.ModuleSimulation;
import dev.failpath.simulate.terraform.ScenarioResult;
import dev.failpath.simulate.terraform.TerraformRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a pipeline with a fault, and gives the verdict. */
final class PipelineSimulator {
    private final Pipeline pipeline;
    private final ApplyHistory before;
    private final ScriptFaults scripts;

    private PipelineSimulator(Pipeline pipeline, ApplyHistory before, ScriptFaults scripts) {
        this.scripts = scripts;
        this.pipeline = pipeline;
        this.before = before;
    }

    /** Returns a simulator whose runs follow successful runs of the earlier pipelines, which are given oldest first. */
    static PipelineSimulator after(List<Pipeline> earlier, Pipeline pipeline, ScriptFaults scripts) {
        ApplyHistory history = new ApplyHistory(0);
        for (Pipeline deployed : earlier) {
            history = PipelineRun.execute(deployed, null, history).after();
        }
        return new PipelineSimulator(pipeline, history, scripts);
    }

    PipelineRun plannedRun() {
        return PipelineRun.execute(pipeline, null, before);
    }

    /** Fails a step as a whole. If that makes Harness retry its group, the earlier scripts of the group run again. */
    PipelineScenarioResult simulate(PipelineFault fault, boolean lasts) {
        ScriptAttempts rerun =
                fault.isAbsorbed() ? scripts.inRetriedGroup(fault).orElse(null) : null;
        PipelineFault deciding = rerun != null && rerun.obstacle().isPresent()
                ? PipelineFault.of(rerun.step(), fault.error(), StepFault.ALWAYS)
                : fault;
        List<PipelineRun> runs = runs(deciding, lasts ? fault : null);
        PipelineVerdict verdict = PipelineVerdict.of(runs.get(0));
        if (runs.get(0).fault() == null) {
            return new PipelineScenarioResult(fault.step(), runs, verdict, null, null);
        }
        boolean losesWork = runs.get(0).results().get(deciding.step()) == PipelineRun.Result.IGNORED
                && scripts.hasWork(deciding.step());
        return new PipelineScenarioResult(
                fault.step(),
                runs,
                verdict.or(losesWork ? Consequence.SILENT : rerun == null ? Consequence.RECOVERS : rerun.harm()),
                null,
                rerun);
    }

    /** Fails a command of a step's script. The step fails only if the script does. */
    PipelineScenarioResult simulate(ScriptFaults.InCommand at, String error, boolean lasts) {
        PipelineStep step = at.step();
        ScriptAttempts script = scripts.attempt(at, error);
        StepOutcome first = script.first();
        // A script that retries by itself has used up the attempts that fail.
        int times = lasts || script.obstacle().isPresent()
                ? StepFault.ALWAYS
                : first.kind() == StepOutcome.Kind.FAILED ? at.fault().times() : 1;
        PipelineFault fault =
                first.kind().fails() ? PipelineFault.of(step, ScriptFaults.errorOf(first, error), times) : null;
        List<PipelineRun> runs = runs(fault, lasts ? fault : null);
        PipelineRun run = runs.get(0);
        if (!run.reached().contains(step)) {
            return new PipelineScenarioResult(step, runs, PipelineVerdict.of(run), null, null);
        }
        boolean losesWork =
                first.losesWork() && (fault == null || run.results().get(step) == PipelineRun.Result.IGNORED);
        return new PipelineScenarioResult(
                step, runs, PipelineVerdict.of(run).or(losesWork ? Consequence.SILENT : script.harm()), null, script);
    }

    /** Fails each step in turn, on all its attempts, and then what else may do harm in its script. Returns the results with the worst first. */
    List<PipelineScenarioResult> survey(String error) {
        List<PipelineScenarioResult> results = new ArrayList<>();
        for (PipelineStep step : StepSchedule.withoutFailure(pipeline).steps()) {
            results.add(simulate(PipelineFault.of(step, error, StepFault.ALWAYS), false));
            scripts.worthTrying(step)
                    .forEach(fault -> results.add(simulate(new ScriptFaults.InCommand(step, fault), error, false)));
            PipelineFault once = PipelineFault.of(step, error, 1);
            if (scripts.inRetriedGroup(once).isPresent()) {
                results.add(simulate(once, false));
            }
        }
        results.sort(Comparator.comparing(PipelineScenarioResult::verdict, PipelineVerdict.WORST_FIRST));
        return results;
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
        return new PipelineScenarioResult(step, runs, verdict, moduleSimulation, null);
    }

    /** Returns the result for a fault that no step reaches. */
    PipelineScenarioResult withoutFault(PipelineStep nearest) {
        List<PipelineRun> runs = runs(null, null);
        return new PipelineScenarioResult(nearest, runs, PipelineVerdict.of(runs.get(0)), null, null);
    }

    private List<PipelineRun> runs(@Nullable PipelineFault fault, @Nullable PipelineFault again) {
        PipelineRun first = PipelineRun.execute(pipeline, fault, before);
        return List.of(first, PipelineRun.execute(pipeline, again, first.after()));
    }
}
