package dev.failpath.fuzz;

import dev.failpath.harness.FailureStrategies;
import dev.failpath.harness.Pipeline;
import dev.failpath.project.Project;
import dev.failpath.project.Projects;
import dev.failpath.project.options.PlanSource;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.project.options.UsageException;
import dev.failpath.report.simulation.EngineOptions;
import dev.failpath.report.simulation.ModuleView;
import dev.failpath.report.simulation.PipelineView;
import dev.failpath.report.simulation.SimulationJson;
import dev.failpath.report.simulation.SimulationView;
import dev.failpath.simulate.ScenarioRequest;
import dev.failpath.simulate.harness.PipelineScenarioRunner;
import dev.failpath.simulate.terraform.ModuleScenarioRunner;
import dev.failpath.terraform.config.CallChain;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Simulates every fault and writes the report, as {@code failpath simulate} does. */
final class Surveys {
    private static final Path FOLDER = FuzzTarget.SEEDS.resolve("module").toAbsolutePath();
    private static final ReadOptions OPTIONS = new ReadOptions(
            FOLDER, null, List.of(), Map.of(), null, null, ReadOptions.DEFAULT_DATA_FOLDER, List.of(), warning -> {});

    /** The project around the module that the seed plans and states describe. It is read once, for all inputs. */
    static final Project PROJECT = Projects.around(FOLDER, OPTIONS);

    static final CallChain.Root ROOT = PROJECT.rootModule();

    private Surveys() {}

    static void fromPlan(byte[] json) {
        ofModule(request(sourceOf(json), null));
    }

    static void fromState(byte[] json) {
        ofModule(request(null, sourceOf(json)));
    }

    static void of(Pipeline pipeline) {
        ScenarioRequest request = request(null, null);
        PipelineScenarioRunner runner =
                new PipelineScenarioRunner(request, runnerFor(request), FailureStrategies.ORDINARY_ERROR, OPTIONS);
        report(() -> new PipelineView(runner.simulate(pipeline, List.of(), List.of()), request));
    }

    private static void ofModule(ScenarioRequest request) {
        report(() ->
                new ModuleView(runnerFor(request).simulate(ROOT), request, EngineOptions.of(List.of(), List.of())));
    }

    private static void report(Supplier<SimulationView> simulation) {
        try {
            new SimulationJson().write(simulation.get(), Writer.nullWriter());
        } catch (UsageException refused) {
            // A message is the right answer to a file that is unfit.
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        }
    }

    private static ModuleScenarioRunner runnerFor(ScenarioRequest request) {
        return new ModuleScenarioRunner(PROJECT, request, deployment -> List.of());
    }

    private static ScenarioRequest request(PlanSource plan, PlanSource state) {
        return new ScenarioRequest(null, 1, null, false, null, plan, state, FOLDER);
    }

    private static PlanSource sourceOf(byte[] json) {
        return new PlanSource(PlanSource.STANDARD_INPUT, FOLDER, new ByteArrayInputStream(json));
    }
}
