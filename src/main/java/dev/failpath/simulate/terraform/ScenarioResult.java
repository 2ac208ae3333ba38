package dev.failpath.simulate.terraform;

import org.jspecify.annotations.Nullable;

/**
 * A scenario and what it came to. The runs themselves are not kept: a survey has as many as the deployment has steps.
 *
 * @param faulty the step that met the fault, if the run got to it
 * @param blocks how many other objects the failing run held up
 * @param sequel those of the next run, if the verdict comes of them
 */
public record ScenarioResult(
        Scenario scenario, Verdict verdict, TerraformRun.@Nullable Step faulty, int blocks, RunProblems sequel) {}
