package dev.failpath.rule.terraform;

import dev.failpath.consequence.Consequence;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Severity;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.provision.ProvisionerHost;
import dev.failpath.terraform.validate.LoadChecks;
import dev.failpath.terraform.validate.NameChecks;
import dev.failpath.terraform.validate.Rejection;
import dev.failpath.terraform.validate.SchemaChecks;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

public final class InvalidProvisioner extends TerraformRule {
    public InvalidProvisioner() {
        super("invalid-provisioner", Severity.ERROR, "Terraform rejects a provisioner, connection or removed block");
    }

    @Override
    public Consequence consequence() {
        return Consequence.REJECTED;
    }

    @Override
    public void visitModule(ModuleConfig module, Consumer<Finding> report) {
        // `validate` does not look inside the provisioners of a `removed` block.
        List<Resource> validated = module.resources().stream()
                .filter(resource -> !resource.isRemoved())
                .toList();
        for (List<Rejection> stage :
                List.of(LoadChecks.of(module), SchemaChecks.of(module, validated), NameChecks.of(module, validated))) {
            for (Rejection rejection : stage) {
                report.accept(Finding.of(this, rejection.span(), rejection.message(), rejection.help())
                        .inHost(rejection.provisioner()));
            }
        }
    }

    @Override
    public Optional<Fix> fixFor(Finding finding, ProvisionerHost host) {
        return new InventedArgumentFixes(host.provisioner(), host.trace()).fixFor(finding.span());
    }
}
