package dev.failpath.simulate.terraform;

import org.jspecify.annotations.Nullable;

/**
 * The result of one scenario. The runs are not kept, because a survey has a scenario for every step of the deployment.
 *
 * @param faultyStep the step that met the fault; null if no run got to it
 * @param blocks how many other instances the failing run held up
 * @param builtOn how many other instances a silent failure lets Terraform build on its instance
 * @param nextRunProblems the problems of the next run if they explain the verdict; otherwise empty
 */
public record ScenarioResult(
        Scenario scenario,
        Verdict verdict,
        TerraformRun.@Nullable ExecutedStep faultyStep,
        int blocks,
        int builtOn,
        RunProblems nextRunProblems) {}
