package dev.failpath.terraform.deploy;

import dev.failpath.source.Span;
import dev.failpath.terraform.config.ResourceStep;
import dev.failpath.terraform.config.StepPhase;
import dev.failpath.terraform.script.TriggerTerms;

/**
 * One action that an event of a resource instance runs.
 *
 * @param address the action's instance as {@code -invoke} takes it, such as {@code module.app.action.local_command.seed[0]}
 * @param reference where the trigger names the action, which is the line of Terraform's error
 */
public record ActionStep(TriggerTerms terms, int index, String address, Span reference, Span header, Span span)
        implements ResourceStep {
    @Override
    public StepPhase phase() {
        return terms.event();
    }
}
