package dev.failpath.simulate.harness;

import dev.failpath.harness.FailureStrategies;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.script.PipelineScripts;
import dev.failpath.project.Project;
import dev.failpath.project.ProjectPipelines;
import dev.failpath.project.options.UsageException;
import dev.failpath.simulate.ScenarioRequest;
import dev.failpath.source.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the pipeline, error type or step that the user names. Each method throws {@link UsageException} for a bad name. */
public final class PipelineLookup {
    private PipelineLookup() {}

    /**
     * Returns the pipeline in the file that the project was opened on, or empty if it has none.
     * A file with several pipelines, or a broken one, is refused.
     */
    public static Optional<Pipeline> pipelineIn(Project project, String name, ScenarioRequest request) {
        ProjectPipelines found = ProjectPipelines.of(project);
        found.problems().stream().findFirst().ifPresent(problem -> {
            throw new UsageException("cannot simulate " + request.locationOf(problem.span()) + ": "
                    + project.secrets().scrub(problem.message() + ". " + problem.help(), problem.span()));
        });
        List<Pipeline> named =
                found.named().stream().filter(Pipeline::hasStages).toList();
        long count = named.stream()
                .map(pipeline -> pipeline.document().head().span())
                .distinct()
                .count();
        UsageException.unless(
                count <= 1, name + " holds " + count + " pipelines; put the one to simulate in a file of its own");
        return named.stream().findFirst();
    }

    /** Whether {@code --fail} names a line within a pipeline that a resource holds, as opposed to a line of a provisioner. */
    public static boolean namesLineOfPipeline(Project project, ScenarioRequest request) {
        return ScriptLine.of(request)
                .filter(line -> ProjectPipelines.of(project).named().stream()
                        .flatMap(pipeline -> PipelineScripts.spansIn(pipeline).stream())
                        .anyMatch(line::isIn))
                .isPresent();
    }

    public static String errorNamed(String name) {
        UsageException.unless(
                FailureStrategies.ERRORS.contains(name),
                "no such error type: " + name + "; the nearest are "
                        + Spelling.listClosest(name, FailureStrategies.ERRORS));
        return name;
    }

    /** Returns the forward step with this address, which may leave out the groups if it is still unambiguous. */
    static PipelineStep stepNamed(Pipeline pipeline, String address) {
        Map<PipelineStep, String> addresses = pipeline.addresses();
        List<PipelineStep> exact = pipeline.steps(step -> address.equals(addresses.get(step)));
        List<PipelineStep> found = !exact.isEmpty()
                ? exact
                : pipeline.steps(step -> address.equals(Pipeline.addressOf(step, true))
                        || address.equals(Pipeline.addressOf(step, false)));
        List<String> forward = pipeline.steps(step -> step.section().isForward()).stream()
                .map(addresses::get)
                .toList();
        UsageException.unless(
                !found.isEmpty(),
                "no such step: " + address
                        + (forward.isEmpty() ? "" : "; the nearest are " + Spelling.listClosest(address, forward)));
        UsageException.unless(
                found.size() == 1,
                address + " may mean " + found.stream().map(addresses::get).collect(Collectors.joining(" or ")));
        UsageException.unless(
                found.get(0).section().isForward(),
                address + " is in rollbackSteps, which run only after another step has failed; name that one");
        return found.get(0);
    }
}
