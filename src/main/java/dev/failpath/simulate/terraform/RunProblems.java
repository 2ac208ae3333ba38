package dev.failpath.simulate.terraform;

import dev.failpath.terraform.deploy.Instance;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What went wrong in a run. Unlike the run itself, this is small enough to keep for each scenario of a survey.
 *
 * @param refusedBy the instance whose {@code prevent_destroy} fails the plan, so that nothing runs
 * @param uncleaned the instances that lost an object without running their cleanups
 * @param deposed the number of deposed objects that stay, by ascending instance index
 */
public record RunProblems(
        @Nullable Instance refusedBy,
        List<TerraformRun.ExecutedStep> stepsWithFailures,
        List<TerraformRun.Repeat> repeats,
        List<Integer> uncleaned,
        Map<Integer, Integer> deposed) {
    static final RunProblems NONE = new RunProblems(null, List.of(), List.of(), List.of(), Map.of());
}
