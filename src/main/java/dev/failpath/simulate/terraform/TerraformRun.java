package dev.failpath.simulate.terraform;

import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.StepOutcome;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Removal;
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
    private final TerraformState after;
    private final InstanceOutcome[] fates;
    private final PhaseRunner.@Nullable PhaseResult[] destroySteps;
    private final PhaseRunner.@Nullable PhaseResult[] createSteps;
    private final BitSet uncleaned = new BitSet();
    private final int refusedBy;
    private boolean fails;

    /** A provisioner that ran. */
    public record Step(int instance, Provisioner provisioner, StepOutcome scene) {
        public boolean isIgnored() {
            return scene.kind().fails() && provisioner.continuesOnFailure() && scene.kind() != StepOutcome.Kind.HANGS;
        }
    }

    TerraformRun(
            Topology topology,
            PhaseRunners scripts,
            Operation operation,
            Plan plan,
            TerraformState before,
            @Nullable ProvisionerFault fault) {
        this.topology = topology;
        this.operation = operation;
        this.after = before.next();
        this.fates = new InstanceOutcome[topology.size()];
        this.destroySteps = new PhaseRunner.PhaseResult[fates.length];
        this.createSteps = new PhaseRunner.PhaseResult[fates.length];
        Arrays.fill(fates, InstanceOutcome.UNTOUCHED);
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
    private BlockedChanges rehearse(PhaseRunners scripts, Plan plan, @Nullable ProvisionerFault fault) {
        BitSet failingWrites = new BitSet();
        BitSet failingDestroys = new BitSet();
        BitSet writes = (BitSet) plan.creates().clone();
        BitSet destroys = (BitSet) plan.destroys().clone();
        writes.or(plan.updates());
        for (int i = 0; i < fates.length; i++) {
            if (after.deposed[i] > 0) {
                destroys.set(i);
            }
            PhaseRunner.PhaseResult cleanup = plan.destroys().get(i) && runsCleanup(i, plan)
                    ? scripts.play(i, true, after.leftByDestroy[i], fault)
                    : null;
            // A cleanup is trusted to have cleaned up, and new triggers most likely mean a new target.
            boolean startsAfresh = cleanup != null || plan.retriggered().get(i);
            PhaseRunner.PhaseResult setUp = plan.creates().get(i)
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
        return new BlockedChanges(topology, writes, destroys, failingWrites, failingDestroys);
    }

    /** Terraform runs no destroy step for a tainted object, for one that a new one has deposed, or for one that it forgets. */
    private boolean runsCleanup(int instance, Plan plan) {
        return !after.tainted.get(instance)
                && !(plan.replaces(instance) && topology.createsFirst().get(instance))
                && !topology.instance(instance).isForgotten()
                && topology.instance(instance).removal() != Removal.DESTROYS_WITHOUT_CLEANUP;
    }

    private void carryOut(Plan plan, BlockedChanges blockage) {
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

    private void destroy(int instance, BlockedChanges blockage) {
        PhaseRunner.PhaseResult cleanup = destroySteps[instance];
        if (blockage.stopsDestroy(instance)) {
            destroySteps[instance] = null;
            fates[instance] = InstanceOutcome.SKIPPED;
        } else if (cleanup != null && cleanup.fails()) {
            after.leftByDestroy[instance] = cleanup.snapshot();
            fates[instance] = InstanceOutcome.KEPT;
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
            fates[instance] =
                    topology.instance(instance).isForgotten() ? InstanceOutcome.FORGOTTEN : InstanceOutcome.DESTROYED;
        }
    }

    private void write(int instance, Plan plan, boolean deposes, BlockedChanges blockage) {
        PhaseRunner.PhaseResult setUp = createSteps[instance];
        if (blockage.stopsWrite(instance)) {
            createSteps[instance] = null;
            fates[instance] = fates[instance] == InstanceOutcome.DESTROYED
                    ? InstanceOutcome.LOST
                    : fates[instance] == InstanceOutcome.KEPT ? InstanceOutcome.KEPT : InstanceOutcome.SKIPPED;
            return;
        }
        after.written[instance] = after.runs;
        if (plan.updates().get(instance)) {
            fates[instance] = InstanceOutcome.UPDATED;
            return;
        }
        boolean failed = setUp != null && setUp.fails();
        if (setUp != null && setUp.snapshot() != PhaseRunner.MachineSnapshot.NONE) {
            after.leftByCreate[instance] = setUp.snapshot();
        }
        after.deposed[instance] += deposes ? 1 : 0;
        after.born[instance] = after.runs;
        after.present.set(instance);
        after.tainted.set(instance, failed);
        fates[instance] = failed
                ? InstanceOutcome.TAINTED
                : plan.replaces(instance) ? InstanceOutcome.REPLACED : InstanceOutcome.CREATED;
        fails |= failed;
    }

    public Operation operation() {
        return operation;
    }

    public boolean fails() {
        return fails;
    }

    public TerraformState state() {
        return after;
    }

    public InstanceOutcome fateOf(int instance) {
        return fates[instance];
    }

    public RunProblems troubles() {
        Map<Integer, Integer> deposed = new TreeMap<>();
        for (int i = 0; i < fates.length; i++) {
            if (after.deposed[i] > 0) {
                deposed.put(i, after.deposed[i]);
            }
        }
        return new RunProblems(refusedBy < 0 ? null : topology.instance(refusedBy), mishaps(), uncleaned(), deposed);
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
        return steps(scene -> scene.kind() != StepOutcome.Kind.SUCCEEDED);
    }

    private List<Step> steps(Predicate<StepOutcome> wanted) {
        List<Step> steps = new ArrayList<>();
        for (int i = fates.length - 1; i >= 0; i--) {
            addSteps(i, true, wanted, steps);
        }
        for (int i = 0; i < fates.length; i++) {
            addSteps(i, false, wanted, steps);
        }
        return steps;
    }

    private void addSteps(int instance, boolean atDestroy, Predicate<StepOutcome> wanted, List<Step> steps) {
        PhaseRunner.PhaseResult performance = (atDestroy ? destroySteps : createSteps)[instance];
        for (int act = 0; performance != null && act < performance.outcomes().size(); act++) {
            StepOutcome scene = performance.outcomes().get(act);
            if (wanted.test(scene)) {
                steps.add(new Step(
                        instance, topology.instance(instance).phase(atDestroy).get(act), scene));
            }
        }
    }
}
