package dev.failpath.rule.terraform;

import dev.failpath.rule.Severity;

public final class UnorderedFile extends TerraformRule {
    public UnorderedFile() {
        super("unordered-file", Severity.WARNING, "Two resources use one file, and nothing orders them");
    }
}
