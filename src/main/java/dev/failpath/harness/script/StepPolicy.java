package dev.failpath.harness.script;

import dev.failpath.consequence.FailureTerms;
import dev.failpath.harness.FailureAction;
import dev.failpath.harness.FailureStrategies;
import dev.failpath.harness.HarnessValue;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.StrategyAction;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.RerunPolicy;
import dev.failpath.host.StatedFailurePolicy;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * What the failure strategy in force does when a step's script exits with an error.
 *
 * @param isRerunByGroup a later step has {@code RetryStepGroup}, and so may run this one again after it has succeeded
 */
public record StepPolicy(StrategyAction strategy, boolean isRollback, String timeout, boolean isRerunByGroup) {
    static StepPolicy of(PipelineStep step, List<PipelineStep> groupRetriers) {
        return new StepPolicy(
                strategyOf(step),
                !step.section().isForward(),
                step.timeout(),
                groupRetriers.stream().anyMatch(later -> rerunsEarlier(later, step)));
    }

    private static StrategyAction strategyOf(PipelineStep step) {
        return step.strategies().forError(FailureStrategies.ORDINARY_ERROR);
    }

    /** Whether a failure of the step makes Harness start its group again. */
    static boolean retriesGroup(PipelineStep step) {
        return !step.groups().isEmpty()
                && strategyOf(step).chain().stream()
                        .anyMatch(action -> action.action() == FailureAction.RETRY_GROUP && action.retries() > 0);
    }

    /** Whether a failure of one step runs an earlier step of its innermost group again. */
    public static boolean rerunsEarlier(PipelineStep failing, PipelineStep earlier) {
        return retriesGroup(failing)
                && earlier.isBefore(failing)
                && failing.runConditions()
                        .get(failing.runConditions().size() - 2)
                        .position()
                        .contains(earlier.position());
    }

    /** Returns the action that retries the step, if there is one. */
    public Optional<StrategyAction> retry() {
        return strategy.chain().stream().filter(action -> action.retries() > 0).findFirst();
    }

    /** A rollback step whose errors are ignored is best effort on purpose: the steps after it still have to run. */
    public FailureTerms terms() {
        boolean ignoresErrors = strategy.last().action().dropsTheError();
        return new FailureTerms(isRollback && ignoresErrors, ignoresErrors, FailureTerms.Rerun.CHEAP);
    }

    FailurePolicy failurePolicy(Span header, boolean collectsOutputs) {
        StrategyAction last = strategy.last();
        Span written = Objects.requireNonNullElse(last.span(), header);
        boolean ignores = terms().ignoresErrors();
        String run = isRollback ? "rollback" : "pipeline";
        return new StatedFailurePolicy(
                terms(),
                retry().isPresent() && !ignores ? "attempt" : run,
                new Note(
                        written,
                        "The step fails, and "
                                + switch (last.action()) {
                                    case IGNORE, MARK_AS_SUCCESS ->
                                        "`" + last.action().label() + "` lets the " + run + " go on";
                                    case STAGE_ROLLBACK, PIPELINE_ROLLBACK ->
                                        "`" + last.action().label() + "` rolls the deployment back";
                                    case UNKNOWN -> "a strategy that is not known decides what follows";
                                    default -> "so does the " + run;
                                }),
                new Note(
                        header,
                        "The step counts as a success, and the " + run + " goes on"
                                + (collectsOutputs
                                        ? ". By Harness's source of 2023, the script's last command is one that collects `outputVariables`"
                                        : "")),
                new Note(
                        header,
                        "The step runs until its timeout" + (HarnessValue.isExpression(timeout) ? "" : " of " + timeout)
                                + ", and then fails"),
                ignores
                        ? new FailurePolicy.Setting(
                                last.action().label(),
                                written,
                                "Write `" + FailureAction.FAIL.label() + "` in place of `"
                                        + last.action().label() + "`")
                        : null,
                // A strategy that is a runtime input may well retry.
                retry().isPresent() || strategy.includes(FailureAction.UNKNOWN),
                true);
    }

    RerunPolicy rerunPolicy(Span header) {
        Note cause = retry().filter(unused -> !isRerunByGroup)
                .map(retry -> new Note(
                        Objects.requireNonNullElse(retry.span(), header),
                        "A later command fails, and `" + retry.action().label() + "` runs the whole script again"))
                .orElse(new Note(header, "A later step of the group fails, and `RetryStepGroup` runs this one again"));
        return new RerunPolicy(retry().isPresent() || isRerunByGroup, cause, null);
    }
}
