package dev.failpath.rule.terraform;

import dev.failpath.consequence.Consequence;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.ProvisionerReference;
import dev.failpath.terraform.scope.InstanceScope;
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
        String own = use.resource().address() + ".";
        if (name.startsWith(own) && !InstanceScope.isRepeated(use.resource().body())) {
            return "Write `self." + name.substring(own.length()) + "`.";
        }
        if (use.provisioner() == null
                && use.cleanups().stream().allMatch(cleanup -> cleanup.type().equals(Provisioner.LOCAL_EXEC))) {
            return "The cleanup needs no connection. Move the `connection` block into each provisioner that does.";
        }
        List<String> names = use.reference().names();
        String key = names.get(names.size() - 1);
        String argument = use.resource().type().equals("null_resource") ? "triggers" : "input";
        String carried =
                "`" + argument + " = { " + key + " = " + name + " }`, and read `self." + argument + "." + key + "`";
        return switch (use.resource().type()) {
            case "null_resource" ->
                "Keep the value in the state, as a string, with " + carried
                        + ". Objects that already exist lack a new key, and adding one replaces them:"
                        + " until they are gone, read it as " + StaleTrigger.withFallback("self.triggers." + key) + ".";
            case "terraform_data" ->
                "Keep the value in the state with " + carried
                        + ". Objects that already exist lack a new key until an apply has stored it,"
                        + " so apply before the next destroy or replacement.";
            default ->
                "Use an attribute of `self`. Or move the provisioner"
                        + (use.provisioner() == null ? "s and the connection" : "")
                        + " to a `terraform_data` resource that has this one's id in `triggers_replace` and " + carried
                        + ". Apply before the next destroy or replacement.";
        };
    }
}
