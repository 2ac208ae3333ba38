package dev.failpath.consequence;

import dev.failpath.flow.StepOutcome;

/**
 * What the engine does about a failure of one step, and so what each kind of failure there comes to.
 *
 * @param isCleanup no later run makes up for work that the step leaves undone
 */
public record FailureTerms(boolean isCleanup, boolean ignoresErrors, Rerun rerun) {
    /** What it takes to run the step again after it has failed. */
    public enum Rerun {
        CHEAP,
        /** The engine first destroys the resource, such as a machine or a database, and makes a new one. */
        REPLACES,
        /** The engine refuses to, as under {@code prevent_destroy}. */
        REFUSED,
        /** Nothing runs the step again, and no later run shows that it has failed, as with a boot script. */
        NEVER
    }

    /** Returns the consequence of work that stays undone while the step counts as a success. */
    public Consequence ofLostWork() {
        return isCleanup ? Consequence.LEAKS : Consequence.SILENT;
    }

    /**
     * Returns the consequence of a fault.
     *
     * @param lasting the harm that the next run meets or does, which counts only if this run fails
     */
    public Consequence of(StepOutcome outcome, Consequence lasting) {
        if (outcome.kind() == StepOutcome.Kind.HANGS) {
            return Consequence.HANGS;
        }
        if (!outcome.kind().stopsRun(ignoresErrors)) {
            return outcome.losesWork() ? ofLostWork() : Consequence.RECOVERS;
        }
        return ofFailedRun(lasting);
    }

    /** Returns the consequence of a fault that fails the step whenever it runs. */
    public Consequence ofLastingFault() {
        return rerun == Rerun.NEVER ? ofLostWork() : Consequence.STUCK;
    }

    /** Returns the consequence of a failure that stops the run. */
    public Consequence ofFailedRun(Consequence lasting) {
        return switch (rerun) {
            case CHEAP -> lasting;
            case REPLACES -> lasting.or(Consequence.REPLACES);
            case REFUSED -> Consequence.STUCK;
            case NEVER -> ofLostWork();
        };
    }
}
