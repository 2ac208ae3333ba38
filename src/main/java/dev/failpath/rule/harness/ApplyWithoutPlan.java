package dev.failpath.rule.harness;

import dev.failpath.consequence.Consequence;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineDocument;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.StepKind;
import dev.failpath.harness.StepSection;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

public final class ApplyWithoutPlan extends PipelineRule {
    public ApplyWithoutPlan() {
        super("apply-without-plan", Severity.ERROR, "A step inherits a plan that no step has made");
    }

    @Override
    public Consequence consequence() {
        return Consequence.REJECTED;
    }

    @Override
    public void visitPipeline(Pipeline pipeline, List<Pipeline> project, Consumer<Finding> report) {
        for (PipelineStep inheritor :
                pipeline.steps(step -> step.inheritsPlan() && step.section() != StepSection.MISPLACED)) {
            boolean isCloud = inheritor.family() == StepKind.Family.CLOUD;
            boolean seesAll =
                    isCloud ? pipeline.document().form() == PipelineDocument.Form.PIPELINE : pipeline.hasStages();
            if (seesAll && pipeline.plansFor(inheritor).isEmpty()) {
                String command = inheritor.is(StepKind.Role.APPLY) ? "Apply" : "Destroy";
                List<Note> path = new ArrayList<>();
                pipeline.steps(step -> step.is(StepKind.Role.PLAN) && step.family() == inheritor.family()).stream()
                        .min(Comparator.comparing((PipelineStep plan) -> !plan.mayMatch(inheritor))
                                .thenComparing(plan -> !plan.stage().equals(inheritor.stage())))
                        .ifPresent(plan -> path.add(new Note(
                                plan.span(), "This Plan does not serve: " + whyNot(plan, inheritor, command))));
                path.add(new Note(inheritor.span(), "The step finds no plan, and fails on every run"));
                report.accept(Finding.of(
                                this,
                                inheritor.span(),
                                "This " + command + " inherits a plan for `"
                                        + inheritor.provisionerId().text() + "` that no earlier step makes",
                                isCloud
                                        ? "Add an earlier run with `runType: Plan` and this identifier, or use `PlanAndApply`, which leaves no plan to review first."
                                        : "Put a Plan with this identifier and `command: " + command
                                                + "` before it, in the same stage. Or use "
                                                + (inheritor.is(StepKind.Role.APPLY)
                                                        ? "`Inline`, with `configFiles` under `configuration.spec`."
                                                        : "`InheritFromApply`, if an Apply with this identifier has run."))
                        .withPath(path));
            }
        }
    }

    private static String whyNot(PipelineStep plan, PipelineStep inheritor, String command) {
        if (!plan.mayMatch(inheritor)) {
            return "it is for `" + plan.provisionerId().text() + "`";
        }
        if (!plan.mayPlanFor(inheritor)) {
            return "it needs a `configuration` with `command: " + command + "`";
        }
        return plan.isBefore(inheritor) ? "it is in another stage" : "it does not end before the step starts";
    }
}
