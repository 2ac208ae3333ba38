package dev.failpath.rule.meta;

import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.FileProblem;
import java.util.function.Consumer;

public final class UnreadFile extends MetaRule {
    public UnreadFile() {
        super("unread-file", Severity.WARNING, "A configuration file could not be read, so it was not checked");
    }

    @Override
    public void visitProblem(FileProblem problem, Consumer<Finding> report) {
        if (problem.kind() == FileProblem.Kind.UNREAD) {
            report.accept(Finding.of(this, problem.span(), problem.message(), problem.help())
                    .withCause(problem.cause()));
        }
    }
}
