package dev.failpath.terraform.script;

import dev.failpath.consequence.FailureTerms;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.config.StepPhase;
import dev.failpath.terraform.scope.ChurningTriggers;

/**
 * What a failure of an action comes to when one event of one resource runs it, for {@code check} and {@code simulate}
 * alike.
 *
 * @param isReplacedOnEveryApply a trigger such as {@code timestamp()} has the resource created again by every apply
 */
public record TriggerTerms(String resource, StepPhase event, boolean isReplacedOnEveryApply) {
    public static TriggerTerms of(ModuleConfig module, Resource resource, StepPhase event) {
        return new TriggerTerms(
                resource.address(),
                event,
                new ChurningTriggers(module, resource).varying().isPresent());
    }

    /** Whether the next apply runs the action again after it has failed. */
    public boolean isTriedAgain() {
        return event.isBeforeChange() || (event == StepPhase.AFTER_CREATE && isReplacedOnEveryApply);
    }

    /** Whether a later run of the action finds what an earlier one did. A new object is taken to mean new work. */
    public boolean reusesMachine() {
        return isTriedAgain() || event == StepPhase.AFTER_UPDATE;
    }

    public FailureTerms failureTerms() {
        return new FailureTerms(false, false, isTriedAgain() ? FailureTerms.Rerun.CHEAP : FailureTerms.Rerun.NEVER);
    }
}
