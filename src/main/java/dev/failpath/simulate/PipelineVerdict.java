package dev.failpath.simulate;

import dev.failpath.harness.Kind;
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

    static PipelineVerdict of(Execution run) {
        StepFault fault = run.fault();
        if (!run.destroyedOnFailure().isEmpty()
                || run.undoings().stream().anyMatch(undoing -> undoing.effect() == Undoing.Effect.DESTROY)) {
            return DESTROYS;
        }
        if (fault == null) {
            return UNREACHED;
        }
        if (run.reached().stream()
                .anyMatch(step -> run.results().get(step) == Execution.Result.IGNORED
                        && (step.is(Kind.Role.APPLY) || step.is(Kind.Role.DESTROY)))) {
            return SILENT;
        }
        if (!run.stranded().isEmpty()) {
            return STRANDED;
        }
        List<Undoing> restoring = run.undoings().stream()
                .filter(undoing -> undoing.effect() == Undoing.Effect.REAPPLY)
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
