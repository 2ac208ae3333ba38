package dev.failpath.rule.terraform;

import dev.failpath.consequence.Consequence;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.ProvisionerReference;
import dev.failpath.terraform.validate.DestroyReferences;
import java.util.List;
import java.util.function.Consumer;

public final class DestroyReference extends TerraformRule {
    public DestroyReference() {
        super("destroy-reference", Severity.ERROR, "A destroy-time provisioner refers to more than self");
    }

    @Override
    public Consequence consequence() {
        return Consequence.REJECTED;
    }

    @Override
    public void visitModule(ModuleConfig module, Consumer<Finding> report) {
        for (ProvisionerReference use : DestroyReferences.rejectedAtLoad(module)) {
            List<Provisioner> reaching = use.cleanups();
            String subject = use.provisioner() != null
                    ? "A destroy-time provisioner"
                    : "The connection of a resource with a destroy-time provisioner";
            report.accept(Finding.of(
                            this, use.reference().span(), subject + " cannot refer to `" + use.name() + "`", help(use))
                    .inHosts(reaching)
                    .withPath(List.of(
                            new Note(
                                    reaching.get(0).header(),
                                    "This runs at destroy time, when only the object itself is sure to exist"),
                            new Note(
                                    use.reference().span(),
                                    "Terraform rejects the reference, so `init`, `plan` and `apply` all fail"))));
        }
    }

    static String help(ProvisionerReference use) {
        String name = use.name();
        if (use.isBareName()) {
            return "For a shell variable, write `$" + name + "` or `$${" + name + "}`.";
        }
        if (use.reference().root().equals("tofu")) {
            return "Write `terraform.workspace`, or pass `--engine opentofu`.";
        }
        if (use.resource().isRemoved()) {
            return "Write the value out, or read it from `self`, which holds what the object has in the state.";
        }
        List<String> names = use.reference().names();
        String key = names.get(names.size() - 1);
        String argument = use.resource().type().equals("null_resource") ? "triggers" : "input";
        String carried =
                "`" + argument + " = { " + key + " = " + name + " }`, and read `self." + argument + "." + key + "`";
        return switch (use.resource().type()) {
            case "null_resource" ->
                "Carry the value in " + carried
                        + ". Objects that already exist lack a new key, and adding one replaces them:"
                        + " read it as `try(self.triggers." + key + ", \"\")` until they are gone.";
            case "terraform_data" ->
                "Carry the value in " + carried
                        + ". Objects that already exist lack a new key until an apply has stored it,"
                        + " so apply before the next destroy or replacement.";
            default ->
                "Use an attribute of `self`, or move the provisioner to a `terraform_data` resource with " + carried
                        + ". Objects that already exist lack a new key until an apply has stored it.";
        };
    }
}
