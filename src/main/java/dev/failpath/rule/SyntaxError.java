package dev.failpath.rule;

import dev.failpath.source.Problem;
import java.util.function.Consumer;

final class SyntaxError extends Rule {
    SyntaxError() {
        super("syntax-error", Severity.ERROR, "A configuration file does not parse");
    }

    @Override
    public void visitProblem(Problem problem, Consumer<Finding> report) {
        if (problem.kind() == Problem.Kind.SYNTAX) {
            report.accept(Finding.of(this, problem.span(), problem.message(), problem.help()));
        }
    }
}
