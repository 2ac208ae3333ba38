package dev.failpath.simulate;

import dev.failpath.flow.Rehearsal;
import dev.failpath.flow.Scene;
import dev.failpath.terraform.Instance;
import dev.failpath.terraform.Provisioner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One run of Terraform under a fault, and what it leaves. */
public final class TerraformRun {
    private final Topology topology;
    private final Operation operation;
    private final Ledger after;
    private final Fate[] fates;
    private final Rehearsal.@Nullable Performance[] destroySteps;
    private final Rehearsal.@Nullable Performance[] createSteps;
    private final BitSet uncleaned = new BitSet();
    private final int refusedBy;
    private boolean fails;

    /** A provisioner that ran. */
    public record Step(int instance, Provisioner provisioner, Scene scene) {
        public boolean isIgnored() {
            return scene.outcome().fails()
                    && provisioner.continuesOnFailure()
                    && scene.outcome() != Scene.Outcome.HANGS;
        }
    }

    TerraformRun(
            Topology topology,
            Scripts scripts,
            Operation operation,
            Plan plan,
            Ledger before,
            @Nullable ProvisionerFault fault) {
        this.topology = topology;
        this.operation = operation;
        this.after = before.next();
        this.fates = new Fate[topology.size()];
        this.destroySteps = new Rehearsal.Performance[fates.length];
        this.createSteps = new Rehearsal.Performance[fates.length];
        Arrays.fill(fates, Fate.UNTOUCHED);
        this.refusedBy = plan.destroys().stream()
                .filter(scripts::isProtected)
                .findFirst()
                .orElse(-1);
        this.fails = refusedBy >= 0;
        if (!fails) {
            carryOut(plan, rehearse(scripts, plan, fault));
        }
    }

    /** Plays every step as if nothing held it up, to learn which changes fail and what those hold up. */
    private Blockage rehearse(Scripts scripts, Plan plan, @Nullable ProvisionerFault fault) {
        BitSet failingWrites = new BitSet();
        BitSet failingDestroys = new BitSet();
        BitSet writes = (BitSet) plan.creates().clone();
        BitSet destroys = (BitSet) plan.destroys().clone();
        writes.or(plan.updates());
        for (int i = 0; i < fates.length; i++) {
            if (after.deposed[i] > 0) {
                destroys.set(i);
            }
            Rehearsal.Performance cleanup = plan.destroys().get(i) && runsCleanup(i, plan)
                    ? scripts.play(i, true, after.leftByDestroy[i], fault)
                    : null;
            // A cleanup is trusted to have cleaned up, and new triggers most likely mean a new target.
            boolean startsAfresh = cleanup != null || plan.retriggered().get(i);
            Rehearsal.Performance setUp = plan.creates().get(i)
                    ? scripts.play(i, false, startsAfresh ? null : after.leftByCreate[i], fault)
                    : null;
            destroySteps[i] = cleanup;
            createSteps[i] = setUp;
            if (cleanup != null && cleanup.fails()) {
                failingDestroys.set(i);
            } else if (setUp != null && setUp.fails()) {
                failingWrites.set(i);
            }
        }
        return new Blockage(topology, writes, destroys, failingWrites, failingDestroys);
    }

    /** Terraform runs no destroy step for a tainted object, for one that a new one has deposed, or for one that it forgets. */
    private boolean runsCleanup(int instance, Plan plan) {
        return !after.tainted.get(instance)
                && !(plan.replaces(instance) && topology.createsFirst().get(instance))
                && !topology.instance(instance).isForgotten()
                && topology.instance(instance).removal() != Instance.Removal.DESTROYS_WITHOUT_CLEANUP;
    }

    private void carryOut(Plan plan, Blockage blockage) {
        for (int i = 0; i < fates.length; i++) {
            boolean deposes = plan.replaces(i) && topology.createsFirst().get(i);
            if (plan.destroys().get(i) && !deposes) {
                destroy(i, blockage);
            }
            if (plan.creates().get(i) || plan.updates().get(i)) {
                write(i, plan, deposes, blockage);
            }
            if (after.deposed[i] > 0 && !blockage.stopsDestroy(i)) {
                after.deposed[i] = 0;
                uncleaned.set(i);
            }
        }
    }

    private void destroy(int instance, Blockage blockage) {
        Rehearsal.Performance cleanup = destroySteps[instance];
        if (blockage.stopsDestroy(instance)) {
            destroySteps[instance] = null;
            fates[instance] = Fate.SKIPPED;
        } else if (cleanup != null && cleanup.fails()) {
            after.leftByDestroy[instance] = cleanup.remains();
            fates[instance] = Fate.KEPT;
            fails = true;
        } else {
            if (cleanup == null) {
                uncleaned.set(instance);
            } else {
                after.leftByCreate[instance] = null;
            }
            after.leftByDestroy[instance] = null;
            after.present.clear(instance);
            after.tainted.clear(instance);
            fates[instance] = topology.instance(instance).isForgotten() ? Fate.FORGOTTEN : Fate.DESTROYED;
        }
    }

    private void write(int instance, Plan plan, boolean deposes, Blockage blockage) {
        Rehearsal.Performance setUp = createSteps[instance];
        if (blockage.stopsWrite(instance)) {
            createSteps[instance] = null;
            fates[instance] = fates[instance] == Fate.DESTROYED
                    ? Fate.LOST
                    : fates[instance] == Fate.KEPT ? Fate.KEPT : Fate.SKIPPED;
            return;
        }
        after.written[instance] = after.runs;
        if (plan.updates().get(instance)) {
            fates[instance] = Fate.UPDATED;
            return;
        }
        boolean failed = setUp != null && setUp.fails();
        if (setUp != null && setUp.remains() != Rehearsal.Remains.NONE) {
            after.leftByCreate[instance] = setUp.remains();
        }
        after.deposed[instance] += deposes ? 1 : 0;
        after.born[instance] = after.runs;
        after.present.set(instance);
        after.tainted.set(instance, failed);
        fates[instance] = failed ? Fate.TAINTED : plan.replaces(instance) ? Fate.REPLACED : Fate.CREATED;
        fails |= failed;
    }

    public Operation operation() {
        return operation;
    }

    public boolean fails() {
        return fails;
    }

    public Ledger state() {
        return after;
    }

    public Fate fateOf(int instance) {
        return fates[instance];
    }

    public Troubles troubles() {
        Map<Integer, Integer> deposed = new TreeMap<>();
        for (int i = 0; i < fates.length; i++) {
            if (after.deposed[i] > 0) {
                deposed.put(i, after.deposed[i]);
            }
        }
        return new Troubles(refusedBy < 0 ? null : topology.instance(refusedBy), mishaps(), uncleaned(), deposed);
    }

    /** The instances that have destroy steps, and lost an object without them. */
    public List<Integer> uncleaned() {
        return uncleaned.stream()
                .filter(instance -> !topology.instance(instance).phase(true).isEmpty())
                .boxed()
                .toList();
    }

    /** Destroy steps, dependents first, and then create steps. Terraform runs unrelated ones in any order. */
    public List<Step> steps() {
        return steps(scene -> true);
    }

    /** The steps in which something went wrong. */
    public List<Step> mishaps() {
        return steps(scene -> scene.outcome() != Scene.Outcome.FINE);
    }

    private List<Step> steps(Predicate<Scene> wanted) {
        List<Step> steps = new ArrayList<>();
        for (int i = fates.length - 1; i >= 0; i--) {
            addSteps(i, true, wanted, steps);
        }
        for (int i = 0; i < fates.length; i++) {
            addSteps(i, false, wanted, steps);
        }
        return steps;
    }

    private void addSteps(int instance, boolean atDestroy, Predicate<Scene> wanted, List<Step> steps) {
        Rehearsal.Performance performance = (atDestroy ? destroySteps : createSteps)[instance];
        for (int act = 0; performance != null && act < performance.scenes().size(); act++) {
            Scene scene = performance.scenes().get(act);
            if (wanted.test(scene)) {
                steps.add(new Step(
                        instance, topology.instance(instance).phase(atDestroy).get(act), scene));
            }
        }
    }
}
