package dev.failpath.rule.meta;

import dev.failpath.consequence.Consequence;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.FileProblem;
import java.util.function.Consumer;

public final class SyntaxError extends MetaRule {
    public SyntaxError() {
        super("syntax-error", Severity.ERROR, "A configuration file does not parse");
    }

    @Override
    public Consequence consequence() {
        return Consequence.REJECTED;
    }

    @Override
    public void visitProblem(FileProblem problem, Consumer<Finding> report) {
        if (problem.kind() == FileProblem.Kind.SYNTAX) {
            report.accept(Finding.of(this, problem.span(), problem.message(), problem.help()));
        }
    }
}
