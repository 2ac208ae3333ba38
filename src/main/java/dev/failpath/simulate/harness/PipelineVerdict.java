package dev.failpath.simulate.harness;

import dev.failpath.harness.StepKind;
import dev.failpath.simulate.VerdictSeverity;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The consequence of a fault in a pipeline. */
public enum PipelineVerdict {
    /** The pipeline reports success while an Apply or a Destroy has not done its work. */
    SILENT(0, VerdictSeverity.SEVERE),
    /** A rollback destroys a stack. */
    DESTROYS(1, VerdictSeverity.SEVERE),
    /** The pipeline fails, and what an Apply changed stays. */
    STRANDED(2, VerdictSeverity.HARMFUL),
    /** A rollback applies a configuration that leaves out some of what was deployed. */
    PARTIAL(3, VerdictSeverity.HARMFUL),
    /** A rollback applies the last successful configuration, which covers all that was deployed. */
    RESTORES(4, VerdictSeverity.MILD),
    /** A retry gets past the fault, or the run had changed nothing yet. */
    RECOVERS(5, VerdictSeverity.MILD),
    /** The run never gets to the fault. */
    UNREACHED(6, VerdictSeverity.MILD);

    static final Comparator<PipelineVerdict> WORST_FIRST = Comparator.comparingInt(verdict -> verdict.rank);

    private final int rank;
    private final VerdictSeverity severity;

    PipelineVerdict(int rank, VerdictSeverity severity) {
        this.rank = rank;
        this.severity = severity;
    }

    static PipelineVerdict of(PipelineRun run) {
        PipelineFault fault = run.fault();
        if (!run.destroyedOnFailure().isEmpty()
                || run.rollbacks().stream().anyMatch(rollback -> rollback.effect() == RollbackResult.Effect.DESTROY)) {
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
        List<RollbackResult> restoring = run.rollbacks().stream()
                .filter(rollback -> rollback.effect() == RollbackResult.Effect.REAPPLY)
                .toList();
        return restoring.isEmpty()
                ? RECOVERS
                : restoring.stream().allMatch(rollback -> rollback.outside().isEmpty() && !rollback.isFromThisRun())
                        ? RESTORES
                        : PARTIAL;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public VerdictSeverity severity() {
        return severity;
    }
}
