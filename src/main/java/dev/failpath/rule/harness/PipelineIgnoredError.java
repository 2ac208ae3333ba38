package dev.failpath.rule.harness;

import dev.failpath.consequence.Consequence;
import dev.failpath.harness.FailureAction;
import dev.failpath.harness.FailureStrategies;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.StepKind;
import dev.failpath.harness.StrategyAction;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

public final class PipelineIgnoredError extends PipelineRule {
    public PipelineIgnoredError() {
        super(
                "pipeline-ignored-error",
                Severity.WARNING,
                "A failure strategy ignores the failure of an Apply or a Destroy");
    }

    @Override
    public Consequence consequence() {
        return Consequence.SILENT;
    }

    @Override
    public void visitPipeline(Pipeline pipeline, List<Pipeline> project, Consumer<Finding> report) {
        for (PipelineStep step : pipeline.steps(each ->
                each.section().isForward() && (each.is(StepKind.Role.APPLY) || each.is(StepKind.Role.DESTROY)))) {
            step.strategies().actions().stream()
                    .map(StrategyAction::last)
                    .filter(last -> last.action().dropsTheError())
                    .findFirst()
                    .ifPresent(last -> {
                        Span strategy = Objects.requireNonNull(last.span());
                        List<String> errors = FailureStrategies.ERRORS.stream()
                                .filter(error -> step.strategies()
                                        .forError(error)
                                        .last()
                                        .action()
                                        .dropsTheError())
                                .toList();
                        String how = errors.contains(FailureStrategies.ORDINARY_ERROR)
                                ? ""
                                : " with the error type `" + errors.get(0) + "`";
                        // If the strategy is written in a template, the finding goes there, so that it is reported
                        // once.
                        boolean isTemplates =
                                strategy.file().equals(step.typeSpan().file());
                        report.accept(Finding.of(
                                        this,
                                        isTemplates ? step.typeSpan() : step.span(),
                                        "If this `" + step.type() + "` fails" + how
                                                + ", the pipeline goes on as if it had succeeded",
                                        "Let the strategy end in `" + endingFor(step, pipeline)
                                                + "`, with a `Retry` first if the step is flaky.")
                                .withPath(List.of(
                                        new Note(step.span(), "The step fails, with some of its changes made"),
                                        new Note(strategy, "`" + last.action().label() + "` drops the error"),
                                        new Note(
                                                step.span(),
                                                "Later steps run, no rollback starts, and the stage succeeds"))));
                    });
        }
    }

    /** Without a rollback step, {@code StageRollback} would report a rollback that undoes nothing. */
    private static String endingFor(PipelineStep failing, Pipeline pipeline) {
        boolean canRollBack = pipeline.hasInStageOf(
                failing,
                step -> step.is(StepKind.Role.ROLLBACK) && !step.section().isForward());
        return (canRollBack ? FailureAction.STAGE_ROLLBACK : FailureAction.FAIL).label();
    }
}
