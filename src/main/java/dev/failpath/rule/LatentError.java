package dev.failpath.rule;

import dev.failpath.terraform.DestroyReferences;
import dev.failpath.terraform.ModuleConfig;
import dev.failpath.terraform.Provisioner;
import dev.failpath.terraform.Rejection;
import dev.failpath.terraform.Resource;
import dev.failpath.terraform.RunChecks;
import dev.failpath.terraform.SchemaChecks;
import dev.failpath.terraform.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

final class LatentError extends Rule {
    LatentError() {
        super("latent-error", Severity.ERROR, "A provisioner passes validation and is sure to fail when it runs");
    }

    @Override
    public void visitModule(ModuleConfig module, Consumer<Finding> report) {
        List<Rejection> certain = new ArrayList<>(RunChecks.of(module));
        certain.addAll(SchemaChecks.of(
                module, module.resources().stream().filter(Resource::isRemoved).toList()));
        for (Use use : DestroyReferences.hidden(module)) {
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
                path.add(FailurePaths.stepFails(provisioner));
            }
            report.accept(Finding.of(this, rejection.span(), rejection.message(), rejection.help())
                    .in(provisioner)
                    .withPath(path));
        }
    }
}
