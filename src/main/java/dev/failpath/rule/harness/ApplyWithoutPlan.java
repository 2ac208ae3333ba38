package dev.failpath.rule.harness;

import dev.failpath.harness.Document;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.StepKind;
import dev.failpath.harness.StepSection;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

public final class ApplyWithoutPlan extends Rule {
    public ApplyWithoutPlan() {
        super("apply-without-plan", Severity.ERROR, "A step inherits a plan that no step has made");
    }

    @Override
    public void visitPipeline(Pipeline pipeline, List<Pipeline> project, Consumer<Finding> report) {
        for (PipelineStep heir : pipeline.steps(step -> step.inheritsPlan() && step.section() != StepSection.STRAY)) {
            boolean isCloud = heir.family() == StepKind.Family.CLOUD;
            boolean seesAll = isCloud ? pipeline.document().form() == Document.Form.PIPELINE : pipeline.hasStages();
            if (seesAll && pipeline.plansFor(heir).isEmpty()) {
                String command = heir.is(StepKind.Role.APPLY) ? "Apply" : "Destroy";
                List<Note> path = new ArrayList<>();
                pipeline.steps(step -> step.is(StepKind.Role.PLAN) && step.family() == heir.family()).stream()
                        .min(Comparator.comparing((PipelineStep plan) -> !plan.mayMatch(heir))
                                .thenComparing(plan -> !plan.stage().equals(heir.stage())))
                        .ifPresent(plan -> path.add(
                                new Note(plan.place(), "This Plan does not serve: " + whyNot(plan, heir, command))));
                path.add(new Note(heir.place(), "The step finds no plan, and fails on every run"));
                report.accept(Finding.of(
                                this,
                                heir.place(),
                                "This " + command + " inherits a plan for `"
                                        + heir.provisionerId().text() + "` that no earlier step makes",
                                isCloud
                                        ? "Add an earlier run with `runType: Plan` and this identifier, or use `PlanAndApply`."
                                        : "Put a Plan with this identifier and `command: " + command
                                                + "` before it, in the same stage. Or use "
                                                + (heir.is(StepKind.Role.APPLY) ? "`Inline`." : "`InheritFromApply`."))
                        .withPath(path));
            }
        }
    }

    private static String whyNot(PipelineStep plan, PipelineStep heir, String command) {
        if (!plan.mayMatch(heir)) {
            return "it is for `" + plan.provisionerId().text() + "`";
        }
        if (!plan.mayPlanFor(heir)) {
            return "it needs a `configuration` with `command: " + command + "`";
        }
        return plan.isBefore(heir) ? "it is in another stage" : "it does not end before the step starts";
    }
}
