package dev.failpath.rule.terraform;

import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.provision.ProvisionerHost;
import dev.failpath.terraform.revision.ModuleRevision;
import dev.failpath.terraform.revision.PlannedCleanups;
import java.util.Optional;
import java.util.function.Consumer;

/** A rule about Terraform configuration. It overrides the {@code visit} methods that it needs. */
public abstract class TerraformRule extends Rule {
    protected TerraformRule(String id, Severity defaultSeverity, String summary) {
        super(id, defaultSeverity, summary);
    }

    /** Visits a module as it is written. A module with no provisioner, connection or {@code removed} block is skipped. */
    public void visitModule(ModuleConfig module, Consumer<Finding> report) {}

    /** Visits a provisioner, with its resource and the analysis of its scripts. */
    public void visitProvisioner(ProvisionerHost host, Consumer<Finding> report) {}

    /** Visits all the provisioners of a module together, with its graph and its scopes. A module with none is skipped. */
    public void visitAnalysis(ModuleAnalysis analysis, Consumer<Finding> report) {}

    /** Visits a module that has changed since the revision of {@code --since}. */
    public void visitRevision(ModuleRevision revision, Consumer<Finding> report) {}

    /** Visits one thing that the plan of {@code --plan} does to a cleanup. */
    public void visitPlan(PlannedCleanups.Effect effect, Consumer<Finding> report) {}

    /** Names the objects of an effect for a message, as in "`a.b[0]` and 2 more". */
    static String objectsOf(PlannedCleanups.Effect effect) {
        int more = effect.objects().size() - 1;
        return "`" + effect.objects().get(0) + "`" + (more > 0 ? " and " + more + " more" : "");
    }

    /** Returns the fix for a finding of {@link #visitModule}, where the fix depends on what the provisioner's script does. */
    public Optional<Fix> fixFor(Finding finding, ProvisionerHost host) {
        return Optional.empty();
    }
}
