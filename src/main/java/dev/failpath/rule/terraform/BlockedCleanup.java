package dev.failpath.rule.terraform;

import dev.failpath.rule.Severity;

public final class BlockedCleanup extends TerraformRule {
    public BlockedCleanup() {
        super("blocked-cleanup", Severity.WARNING, "A cleanup needs something that is gone by the time it runs");
    }
}
