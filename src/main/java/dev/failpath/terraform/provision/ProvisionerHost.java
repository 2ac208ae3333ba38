package dev.failpath.terraform.provision;

import dev.failpath.flow.trace.Unread;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.HostDeclaration;
import dev.failpath.host.RerunPolicy;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.ScriptEditor;
import dev.failpath.host.ScriptHost;
import dev.failpath.source.Limit;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.GraphConsequences;
import java.util.function.Supplier;

/**
 * A provisioner as a script host, over all its instances, its module's callers and the sides of its unknown conditions.
 *
 * @param consequences worked out on request, because that may read further modules
 */
public record ProvisionerHost(
        Resource resource, Provisioner provisioner, ScriptAnalysis analysis, Supplier<GraphConsequences> consequences)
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
        return new RerunPolicy(resource.mayRunAgainOnItsTarget(provisioner), new Note(provisioner.header(), cause));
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
        return new ProvisionerHost(resource, provisioner, other, consequences);
    }

    /** Records that a limit has left a part of the script unread. A provisioner with no script stays as it is. */
    ProvisionerHost cutShortBy(Limit limit) {
        return with(analysis.withUnread(provisioner.scriptArgumentNames().stream()
                .limit(1)
                .map(argument -> Unread.pastLimit(limit, argument))
                .toList()));
    }
}
