package dev.failpath.rule.meta;

import dev.failpath.ignore.IgnoreComment;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

public final class UnusedSuppression extends MetaRule {
    public UnusedSuppression() {
        super("unused-suppression", Severity.WARNING, "An ignore comment matches nothing, or names no known rule");
    }

    @Override
    public void visitUnusedComment(
            IgnoreComment comment, List<String> unused, List<String> knownIds, Consumer<Finding> report) {
        Optional<String> unknown =
                unused.stream().filter(id -> !knownIds.contains(id)).findFirst();
        if (comment.rules().isEmpty()) {
            report.accept(Finding.of(
                    this,
                    comment.span(),
                    "This ignore comment names no rule",
                    "Write `# failpath-ignore: RULE -- reason`."));
        } else if (unknown.isPresent()) {
            report.accept(Finding.of(
                    this,
                    comment.span(),
                    "There is no rule `" + unknown.get() + "`",
                    "The nearest is `" + Spelling.mostAlike(unknown.get(), knownIds) + "`."));
        } else {
            report.accept(Finding.of(
                    this,
                    comment.span(),
                    "This comment ignores no `" + String.join("` and no `", unused) + "`",
                    unused.size() == comment.rules().size()
                            ? "Remove it, or move it to the line of the finding."
                            : "Take that out of its list."));
        }
    }
}
