package dev.failpath.check.ignore;

import dev.failpath.check.fix.Rewrite;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import java.util.List;

/**
 * What {@code --add-ignores} would do.
 *
 * @param comments the edits in the rewritten files, each of which adds or extends one comment
 * @param refused the findings that get no comment, in order of place
 */
public record PendingIgnores(List<Rewrite> rewrites, List<Edit> comments, List<Refusal> refused, Secrets secrets) {
    /** A finding that stays, and why. */
    public record Refusal(Span place, String rule, IgnorePlanner.Obstacle obstacle) {}
}
