package dev.failpath.simulate.harness;

import dev.failpath.consequence.Consequence;
import dev.failpath.harness.StepKind;
import dev.failpath.simulate.VerdictSeverity;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The consequence of a fault in a pipeline. */
public enum PipelineVerdict {
    /** The pipeline reports success while an Apply, a Destroy or a script has not done its work. */
    SILENT(0, VerdictSeverity.SEVERE),
    /** A rollback destroys a stack, or a retry of a script destroys data. */
    DESTROYS(1, VerdictSeverity.SEVERE),
    /** Every retry of a script fails on what its first attempt has left. */
    STUCK(2, VerdictSeverity.SEVERE),
    /** The pipeline fails, and what an Apply changed stays. */
    STRANDED(3, VerdictSeverity.HARMFUL),
    /** A rollback applies a configuration that leaves out some of what was deployed. */
    PARTIAL(4, VerdictSeverity.HARMFUL),
    /** A retry of a script does some of its work a second time. */
    LEAKS(5, VerdictSeverity.HARMFUL),
    /** A rollback applies the last successful configuration, which covers all that was deployed. */
    RESTORES(6, VerdictSeverity.MILD),
    /** A retry gets past the fault, or the run had changed nothing yet. */
    RECOVERS(7, VerdictSeverity.MILD),
    /** The run never gets to the fault. */
    UNREACHED(8, VerdictSeverity.MILD);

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

    /** Returns the worse of this verdict and the one for a consequence in a script. */
    PipelineVerdict or(Consequence inScript) {
        PipelineVerdict other =
                switch (inScript) {
                    case SILENT -> SILENT;
                    case DESTROYS -> DESTROYS;
                    case STUCK -> STUCK;
                    case LEAKS -> LEAKS;
                    case REJECTED, HANGS, REPLACES, RECOVERS -> RECOVERS;
                };
        return other.rank < rank ? other : this;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public VerdictSeverity severity() {
        return severity;
    }
}
