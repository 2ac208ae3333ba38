package dev.failpath.rule;

import dev.failpath.source.Problem;
import java.util.function.Consumer;

final class UnreadFile extends Rule {
    UnreadFile() {
        super("unread-file", Severity.WARNING, "A configuration file could not be read, so it was not checked");
    }

    @Override
    public void visitProblem(Problem problem, Consumer<Finding> report) {
        if (problem.kind() == Problem.Kind.UNREAD) {
            report.accept(Finding.of(this, problem.span(), problem.message(), problem.help())
                    .withCause(problem.cause()));
        }
    }
}
