package dev.failpath.report.simulation;

import dev.failpath.report.simulation.ScenarioView.WayOut;
import dev.failpath.simulate.terraform.Recovery;
import dev.failpath.simulate.terraform.ScenarioResult;
import dev.failpath.simulate.terraform.TerraformRun;
import java.util.List;

/** Words each way out of a failed provisioner as a command and its cost. */
final class RecoveryCommands {
    private RecoveryCommands() {}

    /** Returns the commands for the object that failed, ready to paste. */
    static List<WayOut> of(ScenarioResult result, ModuleView view) {
        TerraformRun.ExecutedStep step = result.faultyStep();
        return step == null
                ? List.of()
                : view.simulation().recoveriesOf(result).stream()
                        .map(recovery -> describe(recovery, step, view.quotedAddressOf(step.instance()), view))
                        .toList();
    }

    /** Returns the commands for any object that fails in the same way, with {@code ADDRESS} in place of its address. */
    static List<WayOut> inGeneral(ScenarioResult result, ModuleView view) {
        TerraformRun.ExecutedStep step = result.faultyStep();
        return step == null
                ? List.of()
                : view.simulation().generalRecoveriesOf(result).stream()
                        .map(recovery -> describe(recovery, step, "ADDRESS", view))
                        .toList();
    }

    private static WayOut describe(Recovery recovery, TerraformRun.ExecutedStep step, String address, ModuleView view) {
        String engine = view.engine();
        boolean isForgotten =
                view.simulation().topology().instance(step.instance()).isForgotten();
        return switch (recovery.action()) {
            case APPLY_AGAIN ->
                new WayOut(
                        engine + " apply",
                        "starts over from the first step, so it works once you have removed what is in its way");
            case DESTROY_AGAIN ->
                new WayOut(
                        engine + " destroy -target=" + address,
                        "starts over from the first destroy step, so it works once you have fixed or put back what that needs");
            case REPLACE ->
                new WayOut(
                        engine + " apply -replace=" + address,
                        (isForgotten ? "forgets" : "destroys")
                                + " the object, runs all its steps again, and replaces what has it in its triggers"
                                + view.firstEventOf(recovery.problems(), step)
                                        .map(event -> "; but here that fails: " + event)
                                        .orElse(""));
            case UNTAINT ->
                new WayOut(
                        engine + " untaint " + address,
                        "keeps the object" + (isForgotten ? "" : " and its cleanup")
                                + "; the failed step and those after it never run, so finish them by hand");
            case DESTROY_TAINTED ->
                new WayOut(
                        engine + " destroy -target=" + address,
                        isForgotten
                                ? "removes its dependents, and only forgets the object itself, because of `destroy = false`"
                                : "removes it and its dependents, but not what its steps made: a tainted object runs no destroy step");
            case FORGET ->
                new WayOut(
                        engine + " state rm " + address,
                        "forgets the object: no destroy step runs, and all that it stands for stays, unmanaged");
        };
    }
}
