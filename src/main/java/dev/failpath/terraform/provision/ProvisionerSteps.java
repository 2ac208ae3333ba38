package dev.failpath.terraform.provision;

import dev.failpath.consequence.FailureTerms;
import dev.failpath.consequence.LostCleanup;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.flow.ScriptedStep;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.trace.Trace;
import dev.failpath.hcl.Expr;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Describes a resource's provisioners to the interpreter and the model of consequences, for {@code check} and {@code simulate} alike. */
public record ProvisionerSteps(Resource resource) {
    /** Returns a runner for some provisioners of one phase, with the actions of each. */
    public PhaseRunner runnerOf(Map<Provisioner, List<MachineAction>> actions, ScriptAnalyser analyser) {
        return new PhaseRunner(analyser, stepsOf(actions));
    }

    List<ScriptedStep> stepsOf(Map<Provisioner, List<MachineAction>> actions) {
        List<ScriptedStep> steps = new ArrayList<>();
        actions.forEach((provisioner, own) ->
                steps.add(new ScriptedStep(own, machineOf(provisioner), provisioner.errorsIgnoredBy() != null)));
        return steps;
    }

    /** A failed create-time provisioner taints its resource, so the next apply has to replace that. */
    public FailureTerms termsOf(Provisioner provisioner) {
        FailureTerms.Rerun rerun;
        if (provisioner.atDestroy()) {
            rerun = FailureTerms.Rerun.CHEAP;
        } else if (Lifecycle.of(resource.body()).preventsDestroy()) {
            rerun = FailureTerms.Rerun.REFUSED;
        } else {
            rerun = ProviderData.isLocalType(resource.type()) ? FailureTerms.Rerun.CHEAP : FailureTerms.Rerun.REPLACES;
        }
        return new FailureTerms(provisioner.atDestroy(), provisioner.errorsIgnoredBy() != null, rerun);
    }

    /** Returns the work that loses its cleanup if the creation fails after it. */
    public Optional<LostCleanup> lostCleanup(Function<Provisioner, Trace> traces) {
        if (!resource.hasDestroyProvisioner() || ProviderData.isLocalType(resource.type())) {
            return Optional.empty();
        }
        return LostCleanup.find(
                resource.provisioners().stream()
                        .filter(each -> !each.atDestroy())
                        .map(each -> new LostCleanup.Step(traces.apply(each), termsOf(each)))
                        .toList(),
                resource.cleanups().stream().map(traces).toList());
    }

    private ScriptedStep.Machine machineOf(Provisioner provisioner) {
        Expr host = resource.connectionArgument(provisioner, "host");
        return provisioner.type().equals(Provisioner.LOCAL_EXEC)
                ? ScriptedStep.Machine.LOCAL
                : new ScriptedStep.Machine(
                        "host = " + (host == null ? "" : host.span().text()),
                        !resource.mayRunAgainOnItsTarget(provisioner));
    }
}
