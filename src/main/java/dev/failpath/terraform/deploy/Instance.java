package dev.failpath.terraform.deploy;

import dev.failpath.consequence.FailureTerms;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.hcl.Body;
import dev.failpath.source.Hole;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.ProvisionerReference;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.config.ResourceStep;
import dev.failpath.terraform.config.StepPhase;
import dev.failpath.terraform.plan.ObjectAddress;
import dev.failpath.terraform.prior.PriorObject;
import dev.failpath.terraform.provision.ProvisionerSteps;
import dev.failpath.terraform.scope.ResourceAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One object of a deployment: an instance of a resource, or a module that is not in the project.
 *
 * @param vertex the position of its block in {@link Deployment#vertices}
 * @param triggers what is read by the arguments whose change replaces the object
 * @param arguments what is read by the arguments whose change updates the object in place
 * @param removal what happens to the object if the configuration no longer has it
 * @param removalInDestroy the same in a destroy, which ignores that a {@code removed} block says to forget the object
 * @param steps null for an object without a block
 */
public record Instance(
        ObjectAddress objectAddress,
        String address,
        int vertex,
        List<Provisioner> provisioners,
        Lifecycle lifecycle,
        Reads triggers,
        Reads arguments,
        List<ReplaceTrigger> replaceTriggers,
        Removal removal,
        Removal removalInDestroy,
        @Nullable ProvisionerSteps steps,
        Scripts scripts,
        InstanceActions actions,
        PriorObject prior) {
    /** An object of which the configuration says nothing, since its block is gone or its module is not in the project. */
    static Instance withoutBlock(
            ObjectAddress address, int vertex, Removal removal, PriorObject prior, ScriptAnalyser analyser) {
        return new Instance(
                address,
                address.toString(),
                vertex,
                List.of(),
                Lifecycle.of(new Body(List.of(), List.of())),
                Reads.NOTHING,
                Reads.NOTHING,
                List.of(),
                removal,
                removal == Removal.FORGETS ? Removal.DESTROYS_WITHOUT_CLEANUP : removal,
                null,
                atDestroy -> new PhaseRunner(analyser, List.of()),
                InstanceActions.NONE,
                prior);
    }

    /** The address of the module's instance, with a closing dot unless that is the root. */
    public String module() {
        return objectAddress.module();
    }

    /** The instance key as in an address, such as {@code [0]}. */
    public String key() {
        return objectAddress.key();
    }

    /**
     * The other objects that some arguments read, by address.
     *
     * @param identities the objects whose replacement gives the arguments another value
     * @param outputs the objects whose every change makes the arguments unknown at plan time
     * @param varies the arguments are different on every run
     */
    public record Reads(Set<String> identities, Set<String> outputs, boolean varies) {
        static final Reads NOTHING = new Reads(Set.of(), Set.of(), false);

        static Reads of(List<Value> values) {
            Set<String> identities = new HashSet<>();
            Set<String> outputs = new HashSet<>();
            Hole all = Hole.derived("", Values.holes(values));
            for (Hole.Mark mark : all.marks()) {
                if (mark instanceof ObjectScope.ReadsObject read) {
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

        /** The first reference of a cleanup that fails on the object of the starting point, for want of a key. */
        default Optional<ProvisionerReference> staleReference() {
            return Optional.empty();
        }
    }

    /** Whether the object is only dropped from the state, and not destroyed, when it is removed or replaced. */
    public boolean isForgotten() {
        return removal == Removal.FORGETS || lifecycle.skipDestroy() != null;
    }

    /** The same in a destroy, which does destroy the object of a {@code removed} block with {@code destroy = false}. */
    public boolean isForgottenInDestroy() {
        return removal == Removal.FORGETS ? removalInDestroy == Removal.FORGETS : isForgotten();
    }

    /** Whether the object exists only in the state, as a {@code terraform_data} does. */
    public boolean isProvisionerContainer() {
        return Resource.isProvisionerContainer(ResourceAttributes.typeOf(objectAddress.resource()));
    }

    public FailureTerms termsOf(ResourceStep step) {
        return step instanceof ActionStep action
                ? action.terms().failureTerms()
                : Objects.requireNonNull(steps).termsOf((Provisioner) step);
    }

    public List<ResourceStep> phase(StepPhase phase) {
        return phase.isEvent()
                ? actions.of(phase)
                : provisioners.stream()
                        .filter(provisioner -> provisioner.phase() == phase)
                        .map(ResourceStep.class::cast)
                        .toList();
    }

    /** Makes the steps of a phase ready to run. An event must have an action. */
    public PhaseRunner runnerOf(StepPhase phase) {
        return phase.isEvent() ? actions.runnerOf(phase) : scripts.of(phase == StepPhase.DESTROY);
    }

    /** The provisioners as they are written, and then the actions. */
    public List<ResourceStep> allSteps() {
        return Stream.<ResourceStep>concat(
                        provisioners.stream(),
                        StepPhase.OF_WRITES.stream().flatMap(event -> actions.of(event).stream()))
                .toList();
    }

    /** The name of a step as {@code --fail} takes it: {@code aws_instance.web[0]:2}, or {@code aws_instance.web[0]:after_create:1}. */
    public String nameOf(ResourceStep step) {
        return address + ":" + (step.phase().isEvent() ? step.phase().label() + ":" : "") + step.index();
    }
}
