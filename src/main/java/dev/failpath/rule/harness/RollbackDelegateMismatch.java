package dev.failpath.rule.harness;

import dev.failpath.consequence.Consequence;
import dev.failpath.harness.HarnessValue;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

public final class RollbackDelegateMismatch extends PipelineRule {
    public RollbackDelegateMismatch() {
        super(
                "rollback-delegate-mismatch",
                Severity.WARNING,
                "A rollback step may run on another delegate than its Apply");
    }

    @Override
    public Consequence consequence() {
        return Consequence.LEAKS;
    }

    @Override
    public void visitPipeline(Pipeline pipeline, List<Pipeline> project, Consumer<Finding> report) {
        for (PipelineStep rollback : pipeline.rollbacks()) {
            pipeline.applies().stream()
                    .filter(apply -> apply.isSameStackAs(rollback)
                            && !lacking(rollback, apply).isEmpty())
                    .findFirst()
                    .ifPresent(apply -> report.accept(Finding.of(
                                    this,
                                    rollback.span(),
                                    "This rollback may run on another delegate than its Apply, which asks for "
                                            + lacking(rollback, apply),
                                    "Give the rollback "
                                            + apply.delegateSelectors().stream()
                                                    .map(HarnessValue::text)
                                                    .collect(Collectors.joining(", ", "`delegateSelectors: [", "]`"))
                                            + ", as the Apply has.")
                            .withPath(List.of(
                                    new Note(
                                            apply.span(),
                                            "The Apply runs on a delegate with the tools and the credentials for it"),
                                    new Note(
                                            rollback.span(),
                                            "The rollback may get one without them, and fail when it is needed")))));
        }
    }

    /** Lists the Apply's delegate selectors that the rollback lacks. Empty if either list is not known. */
    private static String lacking(PipelineStep rollback, PipelineStep apply) {
        if (!Stream.concat(rollback.delegateSelectors().stream(), apply.delegateSelectors().stream())
                .allMatch(HarnessValue::isLiteral)) {
            return "";
        }
        return apply.delegateSelectors().stream()
                .filter(tag -> rollback.delegateSelectors().stream().noneMatch(tag::isSameAs))
                .map(tag -> "`" + tag.text() + "`")
                .collect(Collectors.joining(", "));
    }
}
