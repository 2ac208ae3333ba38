package dev.failpath.rule.terraform;

import dev.failpath.consequence.Consequence;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.host.HostDefect;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.HostVisitor;
import dev.failpath.rule.Severity;
import dev.failpath.rule.script.FailurePaths;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.ProvisionerReference;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.latent.LatentFailure;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.provision.ProvisionerFailurePolicy;
import dev.failpath.terraform.provision.ProvisionerHost;
import dev.failpath.terraform.validate.DestroyReferences;
import dev.failpath.terraform.validate.Rejection;
import dev.failpath.terraform.validate.RuntimeErrorChecks;
import dev.failpath.terraform.validate.SchemaChecks;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

public final class LatentError extends TerraformRule implements HostVisitor {
    /** Groups what one kind of edit mends in a resource, such as all the commands that lack {@code sudo}. */
    private record SameHelp(Span resource, String help) implements Cause {}

    public LatentError() {
        super("latent-error", Severity.ERROR, "A step passes validation, and is sure to fail or never to run");
    }

    @Override
    public Consequence consequence() {
        return Consequence.REJECTED;
    }

    /** A provisioner's defects depend on the rest of its module, so {@link #visitAnalysis} reports those. */
    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        if (host instanceof ProvisionerHost) {
            return;
        }
        for (HostDefect defect : host.defects()) {
            report.accept(Finding.of(this, defect.span(), defect.message(), defect.help())
                    .withConsequence(defect.consequence())
                    .inHost(host.declaration())
                    .withCause(new SameHelp(host.owner(), defect.help()))
                    .withPath(defect.path()));
        }
        for (Hazard.Defect defect : host.trace().hazards(Hazard.Defect.class)) {
            Span at = defect.location().span();
            report.accept(Finding.of(this, at, defect.message(), defect.help())
                    .withConsequence(
                            defect.isSure()
                                    ? Consequence.REJECTED
                                    : host.failurePolicy().terms().ofFailedRun(Consequence.STUCK))
                    .inHost(host.declaration())
                    .withCause(new SameHelp(host.owner(), defect.help()))
                    .withPath(FailurePaths.from(
                            host,
                            defect.location(),
                            new Note(at, "This fails when it runs"),
                            host.failurePolicy().afterFailure())));
        }
    }

    @Override
    public void visitAnalysis(ModuleAnalysis analysis, Consumer<Finding> report) {
        for (LatentFailure failure : LatentFailure.in(analysis)) {
            ProvisionerHost host = failure.host();
            List<Note> path = new ArrayList<>(failure.callers().stream()
                    .map(call -> new Note(call, "The step runs this script"))
                    .toList());
            path.add(new Note(failure.span(), "`validate` and `plan` accept this, and it fails when it runs"));
            path.add(ProvisionerFailurePolicy.afterFailureOf(host.provisioner()));
            report.accept(Finding.of(this, failure.span(), failure.message(), failure.help())
                    .withConsequence(failure.isSure() ? Consequence.REJECTED : Consequence.STUCK)
                    .inHost(host.provisioner())
                    .withCause(new SameHelp(host.owner(), failure.help()))
                    .withPath(path));
        }
    }

    @Override
    public void visitModule(ModuleConfig module, Consumer<Finding> report) {
        List<Rejection> certain = new ArrayList<>(RuntimeErrorChecks.of(module));
        certain.addAll(SchemaChecks.of(
                module, module.resources().stream().filter(Resource::isRemoved).toList()));
        for (ProvisionerReference use : DestroyReferences.failingAtDestroy(module)) {
            certain.add(new Rejection(
                    use.reference().span(),
                    "`" + use.name() + "` is not available at destroy time",
                    DestroyReference.help(use),
                    use.cleanups().stream().findFirst().orElse(null)));
        }
        for (Rejection rejection : certain) {
            List<Note> path = new ArrayList<>(List.of(
                    new Note(rejection.span(), "`validate` and `plan` accept this, and the step fails when it runs")));
            Provisioner provisioner = rejection.provisioner();
            if (provisioner != null && !provisioner.continuesOnFailure()) {
                path.add(ProvisionerFailurePolicy.afterFailureOf(provisioner));
            }
            report.accept(Finding.of(this, rejection.span(), rejection.message(), rejection.help())
                    .inHost(provisioner)
                    .withPath(path));
        }
    }
}
