package dev.failpath.rule.terraform;

import dev.failpath.rule.Severity;

public final class MissingTrigger extends TerraformRule {
    public MissingTrigger() {
        super("missing-trigger", Severity.WARNING, "A step does not run again when its machine or its files change");
    }
}
