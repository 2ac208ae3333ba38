package dev.failpath.rule.terraform;

import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.LostCleanup;
import dev.failpath.hcl.Attribute;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.ProvisionerReference;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.GraphConsequences;
import dev.failpath.terraform.provision.ProvisionerHost;
import dev.failpath.terraform.revision.PlannedCleanups;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

public final class SkippedCleanup extends TerraformRule {
    public SkippedCleanup() {
        super("skipped-cleanup", Severity.WARNING, "A destroy-time provisioner will silently not run");
    }

    @Override
    public Consequence consequence() {
        return Consequence.LEAKS;
    }

    @Override
    public void visitProvisioner(ProvisionerHost host, Consumer<Finding> report) {
        if (!host.provisioner().atDestroy()) {
            return;
        }
        GraphConsequences consequences = host.consequences().get();
        GraphConsequences.CreateBeforeDestroy flag = consequences.createBeforeDestroy();
        Span block = host.resource().block().header();
        Attribute skip = Lifecycle.of(host.resource().body()).skipDestroy();
        if (skip != null && !host.resource().isRemoved()) {
            report.accept(finding(
                    host.resource(),
                    host.provisioner(),
                    "This cleanup never runs, because `destroy = false` only forgets the object",
                    "If the object is to stay, delete the provisioner, or move it to "
                            + newHome(host.provisioner(), host.resource()) + ". Otherwise remove the setting.",
                    new Note(
                            skip.span(),
                            "A destroy or a replacement drops the object from the state, and leaves it in place"),
                    "No provisioner runs"));
        } else if (flag != null) {
            report.accept(finding(
                    host.resource(),
                    host.provisioner(),
                    "This cleanup does not run when the resource is replaced, because of `create_before_destroy`"
                            + (flag.inherited() ? " on `" + flag.owner() + "`" : ""),
                    flag.inherited()
                            ? "Move the cleanup to " + newHome(host.provisioner(), host.resource())
                                    + ". Or remove the setting there, or the dependency; writing `false` here does not help."
                            : "Move the cleanup to " + newHome(host.provisioner(), host.resource())
                                    + ". Or remove the setting, if the old object may go before the new one exists.",
                    new Note(
                            flag.argument(),
                            flag.inherited()
                                    ? "`" + flag.owner() + "` depends on it, and passes the setting on"
                                    : "A replacement makes the new object first"),
                    "The old object is deposed, and destroyed without its provisioners"));
        } else if (consequences.removal() == Removal.FORGETS) {
            report.accept(finding(
                    host.resource(),
                    host.provisioner(),
                    "An apply does not run this cleanup, because the `removed` block only forgets the object",
                    "If the object is to stay, delete the provisioner, and apply before any destroy, which would still destroy the object. To destroy it, write `lifecycle { destroy = true }`; OpenTofu needs it even where Terraform does not.",
                    new Note(block, "An apply drops the object from the state, and does not destroy it"),
                    "No provisioner runs"));
        } else if (consequences.removal() == Removal.DESTROYS_WITHOUT_CLEANUP) {
            report.accept(finding(
                    host.resource(),
                    host.provisioner(),
                    "Terraform skips the provisioners of a `removed` block in a child module",
                    "Move the block to the root module, with `from = module.NAME."
                            + host.resource().address() + "`.",
                    new Note(block, "Terraform matches the address as if it were written in the root module"),
                    "The object is destroyed without this step"));
        } else if (host.lostCleanup() != null) {
            report.accept(afterTaint(host, host.lostCleanup()));
        }
    }

    /** Where the configuration alone shows the same, the two findings have one place and are merged. */
    @Override
    public void visitPlan(PlannedCleanups.Effect effect, Consumer<Finding> report) {
        if (effect instanceof PlannedCleanups.Skipped skipped) {
            Resource resource = skipped.resource();
            String reason =
                    switch (skipped.reason()) {
                        case TAINTED -> "The object is tainted";
                        case DEPOSED -> "The object is deposed, since an earlier replacement was cut short";
                        case CREATES_FIRST -> "The plan makes the new object first, and deposes the old one";
                        case FORGOTTEN -> "The plan only drops the object from the state";
                    };
            resource.cleanups()
                    .forEach(cleanup -> report.accept(finding(
                            resource,
                            cleanup,
                            "The plan removes " + objectsOf(skipped) + " without this cleanup",
                            skipped.reason() == PlannedCleanups.SkipReason.TAINTED
                                    ? "Do the cleanup's work by hand. Or run `terraform untaint` on the object and plan with `-replace` for it, if the cleanup can cope with a creation that stopped halfway."
                                    : "Do the cleanup's work by hand for that object.",
                            new Note(resource.block().header(), reason),
                            "No destroy-time provisioner runs")));
        }
    }

    private Finding afterTaint(ProvisionerHost host, LostCleanup lost) {
        String work = "`" + lost.work().label() + "`";
        return finding(
                host.resource(),
                host.provisioner(),
                "This cleanup does not run if the creation fails after " + work,
                "Move " + work + " and its cleanup to " + newHome(host.provisioner(), host.resource())
                        + ". Put what must run after it in a further one, with the id of that.",
                new Note(
                        lost.work().span(),
                        work + " succeeds, a later command or step fails, and the object is tainted"),
                "The next apply replaces the object without `" + lost.undo().label() + "`");
    }

    /**
     * Reports a cleanup that an override file removes. An override with a cleanup of its own is taken to replace it on
     * purpose.
     */
    @Override
    public void visitModule(ModuleConfig module, Consumer<Finding> report) {
        Map<Span, Resource> withoutCleanup = new HashMap<>();
        module.resources().stream()
                .filter(merged -> !merged.hasDestroyProvisioner())
                .forEach(merged -> withoutCleanup.put(merged.block().header(), merged));
        for (Resource written : module.resourcesAsWritten().stream()
                .filter(Resource::hasDestroyProvisioner)
                .toList()) {
            Stream.ofNullable(withoutCleanup.get(written.block().header()))
                    .forEach(merged -> written.cleanups()
                            .forEach(lost -> report.accept(finding(
                                    written,
                                    lost,
                                    "This cleanup never runs, because an override file replaces all the provisioners of the resource",
                                    "Repeat it in the override.",
                                    new Note(
                                            merged.provisioners().get(0).header(),
                                            "One provisioner in an override replaces the whole list"),
                                    "The object is destroyed without this step"))));
        }
    }

    private Finding finding(
            Resource resource, Provisioner provisioner, String message, String help, Note cause, String outcome) {
        return Finding.of(this, provisioner.header(), message, help)
                .inHost(provisioner)
                .withCause(new Cause.At(resource.block().header()))
                .withPath(List.of(cause, new Note(provisioner.header(), outcome + ", and nothing says so")));
    }

    /** Describes a resource that lives and dies with the given one, and has all that the cleanup takes from it. */
    private static String newHome(Provisioner cleanup, Resource resource) {
        boolean connects = !cleanup.type().equals(Provisioner.LOCAL_EXEC);
        boolean readsSelf = ProvisionerReference.allIn(resource).stream()
                .filter(use -> use.provisioner() == null ? connects : cleanup.equals(use.provisioner()))
                .anyMatch(use -> use.reference().root().equals("self"));
        return "a `terraform_data` resource that has this one's id in `triggers_replace`"
                + (connects ? (readsSelf ? ", " : " and ") + "a copy of the `connection`" : "")
                + (readsSelf ? ", and in `input` what the cleanup reads from `self`" : "");
    }
}
