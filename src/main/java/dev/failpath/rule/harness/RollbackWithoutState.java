package dev.failpath.rule.harness;

import dev.failpath.consequence.Consequence;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.Stack;
import dev.failpath.harness.StepKind;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import java.util.List;
import java.util.function.Consumer;

public final class RollbackWithoutState extends PipelineRule {
    public RollbackWithoutState() {
        super("rollback-without-state", Severity.ERROR, "A rollback step has no Terraform state to work on");
    }

    @Override
    public Consequence consequence() {
        return Consequence.SILENT;
    }

    @Override
    public void visitPipeline(Pipeline pipeline, List<Pipeline> project, Consumer<Finding> report) {
        for (PipelineStep rollback : pipeline.rollbacks()) {
            pipeline.applies().stream()
                    .filter(rollback::isSameStackAs)
                    .flatMap(apply -> pipeline.stackOf(apply).stream())
                    .filter(stack -> stack.stateStore().isMissing())
                    .findFirst()
                    .ifPresent(stack -> report.accept(finding(rollback, stack)));
        }
    }

    private Finding finding(PipelineStep rollback, Stack stack) {
        boolean isSure = stack.stateStore() == Stack.StateStore.NONE;
        String keeper = stack.step().is(StepKind.Role.PLAN) ? "the Plan" : "the Apply";
        String backend = isSure
                ? "`" + stack.folder().text() + "` declares no backend"
                : "the step has no `backendConfig`; its Terraform files were not read";
        return Finding.of(
                        this,
                        rollback.span(),
                        "This rollback has no state to work on: `skipStateStorage` is set, and " + backend,
                        "Declare a remote `backend` in the Terraform files"
                                + (isSure ? "" : " and give " + keeper + " a `backendConfig`")
                                + ", or remove `skipStateStorage` from " + keeper
                                + ". The new state starts empty: import what earlier runs have made.")
                .withSeverity(isSure ? Severity.ERROR : Severity.WARNING)
                .withPath(List.of(
                        new Note(stack.step().span(), "The state is a local file, and Harness does not keep it"),
                        new Note(
                                rollback.span(),
                                "The rollback starts from an empty state, and cannot tell what exists")));
    }
}
