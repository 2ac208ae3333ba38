package dev.failpath.terraform.deploy;

import dev.failpath.consequence.FailureTerms;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.source.Hole;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.provision.ProvisionerSteps;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One object of a deployment: an instance of a resource, or a module that is not in the project.
 *
 * @param vertex the position of its block in {@link Deployment#vertices}
 * @param module the address of its module's instance, with a closing dot unless that is the root
 * @param key the instance key as in an address, such as {@code [0]}
 * @param triggers what is read by the arguments whose change replaces the object
 * @param arguments what is read by the arguments whose change updates the object in place
 * @param removal what happens to the object if it comes from a {@code removed} block
 * @param steps null for a module
 */
public record Instance(
        String address,
        int vertex,
        String module,
        String key,
        List<Provisioner> provisioners,
        Lifecycle lifecycle,
        Reads triggers,
        Reads arguments,
        List<ReplaceTrigger> replaceTriggers,
        Removal removal,
        @Nullable ProvisionerSteps steps,
        Scripts scripts) {
    /**
     * The other objects that some arguments read, by address.
     *
     * @param identities the objects whose replacement gives the arguments another value
     * @param outputs the objects whose every change makes the arguments unknown at plan time
     * @param varies the arguments are different on every run
     */
    public record Reads(Set<String> identities, Set<String> outputs, boolean varies) {
        static Reads of(List<Value> values) {
            Set<String> identities = new HashSet<>();
            Set<String> outputs = new HashSet<>();
            Hole all = Hole.derived("", Values.holes(values));
            for (Hole.Mark mark : all.marks()) {
                if (mark instanceof ModuleInstance.ReadsObject read) {
                    (read.isOutput() ? outputs : identities).add(read.address());
                }
            }
            return new Reads(identities, outputs, all.varies());
        }
    }

    /** One object in {@code replace_triggered_by}, and which of its changes count. */
    public record ReplaceTrigger(String address, boolean onUpdate, boolean onReplace) {}

    /** Gives the provisioners of the create or the destroy phase, ready to be run. */
    public interface Scripts {
        PhaseRunner of(boolean atDestroy);
    }

    /** Whether the object is only dropped from the state, and not destroyed, when it is removed or replaced. */
    public boolean isForgotten() {
        return removal == Removal.FORGETS || lifecycle.skipDestroy() != null;
    }

    public FailureTerms termsOf(Provisioner provisioner) {
        return Objects.requireNonNull(steps).termsOf(provisioner);
    }

    public List<Provisioner> phase(boolean atDestroy) {
        return provisioners.stream()
                .filter(provisioner -> provisioner.atDestroy() == atDestroy)
                .toList();
    }

    /** The name of one of the instance's provisioners as {@code --fail} takes it: {@code aws_instance.web[0]:2}. */
    public String nameOf(Provisioner provisioner) {
        return address + ":" + provisioner.index();
    }
}
