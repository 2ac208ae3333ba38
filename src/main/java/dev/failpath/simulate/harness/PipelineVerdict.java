package dev.failpath.simulate.harness;

import dev.failpath.harness.StepKind;
import java.util.List;
import java.util.Locale;

/** What a failure in a pipeline comes to, worst first. */
public enum PipelineVerdict {
    /** The pipeline reports success while an Apply or a Destroy has not done its work. */
    SILENT,
    /** A rollback destroys a stack. */
    DESTROYS,
    /** The pipeline fails, and what an Apply changed stays. */
    STRANDED,
    /** A rollback applies a configuration that leaves out some of what was deployed. */
    PARTIAL,
    RESTORES,
    /** A retry gets past it, or nothing had been changed. */
    RECOVERS,
    UNREACHED;

    static PipelineVerdict of(PipelineRun run) {
        StepFault fault = run.fault();
        if (!run.destroyedOnFailure().isEmpty()
                || run.undoings().stream().anyMatch(undoing -> undoing.effect() == RollbackResult.Effect.DESTROY)) {
            return DESTROYS;
        }
        if (fault == null) {
            return UNREACHED;
        }
        if (run.reached().stream()
                .anyMatch(step -> run.results().get(step) == PipelineRun.Result.IGNORED
                        && (step.is(StepKind.Role.APPLY) || step.is(StepKind.Role.DESTROY)))) {
            return SILENT;
        }
        if (!run.stranded().isEmpty()) {
            return STRANDED;
        }
        List<RollbackResult> restoring = run.undoings().stream()
                .filter(undoing -> undoing.effect() == RollbackResult.Effect.REAPPLY)
                .toList();
        return restoring.isEmpty()
                ? RECOVERS
                : restoring.stream().allMatch(undoing -> undoing.outside().isEmpty() && !undoing.isOwn())
                        ? RESTORES
                        : PARTIAL;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
