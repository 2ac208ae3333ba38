package dev.failpath.simulate.terraform;

import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.deploy.Instance;
import dev.failpath.terraform.plan.ResourceChange;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what Terraform would plan for each instance. A survey decides this millions of times, so the loops use
 * indexes and allocate no iterator.
 */
final class Planner {
    private final Topology topology;
    private final List<Inputs> inputs;

    /** What one instance reads of other instances, with their addresses turned into indexes. */
    private record Inputs(
            Reads triggers, Reads arguments, List<Integer> replacedOnUpdateOf, List<Integer> replacedOnReplaceOf) {}

    private record Reads(List<Integer> identities, List<Integer> outputs, boolean varies) {
        /** Whether the value has changed since the run with the number {@code stored}, or is unknown at plan time. */
        boolean differFrom(int stored, TerraformState state, Plan plan) {
            for (int i = 0; i < identities.size(); i++) {
                int source = identities.get(i);
                if (plan.creates().get(source) || state.createdInRun[source] > stored) {
                    return true;
                }
            }
            for (int i = 0; i < outputs.size(); i++) {
                int source = outputs.get(i);
                if (plan.creates().get(source) || plan.updates().get(source)) {
                    return true;
                }
            }
            return varies;
        }
    }

    Planner(Topology topology) {
        this.topology = topology;
        this.inputs = topology.deployment().instances().stream()
                .map(instance -> new Inputs(
                        reads(instance.triggers()),
                        reads(instance.arguments()),
                        watched(instance, Instance.ReplaceTrigger::onUpdate),
                        watched(instance, Instance.ReplaceTrigger::onReplace)))
                .toList();
    }

    Plan destroy(TerraformState state) {
        Plan plan = Plan.empty();
        plan.destroys().or(state.present);
        return plan;
    }

    /** Returns the changes of the starting point's plan, which was made for this state. */
    Plan saved(TerraformState state) {
        Plan plan = Plan.empty();
        for (int i = 0; i < inputs.size(); i++) {
            List<ResourceChange.Action> actions = topology.instance(i).prior().planned();
            plan.creates().set(i, actions.contains(ResourceChange.Action.CREATE));
            plan.updates().set(i, actions.contains(ResourceChange.Action.UPDATE));
            plan.destroys()
                    .set(
                            i,
                            actions.contains(ResourceChange.Action.DELETE)
                                    || actions.contains(ResourceChange.Action.FORGET));
            Inputs own = inputs.get(i);
            plan.retriggered()
                    .set(
                            i,
                            plan.replaces(i)
                                    && !own.triggers().varies()
                                    && (state.needsReplacement.get(i)
                                            || isTriggered(own, state.createdInRun[i], state, plan)));
        }
        return plan;
    }

    Plan apply(TerraformState state, @Nullable Integer replaced) {
        Plan plan = Plan.empty();
        for (int i = 0; i < inputs.size(); i++) {
            Inputs own = inputs.get(i);
            if (topology.instance(i).removal() != Removal.NONE) {
                plan.destroys().set(i, state.present.get(i));
            } else if (!state.present.get(i)) {
                plan.creates().set(i);
            } else if (state.needsReplacement.get(i) || isTriggered(own, state.createdInRun[i], state, plan)) {
                // A trigger such as `timestamp()` changes by itself, and says nothing of a new machine.
                plan.retriggered().set(i, !own.triggers().varies());
                replace(i, plan);
            } else if (state.tainted.get(i) || (replaced != null && replaced == i)) {
                replace(i, plan);
            } else if (state.needsUpdate.get(i) || own.arguments().differFrom(state.writtenInRun[i], state, plan)) {
                plan.updates().set(i);
            }
        }
        return plan;
    }

    private static void replace(int instance, Plan plan) {
        plan.creates().set(instance);
        plan.destroys().set(instance);
    }

    /**
     * Whether a trigger replaces the instance. {@code replace_triggered_by} looks only at this plan, and ignores an
     * object that is created for the first time.
     */
    private static boolean isTriggered(Inputs own, int createdInRun, TerraformState state, Plan plan) {
        for (int i = 0; i < own.replacedOnUpdateOf().size(); i++) {
            if (plan.updates().get(own.replacedOnUpdateOf().get(i))) {
                return true;
            }
        }
        for (int i = 0; i < own.replacedOnReplaceOf().size(); i++) {
            if (plan.replaces(own.replacedOnReplaceOf().get(i))) {
                return true;
            }
        }
        return own.triggers().differFrom(createdInRun, state, plan);
    }

    private Reads reads(Instance.Reads reads) {
        return new Reads(numbers(reads.identities().stream()), numbers(reads.outputs().stream()), reads.varies());
    }

    private List<Integer> watched(Instance instance, Predicate<Instance.ReplaceTrigger> counts) {
        return numbers(instance.replaceTriggers().stream().filter(counts).map(Instance.ReplaceTrigger::address));
    }

    private List<Integer> numbers(Stream<String> addresses) {
        return addresses
                .flatMap(address -> Stream.ofNullable(topology.numberOf(address)))
                .toList();
    }
}
