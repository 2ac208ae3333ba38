package dev.failpath.rule.meta;

import dev.failpath.ignore.IgnoreComment;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.source.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

public final class UnusedSuppression extends Rule {
    public UnusedSuppression() {
        super("unused-suppression", Severity.WARNING, "An ignore comment matches nothing, or names no known rule");
    }

    @Override
    public void visitIdleComment(IgnoreComment comment, List<String> idle, Consumer<Finding> report) {
        Optional<String> unknown =
                idle.stream().filter(id -> Rules.byId(id).isEmpty()).findFirst();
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
                    "The nearest is `" + Spelling.mostAlike(unknown.get(), Rules.ids()) + "`."));
        } else {
            report.accept(Finding.of(
                    this,
                    comment.span(),
                    "This comment ignores no `" + String.join("` and no `", idle) + "`",
                    idle.size() == comment.rules().size()
                            ? "Remove it, or move it to the line of the finding."
                            : "Take that out of its list."));
        }
    }
}
