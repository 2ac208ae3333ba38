package dev.failpath.rule.harness;

import dev.failpath.consequence.Consequence;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.StepChecks;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import java.util.List;
import java.util.function.Consumer;

public final class PipelineInvalidStep extends PipelineRule {
    public PipelineInvalidStep() {
        super(
                "pipeline-invalid-step",
                Severity.ERROR,
                "Harness refuses a Terraform, Terragrunt or Terraform Cloud step");
    }

    @Override
    public Consequence consequence() {
        return Consequence.REJECTED;
    }

    @Override
    public void visitPipeline(Pipeline pipeline, List<Pipeline> project, Consumer<Finding> report) {
        for (PipelineStep step : pipeline.steps()) {
            List<StepChecks.Rejection> refusals = StepChecks.of(step);
            if (!refusals.isEmpty()) {
                StepChecks.Rejection first = refusals.get(0);
                report.accept(Finding.of(
                                this,
                                step.span(),
                                "Harness refuses this `" + step.type() + "`: " + first.reason(),
                                first.help())
                        .withPath(
                                refusals.size() == 1 && first.span().equals(step.span())
                                        ? List.of()
                                        : refusals.stream()
                                                .map(refusal ->
                                                        new Note(refusal.span(), "Refused because " + refusal.reason()))
                                                .toList()));
            }
        }
    }
}
