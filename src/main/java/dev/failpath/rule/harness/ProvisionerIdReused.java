package dev.failpath.rule.harness;

import dev.failpath.consequence.Consequence;
import dev.failpath.harness.HarnessValue;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineDocument;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.StepKind;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import java.util.List;
import java.util.function.Consumer;

public final class ProvisionerIdReused extends PipelineRule {
    public ProvisionerIdReused() {
        super("provisioner-id-reused", Severity.WARNING, "Two different stacks share a provisioner identifier");
    }

    @Override
    public Consequence consequence() {
        return Consequence.DESTROYS;
    }

    @Override
    public void visitPipeline(Pipeline pipeline, List<Pipeline> project, Consumer<Finding> report) {
        for (Pipeline other : project.stream()
                .filter(each -> sharesRecords(pipeline.document(), each.document()))
                .filter(each -> !areBranches(pipeline.document(), each.document()))
                .toList()) {
            for (PipelineStep own : pipeline.applies()) {
                for (PipelineStep theirs : other.applies()) {
                    if (own.family() != StepKind.Family.CLOUD
                            && own.provisionerId().isLiteral()
                            && own.isSameStackAs(theirs)) {
                        pipeline.stackOf(own)
                                .flatMap(stack -> other.stackOf(theirs).flatMap(stack::differenceFrom))
                                .ifPresent(what -> report.accept(
                                        own.span().compareTo(theirs.span()) > 0
                                                ? finding(own, theirs, what)
                                                : finding(theirs, own, what)));
                    }
                }
            }
        }
    }

    /** Whether two documents are variants of one text with one identifier. Those never exist together. */
    private static boolean areBranches(PipelineDocument one, PipelineDocument other) {
        return !one.equals(other)
                && one.head().span().file().equals(other.head().span().file())
                && one.identifier().equals(other.identifier());
    }

    /**
     * Whether Harness keeps the documents' Applies in one project's records. Two versions of one template never run
     * side by side.
     */
    private static boolean sharesRecords(PipelineDocument one, PipelineDocument other) {
        return !one.project().isEmpty()
                && !HarnessValue.isExpression(one.project() + one.organisation())
                && one.project().equals(other.project())
                && one.organisation().equals(other.organisation())
                && !(one.isTemplate()
                        && other.isTemplate()
                        && one.identifier().equals(other.identifier())
                        && !one.file().equals(other.file()));
    }

    private Finding finding(PipelineStep later, PipelineStep earlier, String what) {
        return Finding.of(
                        this,
                        later.span(),
                        "`" + later.provisionerId().text() + "` is also the identifier of an Apply with another "
                                + what,
                        "Give each stack a `provisionerIdentifier` of its own, in its Plan, Apply, Destroy and rollback steps alike. If Harness keeps the state, that is stored under it too: move the state first.")
                .withPath(
                        List.of(
                                new Note(
                                        earlier.span(),
                                        "`" + Pipeline.addressOf(earlier, false)
                                                + "` is recorded under the identifier, for the whole project"),
                                new Note(
                                        later.span(),
                                        "`" + Pipeline.addressOf(later, false)
                                                + "` is rolled back, and the newest record is applied: that of the other stack")));
    }
}
