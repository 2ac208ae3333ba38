package dev.failpath.terraform.deploy;

import dev.failpath.source.Phrases;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.config.StepPhase;
import dev.failpath.terraform.plan.ResourceChange;
import dev.failpath.terraform.prior.PriorObject;
import dev.failpath.terraform.prior.StartingPoint;
import dev.failpath.terraform.prior.StoredInstance;
import dev.failpath.terraform.prior.StoredInstances;
import dev.failpath.terraform.scope.InstanceKey;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects what the expansion of a root module has to take for granted, and words it. */
final class Assumptions {
    private static final int MOST_NAMED = 5;

    private final Map<Kind, Set<String>> subjects = new EnumMap<>(Kind.class);

    /** Each kind has a sentence, which the list of its subjects ends. */
    enum Kind {
        NO_INSTANCE(
                "With these variables, some resources with provisioners have no instance; --var and --var-file set others"),
        SYMBOLIC("One instance, [*], stands for all where count or for_each is unknown, or above "
                + InstanceKey.MOST_INSTANCES),
        STORED_KEYS("Where count or for_each is unknown, the instances are taken to be those that exist"),
        OPAQUE("A module that is neither in the project nor installed by `terraform init` counts as one object"),
        OPAQUE_STEPS("The provisioners of a module that is not installed are unknown, and are taken to succeed"),
        NEW_INSIDES("A module that could not be read at the earlier revision is taken to be unchanged"),
        CUT_INPUT("Where an input of such a module depends on its own outputs, it is taken not to wait for that input"),
        IMPORTED("An imported object runs no create step, unless it is replaced"),
        UNTARGETED("The plan leaves out some objects, as -target does, and the run after it does not"),
        UNKNOWN_ORDER(
                "Only raw state says whether a deleted object had create_before_destroy, which orders its destroy; without it in --state, that is a guess for");

        private final String sentence;

        Kind(String sentence) {
            this.sentence = sentence;
        }
    }

    void add(Kind kind, String subject) {
        subjects.computeIfAbsent(kind, unused -> new LinkedHashSet<>()).add(subject);
    }

    /** Adds what the instances show: imports, and the gaps in a plan or a state. */
    void addForObjects(List<Instance> instances, StoredInstances stored) {
        Set<String> needed = new HashSet<>();
        instances.forEach(instance -> needed.addAll(instance.prior().dependencies()));
        boolean hasPlan = stored.start().plan() != null;
        boolean writes = !hasPlan
                || instances.stream()
                        .anyMatch(instance -> instance.prior().planned().contains(ResourceChange.Action.CREATE)
                                || instance.prior().planned().contains(ResourceChange.Action.UPDATE));
        for (Instance instance : instances) {
            PriorObject prior = instance.prior();
            StoredInstance object = stored.at(instance.address());
            if (prior.isImported()
                    && !hasPlan
                    && !instance.phase(StepPhase.CREATE).isEmpty()) {
                add(Kind.IMPORTED, instance.address());
            }
            if (hasPlan && prior.exists() && object != null && object.change() == null) {
                add(Kind.UNTARGETED, instance.address());
            }
            if (writes
                    && prior.exists()
                    && prior.createsFirst() == null
                    && instance.removal() != Removal.NONE
                    && !instance.isForgotten()
                    && (!prior.dependencies().isEmpty()
                            || needed.contains(instance.objectAddress().path()))) {
                add(Kind.UNKNOWN_ORDER, instance.address());
            }
        }
    }

    List<String> sentences(StartingPoint start, boolean hasProviderResources) {
        List<String> all = new ArrayList<>();
        subjects.forEach((kind, names) -> all.add(kind.sentence + ": " + Phrases.abbreviated(names, MOST_NAMED) + "."));
        if (start.plan() != null || !hasProviderResources) {
            return all;
        }
        all.add(
                start.state() != null
                        ? "Only a plan shows what a provider would change. Here its resources change only for a taint, for triggers, triggers_replace and keepers, or with an object that they read; --plan is exact."
                        : "Only a provider knows which arguments force a replacement. Here a changed argument updates a resource in place, except for triggers, triggers_replace and keepers.");
        return all;
    }
}
