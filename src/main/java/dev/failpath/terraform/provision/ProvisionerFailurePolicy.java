package dev.failpath.terraform.provision;

import dev.failpath.consequence.FailureTerms;
import dev.failpath.hcl.Attribute;
import dev.failpath.host.FailurePolicy;
import dev.failpath.source.Note;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.GraphConsequences;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What Terraform does when a provisioner fails: it taints the resource and skips its dependents, or stops the destroy. */
public record ProvisionerFailurePolicy(
        Resource resource, Provisioner provisioner, Supplier<GraphConsequences> consequences) implements FailurePolicy {
    @Override
    public @Nullable Setting errorsIgnoredBy() {
        return settingOf(provisioner.errorsIgnoredBy());
    }

    @Override
    public @Nullable Setting retriesAskedBy() {
        return settingOf(provisioner.retriesAskedBy());
    }

    private static @Nullable Setting settingOf(@Nullable Attribute argument) {
        return argument == null ? null : new Setting(argument.name(), argument.span());
    }

    @Override
    public FailureTerms terms() {
        return new ProvisionerSteps(resource).termsOf(provisioner);
    }

    @Override
    public String runName() {
        return provisioner.atDestroy() ? "destroy" : "apply";
    }

    @Override
    public Note afterHang() {
        return new Note(
                provisioner.header(),
                "A provisioner has no time limit, so the run hangs, and holds the state's lock, until someone kills it");
    }

    @Override
    public Note afterFailure() {
        if (provisioner.continuesOnFailure() || provisioner.atDestroy()) {
            return afterFailureOf(provisioner);
        }
        GraphConsequences graph = consequences.get();
        String without = resource.hasDestroyProvisioner() ? " without its destroy steps" : "";
        String next =
                switch (terms().rerun()) {
                    case REFUSED -> ". With `prevent_destroy`, every later plan fails";
                    case REPLACES ->
                        ". The next apply destroys " + (resource.isMachine() ? "the machine" : "it") + without
                                + ", and makes a new one";
                    case CHEAP, NEVER -> without.isEmpty() ? "" : ". The next apply replaces it" + without;
                };
        return new Note(
                provisioner.header(),
                "The apply fails" + (graph.dependents().get().isEmpty() ? " and " : ", ") + name(provisioner)
                        + " is tainted" + skipped(graph) + next);
    }

    /** What follows from a failure, in words that need no dependency graph. */
    public static Note afterFailureOf(Provisioner provisioner) {
        if (provisioner.continuesOnFailure()) {
            return new Note(provisioner.header(), "`on_failure = continue` hides the error, and the work stays undone");
        }
        return new Note(
                provisioner.header(),
                provisioner.atDestroy()
                        ? "The destroy stops, and " + name(provisioner) + " stays with all that it depends on"
                        : "The apply fails, " + name(provisioner) + " is tainted, and what depends on it is skipped");
    }

    @Override
    public Note afterFalseSuccess() {
        if (provisioner.atDestroy()) {
            return new Note(
                    provisioner.header(),
                    "Terraform destroys " + name(provisioner) + ", and what the step should have cleaned up stays");
        }
        GraphConsequences graph = consequences.get();
        boolean isLast = resource.provisioners().stream()
                .noneMatch(other -> other.index() > provisioner.index() && !other.atDestroy());
        return new Note(
                provisioner.header(),
                (isLast ? "" : "Unless a later step fails, ") + "Terraform records " + name(provisioner) + " as created"
                        + builtOn(graph)
                        + (graph.replacedOnEveryApply()
                                ? ", and reports success"
                                : ", and no later apply runs the step again"));
    }

    private static String builtOn(GraphConsequences graph) {
        List<String> all = graph.dependents().get();
        String count = (all.size() < GraphConsequences.MOST_DEPENDENTS ? "" : "at least ") + all.size();
        return all.isEmpty()
                ? ""
                : all.size() == 1
                        ? ", builds 1 resource on it (`" + all.get(0) + "`)"
                        : ", builds " + count + " resources on it (`" + all.get(0) + "` first)";
    }

    private static String skipped(GraphConsequences graph) {
        List<String> all = graph.dependents().get();
        String and = all.size() < GraphConsequences.MOST_DEPENDENTS ? " and " : " and at least ";
        return all.isEmpty()
                ? ""
                : ", and it skips `" + all.get(0) + "`" + (all.size() > 1 ? and + (all.size() - 1) + " more" : "");
    }

    private static String name(Provisioner provisioner) {
        return "`" + provisioner.address() + "`";
    }
}
