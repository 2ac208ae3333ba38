package dev.failpath.rule.harness;

import dev.failpath.consequence.Consequence;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.Stage;
import dev.failpath.harness.StepKind;
import dev.failpath.harness.StrategyAction;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

public final class RollbackMissing extends PipelineRule {
    public RollbackMissing() {
        super("rollback-missing", Severity.WARNING, "A stage asks for a rollback, and no step undoes its Apply");
    }

    @Override
    public Consequence consequence() {
        return Consequence.LEAKS;
    }

    @Override
    public void visitPipeline(Pipeline pipeline, List<Pipeline> project, Consumer<Finding> report) {
        if (pipeline.isPartOfAnother(project)) {
            return;
        }
        Map<Stage, Span> strategies = new HashMap<>();
        for (PipelineStep step : pipeline.steps(each -> each.section().isForward())) {
            step.strategies().actions().stream()
                    .map(StrategyAction::last)
                    .filter(last -> last.action().rollsBack())
                    .flatMap(last -> Stream.ofNullable(last.span()))
                    .forEach(place -> strategies.putIfAbsent(step.stage(), place));
        }
        for (PipelineStep apply : pipeline.applies()) {
            Span asking = strategies.get(apply.stage());
            if (asking != null
                    && !pipeline.has(step -> undoes(step, apply, pipeline))
                    && pipeline.stackOf(apply)
                            .filter(stack -> stack.stateStore().isMissing())
                            .isEmpty()) {

                report.accept(Finding.of(
                                this,
                                apply.span(),
                                "The stage rolls back, but nothing undoes this Apply of `"
                                        + apply.provisionerId().text() + "`",
                                "Add a `" + apply.family().rollbackType() + "` with this `provisionerIdentifier`"
                                        + (apply.delegateSelectors().isEmpty()
                                                ? ""
                                                : " and the same `delegateSelectors`")
                                        + " to " + RollbackAdvice.listFor(apply.section())
                                        + ". After the first ever Apply it destroys the stack, by the engine's source of 2023.")
                        .withPath(List.of(
                                new Note(apply.span(), "The Apply changes the infrastructure"),
                                new Note(asking, "A step fails, and this starts a rollback"),
                                new Note(apply.span(), "The rollback ends, and the change stays"))));
            }
        }
    }

    /**
     * Whether the step undoes the Apply. A rollback with a wrong identifier counts: it was most likely meant for this
     * Apply, and {@code rollback-id-mismatch} reports it.
     */
    private static boolean undoes(PipelineStep step, PipelineStep apply, Pipeline pipeline) {
        boolean isBeside = step.stage().equals(apply.stage());
        if (step.is(StepKind.Role.ROLLBACK)) {
            return step.mayMatch(apply) || (isBeside && pipeline.matchesNoApply(step));
        }
        return step.runsOnlyAfterFailure()
                && (step.is(StepKind.Role.DESTROY)
                        ? step.mayMatch(apply)
                        : step.is(StepKind.Role.UNRESOLVED)
                                && (isBeside || step.section().isForward()));
    }
}
