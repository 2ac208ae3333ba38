package dev.failpath.simulate.terraform;

import dev.failpath.flow.MachineSnapshot;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.StepOutcome;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.simulate.Operation;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.config.ResourceStep;
import dev.failpath.terraform.config.StepPhase;
import dev.failpath.terraform.deploy.Instance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One simulated {@code apply} or {@code destroy}: the steps that run, the outcome of each instance, and the state
 * afterwards.
 */
public final class TerraformRun {
    private static final List<StepPhase> ONLY_CREATE = List.of(StepPhase.CREATE);

    private final Topology topology;
    private final Operation operation;
    private final TerraformState after;
    private final InstanceOutcome[] outcomes;
    private final PhaseRunner.@Nullable PhaseResult[] cleanupResults;
    private final PhaseRunner.@Nullable PhaseResult[] creationResults;
    private final ActionRuns actions = new ActionRuns();
    private final BitSet uncleaned = new BitSet();
    private @Nullable Instance refusedBy;
    private boolean fails;

    /** A provisioner or an action that ran for one instance, and how it ended. */
    public record ExecutedStep(int instance, ResourceStep declaration, StepOutcome outcome) {
        public boolean isIgnored() {
            return outcome.kind().fails() && !outcome.kind().stopsRun(declaration.continuesOnFailure());
        }
    }

    /** A command that added to what it had done in an earlier run. */
    public record Repeat(int instance, ResourceStep step, RerunConflict conflict) {}

    private TerraformRun(Topology topology, Operation operation, TerraformState before) {
        this.topology = topology;
        this.operation = operation;
        this.after = before.next();
        this.outcomes = new InstanceOutcome[topology.size()];
        this.cleanupResults = new PhaseRunner.PhaseResult[outcomes.length];
        this.creationResults = new PhaseRunner.PhaseResult[outcomes.length];
        Arrays.fill(outcomes, InstanceOutcome.UNTOUCHED);
    }

    /** Carries out the plan. If the plan destroys an instance that has {@code prevent_destroy}, nothing runs. */
    static TerraformRun execute(
            Topology topology,
            PhaseRunners runners,
            Operation operation,
            Plan plan,
            TerraformState before,
            @Nullable InstanceFault fault) {
        TerraformRun run = new TerraformRun(topology, operation, before);
        OptionalInt refusing =
                plan.destroys().stream().filter(runners::preventsDestroy).findFirst();
        if (refusing.isPresent()) {
            run.refusedBy = topology.instance(refusing.getAsInt());
            run.fails = true;
            // A refused plan writes no state, and so imports nothing.
            run.after.present.andNot(before.justImported);
        } else {
            run.applyChanges(plan, run.runAllSteps(runners, plan, before.justImported, fault));
        }
        return run;
    }

    /**
     * Runs every step as if nothing blocked it, to learn which changes fail, and returns the changes that those block.
     */
    private BlockedChanges runAllSteps(
            PhaseRunners runners, Plan plan, BitSet imported, @Nullable InstanceFault fault) {
        BitSet failingWrites = new BitSet();
        BitSet failingDestroys = new BitSet();
        BitSet writes = (BitSet) plan.creates().clone();
        BitSet destroys = (BitSet) plan.destroys().clone();
        BitSet deposed = new BitSet();
        BitSet destroysLast = (BitSet) topology.createsFirst().clone();
        writes.or(plan.updates());
        for (int i = 0; i < outcomes.length; i++) {
            if (after.deposed[i] > 0) {
                deposed.set(i);
            }

            // Terraform forgets an object when it would destroy one without create_before_destroy, and OpenTofu at
            // once.
            if (plan.destroys().get(i) && removalOf(i) == Removal.FORGETS) {
                destroysLast.clear(i);
                destroys.set(i, topology.deployment().engine() != Engine.OPENTOFU);
            }
            PhaseRunner.PhaseResult cleanup =
                    plan.destroys().get(i) && runsCleanup(i, plan) ? cleanUp(i, runners, fault) : null;
            // A cleanup is trusted to have cleaned up, and new triggers most likely mean a new machine.
            boolean startsAfresh = cleanup != null || plan.retriggered().get(i);
            PhaseRunner.PhaseResult creation = plan.creates().get(i)
                    ? runners.run(i, StepPhase.CREATE, startsAfresh ? null : leftByCreate(i, runners), fault)
                    : null;
            cleanupResults[i] = cleanup;
            creationResults[i] = creation;
            if (runners.hasActions(i) && writes.get(i)) {
                actions.run(i, plan, creation == null || !creation.fails(), runners, after, fault);
            }
            if (actions.holdsBack(i)) {
                // The actions of `before_create` also come before the destroy of a replacement.
                (plan.replaces(i) && !topology.createsFirst().get(i) ? failingDestroys : failingWrites).set(i);
            } else if (cleanup != null && cleanup.fails()) {
                failingDestroys.set(i);
            } else if (creation != null && creation.fails()) {
                failingWrites.set(i);
            }
        }
        return BlockedChanges.of(
                topology,
                new BlockedChanges.Changes(writes, destroys, destroysLast, deposed, after.keepsDependencies, imported),
                failingWrites,
                failingDestroys);
    }

    private PhaseRunner.@Nullable PhaseResult cleanUp(
            int instance, PhaseRunners runners, @Nullable InstanceFault fault) {
        PhaseRunner.PhaseResult result = runners.run(instance, StepPhase.DESTROY, after.leftByDestroy[instance], fault);
        Instance owner = topology.instance(instance);
        // Once a run has written the object, it has the keys of the configuration.
        return result == null || !owner.prior().exists() || after.writtenInRun[instance] > 0
                ? result
                : owner.scripts()
                        .staleReference()
                        .map(use -> result.unevaluatedAt(owner.phase(StepPhase.DESTROY)
                                .indexOf(use.cleanups().get(0))))
                        .orElse(result);
    }

    /** An object of the starting point is taken to have been set up by the steps that its block has now. */
    private @Nullable MachineSnapshot leftByCreate(int instance, PhaseRunners runners) {
        PhaseRunner.PhaseResult earlier =
                after.provisioned.get(instance) ? runners.run(instance, StepPhase.CREATE, null, null) : null;
        return earlier != null ? earlier.snapshot() : after.leftByCreate[instance];
    }

    /**
     * Whether a destroy runs the instance's cleanups. Terraform runs none for an object that is tainted, deposed or
     * only forgotten.
     */
    private boolean runsCleanup(int instance, Plan plan) {
        return !after.tainted.get(instance)
                && !(plan.replaces(instance) && topology.createsFirst().get(instance))
                && !forgets(instance)
                && removalOf(instance) != Removal.DESTROYS_WITHOUT_CLEANUP;
    }

    Removal removalOf(int instance) {
        Instance owner = topology.instance(instance);
        return operation == Operation.DESTROY ? owner.removalInDestroy() : owner.removal();
    }

    boolean forgets(int instance) {
        Instance owner = topology.instance(instance);
        return operation == Operation.DESTROY ? owner.isForgottenInDestroy() : owner.isForgotten();
    }

    private void applyChanges(Plan plan, BlockedChanges blocked) {
        for (int i = 0; i < outcomes.length; i++) {
            boolean deposes = plan.replaces(i) && topology.createsFirst().get(i);
            if (after.deposed[i] > 0 && !blocked.stopsDeposed(i)) {
                after.deposed[i] = 0;
                uncleaned.set(i);
            }
            if (actions.hasAny(i) && blocked.stopsWrite(i)) {
                actions.drop(i, plan.replaces(i) && !deposes && !blocked.stopsDestroy(i));
            }
            if (actions.holdsBack(i)) {
                cleanupResults[i] = null;
                creationResults[i] = null;
                outcomes[i] = InstanceOutcome.SKIPPED;
                continue;
            }
            if (plan.destroys().get(i) && !deposes) {
                destroy(i, plan, blocked);
            }
            if (plan.creates().get(i) || plan.updates().get(i)) {
                write(i, plan, deposes, blocked);
            }
            if (deposes && !blocked.stopsDestroy(i)) {
                after.deposed[i]--;
                uncleaned.set(i);
            }
            // A plan gives an object that it leaves alone the dependencies of its configuration.
            if (outcomes[i] == InstanceOutcome.UNTOUCHED) {
                after.keepsDependencies.clear(i);
            }
        }
        fails |= actions.finish(after);
    }

    private void destroy(int instance, Plan plan, BlockedChanges blocked) {
        PhaseRunner.PhaseResult cleanup = cleanupResults[instance];
        if (blocked.stopsDestroy(instance)) {
            cleanupResults[instance] = null;
            outcomes[instance] = InstanceOutcome.SKIPPED;
        } else if (cleanup != null && cleanup.fails()) {
            after.leftByDestroy[instance] = cleanup.snapshot();
            outcomes[instance] = InstanceOutcome.KEPT;
            fails = true;
        } else {
            if (cleanup == null) {
                uncleaned.set(instance);
            } else {
                after.leftByCreate[instance] = null;
            }
            if (cleanup != null || plan.retriggered().get(instance)) {
                after.provisioned.clear(instance);
            }
            after.keepsDependencies.clear(instance);
            after.leftByDestroy[instance] = null;
            // A provider cannot import what it has destroyed, so the user is taken to drop the `import` block.
            if (after.importable.get(instance)
                    && !forgets(instance)
                    && !topology.instance(instance).isProvisionerContainer()) {
                after.importable.clear(instance);
            }
            after.present.clear(instance);
            after.tainted.clear(instance);
            outcomes[instance] = forgets(instance) ? InstanceOutcome.FORGOTTEN : InstanceOutcome.DESTROYED;
        }
    }

    private void write(int instance, Plan plan, boolean deposes, BlockedChanges blocked) {
        PhaseRunner.PhaseResult creation = creationResults[instance];
        if (blocked.stopsWrite(instance)) {
            creationResults[instance] = null;
            outcomes[instance] = outcomes[instance] == InstanceOutcome.DESTROYED
                    ? InstanceOutcome.LOST
                    : outcomes[instance] == InstanceOutcome.KEPT ? InstanceOutcome.KEPT : InstanceOutcome.SKIPPED;
            return;
        }
        after.writtenInRun[instance] = after.runs;
        after.needsUpdate.clear(instance);
        after.keepsDependencies.clear(instance);
        if (plan.updates().get(instance)) {
            outcomes[instance] = InstanceOutcome.UPDATED;
            return;
        }
        boolean failed = creation != null && creation.fails();
        if (creation != null && creation.snapshot() != MachineSnapshot.NONE) {
            after.leftByCreate[instance] = creation.snapshot();
        }
        after.deposed[instance] += deposes ? 1 : 0;
        after.createdInRun[instance] = after.runs;
        after.needsReplacement.clear(instance);
        after.provisioned.clear(instance);
        after.present.set(instance);
        after.tainted.set(instance, failed);
        outcomes[instance] = failed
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

    public InstanceOutcome outcomeOf(int instance) {
        return outcomes[instance];
    }

    /** Whether the run starts the steps of one phase of an instance. */
    public boolean runsSteps(int instance, StepPhase phase) {
        return resultOf(instance, phase) != null;
    }

    private PhaseRunner.@Nullable PhaseResult resultOf(int instance, StepPhase phase) {
        return phase.isEvent()
                ? actions.resultOf(instance, phase)
                : (phase == StepPhase.DESTROY ? cleanupResults : creationResults)[instance];
    }

    /** A survey asks this millions of times, so the events are left out for an instance without actions. */
    private List<StepPhase> writePhasesOf(int instance) {
        return actions.hasAny(instance) ? StepPhase.OF_WRITES : ONLY_CREATE;
    }

    public RunProblems problems() {
        Map<Integer, Integer> deposed = new TreeMap<>();
        for (int i = 0; i < outcomes.length; i++) {
            if (after.deposed[i] > 0) {
                deposed.put(i, after.deposed[i]);
            }
        }
        return new RunProblems(refusedBy, stepsWithFailures(), repeats(), uncleaned(), deposed);
    }

    List<Repeat> repeats() {
        List<Repeat> repeats = new ArrayList<>();
        for (int i = 0; i < outcomes.length; i++) {
            addRepeats(i, StepPhase.DESTROY, repeats);
            List<StepPhase> phases = writePhasesOf(i);
            for (int next = 0; next < phases.size(); next++) {
                addRepeats(i, phases.get(next), repeats);
            }
        }
        return repeats;
    }

    private void addRepeats(int instance, StepPhase phase, List<Repeat> repeats) {
        PhaseRunner.PhaseResult result = resultOf(instance, phase);
        for (int i = 0; result != null && i < result.repeats().size(); i++) {
            RerunConflict conflict = result.repeats().get(i);
            repeats.add(new Repeat(
                    instance, topology.instance(instance).phase(phase).get(conflict.step()), conflict));
        }
    }

    /** Returns the instances that have cleanups, and lost an object without running them. */
    public List<Integer> uncleaned() {
        return uncleaned.stream()
                .filter(instance ->
                        !topology.instance(instance).phase(StepPhase.DESTROY).isEmpty())
                .boxed()
                .toList();
    }

    /**
     * Returns the steps that ran: the cleanups, dependents first, and then the create-time steps with their actions. Terraform itself runs
     * unrelated steps in any order.
     */
    public List<ExecutedStep> steps() {
        return steps(outcome -> true);
    }

    /** Returns the steps in which something failed, even if the failure was masked, handled or retried. */
    public List<ExecutedStep> stepsWithFailures() {
        return steps(outcome -> outcome.kind() != StepOutcome.Kind.SUCCEEDED);
    }

    private List<ExecutedStep> steps(Predicate<StepOutcome> wanted) {
        List<ExecutedStep> steps = new ArrayList<>();
        for (int i = outcomes.length - 1; i >= 0; i--) {
            addSteps(i, StepPhase.DESTROY, wanted, steps);
        }
        for (int i = 0; i < outcomes.length; i++) {
            List<StepPhase> phases = writePhasesOf(i);
            for (int next = 0; next < phases.size(); next++) {
                addSteps(i, phases.get(next), wanted, steps);
            }
        }
        return steps;
    }

    private void addSteps(int instance, StepPhase phase, Predicate<StepOutcome> wanted, List<ExecutedStep> steps) {
        PhaseRunner.PhaseResult result = resultOf(instance, phase);
        for (int index = 0; result != null && index < result.outcomes().size(); index++) {
            StepOutcome outcome = result.outcomes().get(index);
            if (wanted.test(outcome)) {
                steps.add(new ExecutedStep(
                        instance, topology.instance(instance).phase(phase).get(index), outcome));
            }
        }
    }
}
