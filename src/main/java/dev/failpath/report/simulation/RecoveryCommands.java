package dev.failpath.report.simulation;

import dev.failpath.report.simulation.ScenarioView.WayOut;
import dev.failpath.simulate.terraform.ScenarioResult;
import dev.failpath.simulate.terraform.TerraformRun;
import dev.failpath.simulate.terraform.Verdict;
import dev.failpath.terraform.deploy.Instance;
import java.util.List;
import java.util.function.Supplier;

/** The commands that get a user out of a failed provisioner. */
final class RecoveryCommands {
    private RecoveryCommands() {}

    /** For the very object that failed. */
    static List<WayOut> of(ScenarioResult trial, DeploymentView account) {
        TerraformRun.Step faulty = trial.faulty();
        if (faulty == null) {
            return List.of();
        }
        return of(trial, account, account.quotedAddressOf(faulty.instance()), () -> {
            TerraformRun run = account.simulation().simulator().replacing(faulty.instance(), trial.scenario());
            return run.fails()
                    ? account.firstEventOf(run.troubles(), faulty)
                            .map(event -> "; but here that fails: " + event)
                            .orElse("")
                    : "";
        });
    }

    /** For any object that fails like this one. */
    static List<WayOut> inGeneral(ScenarioResult trial, DeploymentView account) {
        return of(trial, account, "ADDRESS", () -> "");
    }

    private static List<WayOut> of(
            ScenarioResult trial, DeploymentView account, String target, Supplier<String> catchOfReplacing) {
        TerraformRun.Step faulty = trial.faulty();
        if (faulty == null || trial.verdict() == Verdict.RECOVERS) {
            return List.of();
        }
        String engine = account.engine();
        String destroy = engine + " destroy -target=" + target;
        boolean unnoticed = faulty.isIgnored() || !faulty.scene().kind().fails();
        WayOut forget = new WayOut(
                engine + " state rm " + target,
                "forgets the object: no destroy step runs, and all that it stands for stays, unmanaged");
        if (faulty.provisioner().atDestroy()) {
            return unnoticed
                    ? List.of()
                    : List.of(
                            new WayOut(
                                    destroy,
                                    "starts over from the first destroy step, so it works once you have mended or put back what that needs"),
                            forget);
        }
        Instance instance = account.simulation().topology().instance(faulty.instance());
        if (unnoticed) {
            return List.of(new WayOut(
                    engine + " apply -replace=" + target,
                    (instance.isForgotten() ? "forgets" : "destroys")
                            + " the object, runs all its steps again, and replaces what has it in its triggers"
                            + catchOfReplacing.get()));
        }
        WayOut keep = new WayOut(
                engine + " untaint " + target,
                "keeps the object" + (instance.isForgotten() ? "" : " and its cleanup")
                        + "; the failed step and those after it never run, so finish them by hand");
        if (instance.lifecycle().preventsDestroy()) {
            return List.of(keep, forget);
        }
        WayOut remove = new WayOut(
                destroy,
                instance.isForgotten()
                        ? "removes its dependents, and only forgets the object itself, because of `destroy = false`"
                        : "removes it and its dependents, but not what its steps made: a tainted object runs no destroy step");
        WayOut again = new WayOut(
                engine + " apply",
                "starts over from the first step, so it works once you have removed what is in its way");
        return trial.verdict() == Verdict.STUCK ? List.of(again, keep, remove, forget) : List.of(keep, remove, forget);
    }
}
