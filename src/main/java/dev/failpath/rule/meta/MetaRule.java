package dev.failpath.rule.meta;

import dev.failpath.ignore.IgnoreComment;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.source.FileProblem;
import java.util.List;
import java.util.function.Consumer;

/** A rule about the run itself. It overrides the {@code visit} method that it needs. */
public abstract class MetaRule extends Rule {
    protected MetaRule(String id, Severity defaultSeverity, String summary) {
        super(id, defaultSeverity, summary);
    }

    /** Visits a file that could not be read or parsed. */
    public void visitProblem(FileProblem problem, Consumer<Finding> report) {}

    /**
     * Visits an ignore comment that names no rule, or a rule for which it hid nothing.
     *
     * @param unused the ids in the comment that hid nothing
     * @param knownIds the ids of all rules
     */
    public void visitUnusedComment(
            IgnoreComment comment, List<String> unused, List<String> knownIds, Consumer<Finding> report) {}
}
