package dev.failpath.rule.terraform;

import dev.failpath.rule.Rule;
import dev.failpath.terraform.revision.Changes;

/** A rule that reports more where it is shown what has changed since the last apply. */
public interface ChangeAwareRule {
    /** Returns the rule for one run, with that run's evidence. */
    Rule knowing(Changes changes);
}
