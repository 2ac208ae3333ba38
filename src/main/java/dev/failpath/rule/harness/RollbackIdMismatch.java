package dev.failpath.rule.harness;

import dev.failpath.consequence.Consequence;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.source.Spelling;
import java.util.List;
import java.util.function.Consumer;

public final class RollbackIdMismatch extends PipelineRule {
    public RollbackIdMismatch() {
        super("rollback-id-mismatch", Severity.ERROR, "A rollback step matches no Apply of the pipeline");
    }

    @Override
    public Consequence consequence() {
        return Consequence.SILENT;
    }

    @Override
    public void visitPipeline(Pipeline pipeline, List<Pipeline> project, Consumer<Finding> report) {
        if (pipeline.isPartOfAnother(project)) {
            return;
        }
        for (PipelineStep rollback :
                pipeline.rollbacks().stream().filter(pipeline::matchesNoApply).toList()) {
            String id = rollback.provisionerId().text();
            List<PipelineStep> applies =
                    pipeline.steps(step -> step.isApply() && step.stage().equals(rollback.stage()));
            String nearest = Spelling.mostAlike(
                    id,
                    applies.stream().map(step -> step.provisionerId().text()).toList());
            PipelineStep apply = applies.stream()
                    .filter(step -> step.provisionerId().text().equals(nearest))
                    .findFirst()
                    .orElseThrow();
            report.accept(Finding.of(
                            this,
                            rollback.span(),
                            "This `" + rollback.type() + "` of `" + id + "` matches no Apply of the pipeline",
                            apply.family() == rollback.family()
                                    ? "Write `provisionerIdentifier: " + nearest + "`, as the Apply does. Case matters."
                                    : "Use a `" + apply.family().rollbackType() + "` with `provisionerIdentifier: "
                                            + nearest + "`: each tool's rollback reads only its own records.")
                    .withPath(List.of(
                            new Note(apply.span(), "This `" + apply.type() + "` is recorded under `" + nearest + "`"),
                            new Note(
                                    rollback.span(),
                                    "The rollback is skipped without an error, or applies what another pipeline recorded under `"
                                            + id + "`"))));
        }
    }
}
