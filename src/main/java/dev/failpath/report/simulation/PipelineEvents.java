package dev.failpath.report.simulation;

import static dev.failpath.simulate.harness.PipelineAssumptions.OLD_SOURCE;

import dev.failpath.harness.FailureAction;
import dev.failpath.harness.FailureStrategies;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.Stage;
import dev.failpath.harness.StepKind;
import dev.failpath.harness.StepSection;
import dev.failpath.simulate.harness.PipelineFault;
import dev.failpath.simulate.harness.PipelineRun;
import dev.failpath.simulate.harness.RollbackResult;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Words what happens in one run of a pipeline. */
record PipelineEvents(PipelineRun run, PipelineView view) {
    List<String> all() {
        List<String> events = new ArrayList<>();
        PipelineFault fault = run.fault();
        if (fault != null) {
            events.add(view.addressOf(fault.step()) + ": " + describeFailure(fault) + ".");
        }
        PipelineFault planlessFailure = run.planlessFailure();
        if (planlessFailure != null) {
            events.add(view.addressOf(planlessFailure.step()) + ": with no plan to inherit, "
                    + describeFailure(planlessFailure) + ".");
        }
        run.rolledBack().forEach(stage -> events.add(rollbackLists(stage)));
        run.rollbacks()
                .forEach(rollback ->
                        events.add(view.addressOf(rollback.step()) + ": " + describeRollback(rollback) + "."));
        run.destroyedOnFailure()
                .forEach(step -> events.add(view.addressOf(step) + ": the step destroys `"
                        + step.provisionerId().text() + "`, whatever was there before."));
        run.stranded().forEach(apply -> events.add(view.addressOf(apply) + ": " + describeStranded(apply) + "."));
        return events;
    }

    String describeFailure(PipelineFault fault) {
        String fails = fault.error().equals(FailureStrategies.TIMEOUT_ERROR)
                ? "the step runs past its " + fault.step().timeout()
                : "the step fails";
        if (fault.isAbsorbed()) {
            return fails + ", and a retry gets past it";
        }
        return fails + (fault.retries() > 0 ? " on all " + (fault.retries() + 1) + " attempts" : "")
                + (fault.strategy().forgoesRetry() ? ", the condition of its retry is false" : "")
                + (fault.strategy().includes(FailureAction.MANUAL) ? ", nobody intervenes in time" : "")
                + ", and "
                + switch (fault.strategy().last().action()) {
                    case STAGE_ROLLBACK -> "StageRollback leaves the stage's steps";
                    case PIPELINE_ROLLBACK -> "PipelineRollback revisits the stages that ran, last first";
                    case IGNORE, MARK_AS_SUCCESS -> fault.ending().label() + " drops the error, so no rollback starts";
                    case ABORT -> "Abort ends the run with no rollback";
                    case UNKNOWN -> "its strategy, which is not known, is taken to ask for no rollback";
                    default -> "no strategy asks for a rollback";
                };
    }

    private String rollbackLists(Stage stage) {
        List<String> lists = run.reached().stream()
                .filter(step -> step.stage().equals(stage) && !step.section().isForward())
                .map(step ->
                        step.section() == StepSection.PROVISIONER_ROLLBACK ? "the provisioner's" : "the execution's")
                .distinct()
                .toList();
        return "Stage " + stage.identifier()
                + (lists.isEmpty()
                        ? " has no rollback step that runs."
                        : " runs " + String.join(" and then ", lists) + " rollbackSteps"
                                + (lists.size() > 1 ? OLD_SOURCE : "") + ".");
    }

    String describeRollback(RollbackResult rollback) {
        String id = "`" + rollback.step().provisionerId().text() + "`";
        String options = rollback.step().optionPhrases().stream()
                .map(option -> ", " + option)
                .collect(Collectors.joining());
        return switch (rollback.effect()) {
            case IMPOSSIBLE -> "a rollback is not possible: state storage is skipped, and there is no backend";
            case SKIP ->
                "the rollback is skipped without an error, since "
                        + (rollback.step().family() == StepKind.Family.CLOUD
                                ? "its stage started no run for "
                                : "no Apply has succeeded for ")
                        + id + OLD_SOURCE;
            case DESTROY ->
                "the rollback destroys " + id + options + ", since it has no earlier deployment" + OLD_SOURCE;
            case REAPPLY ->
                "the rollback applies "
                        + (rollback.isFromThisRun()
                                ? "this run's first configuration again" + OLD_SOURCE
                                : "the last successful configuration again")
                        + options
                        + (rollback.restores().isEmpty()
                                ? ""
                                : ", which restores " + String.join(", ", rollback.restores()))
                        + (rollback.outside().isEmpty()
                                ? ""
                                : "; " + String.join(", ", rollback.outside())
                                        + (rollback.outside().size() == 1 ? " is" : " are") + " outside it");
        };
    }

    String describeStranded(PipelineStep apply) {
        if (run.results().get(apply) == PipelineRun.Result.OK) {
            return "nothing undoes what it applied";
        }

        return "what it built before it failed stays"
                + (run.losesStateOf(apply)
                        ? ", and is missing from the state, which Harness saves only after a success" + OLD_SOURCE
                        : "");
    }
}
