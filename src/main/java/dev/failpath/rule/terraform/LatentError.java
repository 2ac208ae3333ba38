package dev.failpath.rule.terraform;

import dev.failpath.consequence.Consequence;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.ProvisionerReference;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.provision.ProvisionerFailurePolicy;
import dev.failpath.terraform.validate.DestroyReferences;
import dev.failpath.terraform.validate.Rejection;
import dev.failpath.terraform.validate.RuntimeErrorChecks;
import dev.failpath.terraform.validate.SchemaChecks;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

public final class LatentError extends TerraformRule {
    public LatentError() {
        super("latent-error", Severity.ERROR, "A provisioner passes validation and is sure to fail when it runs");
    }

    @Override
    public Consequence consequence() {
        return Consequence.REJECTED;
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
