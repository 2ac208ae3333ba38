package dev.failpath.rule.terraform;

import dev.failpath.consequence.Consequence;
import dev.failpath.hcl.Expr;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.revision.PlannedCleanups;
import dev.failpath.terraform.scope.ChurningTriggers;
import java.util.List;
import java.util.function.Consumer;

public final class CleanupChurn extends TerraformRule {
    public CleanupChurn() {
        super("cleanup-churn", Severity.WARNING, "A trigger runs the cleanup far more often than the object goes away");
    }

    @Override
    public Consequence consequence() {
        return Consequence.DESTROYS;
    }

    @Override
    public void visitModule(ModuleConfig module, Consumer<Finding> report) {
        for (Resource resource : module.resources().stream()
                .filter(Resource::hasDestroyProvisioner)
                .toList()) {
            ChurningTriggers triggers = new ChurningTriggers(module, resource);
            triggers.varying()
                    .map(trigger -> finding(
                            resource,
                            trigger,
                            "This trigger changes on every run, so every apply runs the cleanup",
                            "Each apply sees a new value, and replaces the resource"))
                    .or(() -> triggers.sharedByAll()
                            .map(trigger -> finding(
                                    resource,
                                    trigger,
                                    "This trigger holds the whole collection, so one change runs the cleanup for every instance",
                                    "One member is added or removed, and every instance is replaced")))
                    .or(() -> triggers.holdingCheckoutPath().map(trigger -> checkoutFinding(resource, trigger)))
                    .ifPresent(report);
        }
    }

    @Override
    public void visitPlan(PlannedCleanups.Effect effect, Consumer<Finding> report) {
        if (effect instanceof PlannedCleanups.Triggered run) {
            List<Provisioner> cleanups = run.resource().cleanups();
            boolean isInUse = run.target() != PlannedCleanups.Target.GIVEN_UP;
            String message = "The plan runs the cleanup of " + objectsOf(run) + ", because "
                    + (run.isNewKey() ? "its key" : "this trigger") + " has changed";
            report.accept(Finding.of(this, run.cause(), message, help(run))
                    .inHosts(cleanups)
                    .noteIf(!isInUse)
                    .withCause(new Cause.At(run.resource().block().header()))
                    .withPath(List.of(
                            new Note(
                                    run.cause(),
                                    run.isNewKey()
                                            ? "The object is destroyed under its old key"
                                            : "The plan replaces the resource, and nothing that it is built on"),
                            new Note(
                                    cleanups.get(0).header(),
                                    isInUse
                                            ? "The cleanup runs with values that an object still has after the apply"
                                            : "The cleanup runs with the old object's values"))));
        }
    }

    private static String help(PlannedCleanups.Triggered run) {
        if (run.target() == PlannedCleanups.Target.MOVED
                && run.resource().body().value("count") != null) {
            return "Under `count`, an item that is added or removed shifts the later ones. Undo that edit, change to `for_each` with a `moved` block for each instance, and then make it again.";
        }
        return run.isNewKey()
                ? "If it is the same thing under a new key, add a `moved` block from the old key to the new one."
                : "If what it cleans up must stay, list the trigger in `ignore_changes`. Or, to run only the create steps again, take the object out with `terraform state rm` and plan anew.";
    }

    private Finding checkoutFinding(Resource resource, Expr trigger) {
        return finding(
                resource,
                trigger.span(),
                "This trigger holds the path of the checkout, so an apply from another folder runs the cleanup",
                "A colleague or a CI job applies from another folder, which changes the value and replaces the resource",
                "Store a relative path, such as `path.module`. That edit replaces the resource, and so runs the cleanup once more."
                        + " To avoid that, keep the trigger and list it in `ignore_changes`, if the cleanup does not read it.");
    }

    private Finding finding(Resource resource, Expr trigger, String message, String replacement) {
        return finding(
                resource,
                trigger.span(),
                message,
                replacement,
                "Move the cleanup to a new resource whose triggers name only the thing that it cleans up, with `for_each` if there are several."
                        + " Keep this resource until that is applied. Editing its triggers instead would run the cleanup once more.");
    }

    private Finding finding(Resource resource, Span trigger, String message, String replacement, String help) {
        List<Provisioner> cleanups = resource.cleanups();
        return Finding.of(this, trigger, message, help)
                .inHosts(cleanups)
                .withPath(List.of(
                        new Note(trigger, replacement),
                        new Note(cleanups.get(0).header(), "The cleanup runs on something that is still in use")));
    }
}
