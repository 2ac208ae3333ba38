package dev.failpath.terraform.provision;

import dev.failpath.consequence.LostCleanup;
import dev.failpath.flow.trace.Unread;
import dev.failpath.hcl.Attribute;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.HostDeclaration;
import dev.failpath.host.RerunPolicy;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.ScriptEditor;
import dev.failpath.host.ScriptHost;
import dev.failpath.source.Limit;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.GraphConsequences;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A provisioner as a script host, over all its instances, its module's callers and the sides of its unknown conditions.
 *
 * @param lostCleanup for a cleanup, the work that it is there to undo and that a failed creation leaves in place
 * @param consequences worked out on request, because that may read further modules
 */
public record ProvisionerHost(
        Resource resource,
        Provisioner provisioner,
        ScriptAnalysis analysis,
        @Nullable LostCleanup lostCleanup,
        Supplier<GraphConsequences> consequences)
        implements ScriptHost {
    @Override
    public HostDeclaration declaration() {
        return provisioner;
    }

    @Override
    public Span owner() {
        return resource.block().header();
    }

    @Override
    public FailurePolicy failurePolicy() {
        return new ProvisionerFailurePolicy(resource, provisioner, consequences);
    }

    @Override
    public RerunPolicy rerunPolicy() {
        String cause = provisioner.atDestroy()
                ? "The destroy fails or is cut short after that, and the next one starts again from the first step"
                : "A later failure, a taint or a changed trigger runs the step again on the same target";
        Attribute protection =
                provisioner.atDestroy() ? null : Lifecycle.of(resource.body()).preventDestroy();
        return new RerunPolicy(
                resource.mayRunAgainOnItsTarget(provisioner),
                new Note(provisioner.header(), cause),
                protection == null
                        ? null
                        : new RerunPolicy.Refusal(
                                new FailurePolicy.Setting(protection.name(), protection.span()),
                                "Move the provisioner to a `terraform_data` resource that has this one's id in `triggers_replace`. Terraform may replace that one."));
    }

    @Override
    public ScriptEditor editor() {
        return new ProvisionerEditor(provisioner);
    }

    @Override
    public boolean runsOverConnection() {
        return provisioner.type().equals(Provisioner.REMOTE_EXEC);
    }

    @Override
    public boolean hasOtherWork() {
        return provisioner.type().equals(Provisioner.FILE);
    }

    ProvisionerHost with(ScriptAnalysis other) {
        return new ProvisionerHost(resource, provisioner, other, lostCleanup, consequences);
    }

    /** Records that a limit has left a part of the script unread. A provisioner with no script stays as it is. */
    ProvisionerHost cutShortBy(Limit limit) {
        return with(analysis.withUnread(provisioner.scriptArgumentNames().stream()
                .limit(1)
                .map(argument -> Unread.pastLimit(limit, argument))
                .toList()));
    }
}
