package dev.failpath.simulate.terraform;

import dev.failpath.terraform.deploy.Instance;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What went wrong in a run. Unlike the run, it is small enough to keep for each try of a survey.
 *
 * @param refusedBy the instance whose {@code prevent_destroy} fails the plan, so that nothing runs
 * @param deposed the number of old objects that stay, by instance and in order
 */
public record RunProblems(
        @Nullable Instance refusedBy,
        List<TerraformRun.Step> mishaps,
        List<Integer> uncleaned,
        Map<Integer, Integer> deposed) {
    static final RunProblems NONE = new RunProblems(null, List.of(), List.of(), Map.of());
}
