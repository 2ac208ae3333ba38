package dev.failpath.report.simulation;

import dev.failpath.flow.StepOutcome;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.report.simulation.ScenarioView.WayOut;
import dev.failpath.simulate.Addresses;
import dev.failpath.simulate.Operation;
import dev.failpath.simulate.terraform.InstanceFault;
import dev.failpath.simulate.terraform.ModuleSimulation;
import dev.failpath.simulate.terraform.Recovery;
import dev.failpath.simulate.terraform.RunProblems;
import dev.failpath.simulate.terraform.Scenario;
import dev.failpath.simulate.terraform.ScenarioResult;
import dev.failpath.simulate.terraform.StateSummary;
import dev.failpath.simulate.terraform.TerraformRun;
import dev.failpath.terraform.config.ResourceStep;
import dev.failpath.terraform.config.StepPhase;
import dev.failpath.terraform.deploy.ActionStep;
import dev.failpath.terraform.deploy.Instance;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words each way out of a failed provisioner as a command and its cost. */
final class RecoveryCommands {
    private final Scenario scenario;
    private final int failed;

    /** Null if only a state is known, which does not say where the object has failed. */
    private final TerraformRun.@Nullable ExecutedStep faultyStep;

    /** The cleanup that reads a key which its object lacks. It fails every run, wherever the fault is. */
    private final TerraformRun.@Nullable ExecutedStep unevaluated;

    private final ModuleView view;
    private final EngineCommands commands;
    private final Instance instance;
    private final Obstacles obstacles;
    private final List<Recovery> recoveries;
    private final boolean isGeneral;

    private RecoveryCommands(
            Scenario scenario,
            int failed,
            TerraformRun.@Nullable ExecutedStep faultyStep,
            TerraformRun.@Nullable ExecutedStep unevaluated,
            ModuleView view,
            List<Recovery> recoveries,
            List<TerraformRun.Repeat> obstacles,
            boolean isGeneral) {
        this.scenario = scenario;
        this.failed = failed;
        this.faultyStep = faultyStep;
        this.unevaluated = unevaluated;
        this.recoveries = recoveries;
        this.view = view;
        this.commands = view.commands();
        this.instance = view.simulation().topology().instance(failed);
        this.obstacles = new Obstacles(obstacles, view);
        this.isGeneral = isGeneral;
    }

    private static List<WayOut> describe(
            ScenarioResult result,
            ModuleView view,
            List<Recovery> recoveries,
            List<TerraformRun.Repeat> obstacles,
            boolean isGeneral) {
        TerraformRun.ExecutedStep step = Objects.requireNonNull(result.faultyStep());
        TerraformRun.ExecutedStep unevaluated =
                unevaluatedIn(Stream.concat(Stream.of(step), result.nextRunProblems().stepsWithFailures().stream()));
        return new RecoveryCommands(
                        result.scenario(), step.instance(), step, unevaluated, view, recoveries, obstacles, isGeneral)
                .describe();
    }

    /**
     * Returns the commands for a tainted object of a state, whichever step has failed.
     *
     * @param obstacles all that the failed run may have left in the way
     */
    static List<WayOut> ofTainted(int tainted, List<TerraformRun.Repeat> obstacles, ModuleView view) {
        Scenario apply = new Scenario(null, Operation.APPLY, null, Operation.APPLY);
        TerraformRun.ExecutedStep unevaluated =
                unevaluatedIn(view.simulation().plannedRun().stepsWithFailures().stream());
        return new RecoveryCommands(
                        apply, tainted, null, unevaluated, view, recoveriesOfTainted(tainted, view), obstacles, false)
                .describe();
    }

    private static TerraformRun.@Nullable ExecutedStep unevaluatedIn(Stream<TerraformRun.ExecutedStep> steps) {
        return steps.filter(step -> step.outcome().kind() == StepOutcome.Kind.UNEVALUATED)
                .findFirst()
                .orElse(null);
    }

    private static List<Recovery> recoveriesOfTainted(int tainted, ModuleView view) {
        return StateSummary.recoveriesOf(view.simulation().topology().instance(tainted));
    }

    /** Returns the commands for the object that failed, ready to paste. */
    static List<WayOut> of(ScenarioResult result, ModuleView view) {
        ModuleSimulation simulation = view.simulation();
        InstanceFault fault = result.scenario().fault();
        // Whoever has a tainted object needs a way out, even if the verdict is that an apply recovers.
        List<Recovery> recoveries = fault != null
                        && result.scenario().isPast()
                        && !fault.step().phase().isEvent()
                ? recoveriesOfTainted(fault.instance(), view)
                : simulation.recoveriesOf(result);
        if (recoveries.isEmpty()) {
            return List.of();
        }
        List<TerraformRun.Repeat> obstacles =
                Recovery.obstaclesAfter(simulation.runsOf(result).get(0), result, simulation.topology());
        return describe(result, view, recoveries, obstacles, false);
    }

    /** Returns the commands for any object that fails in the same way, with {@code ADDRESS} in place of its address. */
    static List<WayOut> inGeneral(ScenarioResult result, ModuleView view) {
        List<Recovery> recoveries = view.simulation().generalRecoveriesOf(result);
        return recoveries.isEmpty() ? List.of() : describe(result, view, recoveries, List.of(), true);
    }

    /** Where a key is not known, the command that finds it stands before the first command that needs it. */
    private List<WayOut> describe() {
        List<WayOut> ways = new ArrayList<>();
        Set<String> listed = new HashSet<>();
        for (Recovery recovery : recoveries) {
            if (recovery.action() == Recovery.Action.INVOKE) {
                ways.addAll(invocations(recovery));
                continue;
            }
            Integer subject = subjectOf(recovery);
            String address = subject == null ? "" : isGeneral ? "ADDRESS" : view.knownAddressOf(subject);
            boolean needsKey = Addresses.isSymbolic(address);
            if (needsKey && listed.add(address)) {
                ways.add(new WayOut(
                        commands.listing(address),
                        "changes nothing, and lists the instances, whose keys the files do not give; below, put the key of the one that failed in place of "
                                + EngineCommands.KEY + ", as in [0] or [\"a\"]"));
            }
            WayOut way = describe(recovery, EngineCommands.word(address));
            ways.add(needsKey ? new WayOut(way.command(), way.cost() + "; fill in " + EngineCommands.KEY) : way);
        }
        return ways;
    }

    /** Terraform invokes one action at a time, and a failed action has kept the later ones of its event from running. */
    private List<WayOut> invocations(Recovery invoke) {
        TerraformRun.ExecutedStep step = Objects.requireNonNull(faultyStep);

        if (isGeneral) {
            return List.of(describe(invoke, "ACTION"));
        }
        List<ResourceStep> all = instance.phase(step.declaration().phase());
        int index = step.declaration().index();
        List<WayOut> ways = new ArrayList<>();
        for (ResourceStep undone : all.subList(index - 1, step.outcome().kind().fails() ? all.size() : index)) {
            String address = ((ActionStep) undone).address();
            WayOut way = describe(invoke, EngineCommands.word(address));
            ways.add(new WayOut(
                    way.command(),
                    (ways.isEmpty()
                                    ? way.cost() + (obstacles.isEmpty() ? "" : "; first, " + obstacles.inFull())
                                    : "after that, runs this action, which the failure has kept from starting")
                            + (Addresses.isSymbolic(address) ? "; fill in " + EngineCommands.KEY : "")));
        }
        return ways;
    }

    /** Returns the instance that the command of a recovery names, or null if it names none. */
    private @Nullable Integer subjectOf(Recovery recovery) {
        if (recovery.action() == Recovery.Action.APPLY_AGAIN) {
            return null;
        }
        return repeatsApply(recovery) ? scenario.replaced() : Integer.valueOf(failed);
    }

    /** A cleanup that failed in an apply is run again by that apply. A destroy would also take the object's dependents. */
    private boolean repeatsApply(Recovery recovery) {
        return recovery.action() == Recovery.Action.DESTROY_AGAIN && scenario.first() == Operation.APPLY;
    }

    private WayOut describe(Recovery recovery, String address) {
        return switch (recovery.action()) {
            case APPLY_AGAIN -> planning("apply", startingOver("apply", "step"));
            case DESTROY_AGAIN ->
                repeatsApply(recovery)
                        ? planning(
                                scenario.replaced() == null ? "apply" : "apply -replace=" + address,
                                startingOver("apply", "destroy step"))
                        : planning("destroy -target=" + address, startingOver("destroy", "destroy step"));
            case REPLACE -> planning("apply -replace=" + address, costOfReplacing(recovery.problems()));
            case INVOKE -> planning("apply -invoke=" + address, "runs the action by itself, and changes no resource");
            case UNTAINT ->
                new WayOut(
                        commands.onState("untaint " + address),
                        "keeps the object" + (instance.isForgotten() ? "" : " and its cleanup")
                                + "; the failed step and those after it never run, so finish them by hand");
            case DESTROY_TAINTED ->
                planning(
                        "destroy -target=" + address,
                        (instance.isForgottenInDestroy()
                                        ? "removes its dependents, and only forgets the object itself, because of `destroy = false`"
                                        : "removes it and its dependents, but not what its steps made: a tainted object runs no destroy step")
                                + andDeposed(instance.isForgottenInDestroy() ? "forgets" : "destroys")
                                + beforeNextApply());
            case FORGET ->
                new WayOut(
                        commands.onState("state rm " + address),
                        "forgets the object: no destroy step runs, and all that it stands for stays, unmanaged"
                                + andDeposed("forgets") + beforeNextApply());
        };
    }

    private WayOut planning(String arguments, String cost) {
        String missing = commands.options().missing();
        return new WayOut(commands.planning(arguments), cost + (missing.isEmpty() ? "" : "; add " + missing));
    }

    private String startingOver(String operation, String step) {
        List<String> tasks = new ArrayList<>();
        if (unevaluated != null) {
            tasks.add("read the missing key as `try(" + view.staleReferenceOf(unevaluated)
                    + ", \"VALUE\")`, with the value that the object was made with");
        }
        if (unevaluated == null || !(isGeneral || unevaluated.equals(faultyStep))) {
            taskForFault().ifPresent(tasks::add);
        }
        if (!obstacles.isEmpty()) {
            tasks.add((faultyStep == null ? "undo as much of this as the failed run did: " : "") + obstacles.inFull());
        }
        return (tasks.isEmpty() ? "" : String.join(", and ", tasks) + ", then " + operation + ": it ")
                + "starts over from the first " + step;
    }

    /** Returns nothing if the fault has passed, and only what it has left is in the way. */
    private Optional<String> taskForFault() {
        InstanceFault fault = scenario.fault();
        if (isGeneral) {
            return Optional.of("remove or put back what is in a rerun's way");
        }
        if (fault == null) {
            return Optional.of("fix what made the step fail");
        }
        Invocation command = fault.command();
        String subject =
                command == null ? "the step at " + view.locationOf(fault.step().header()) : view.commandOf(command);
        return fault.lasts() || scenario.isPast() || obstacles.isEmpty()
                ? Optional.of("fix what makes " + subject + " fail")
                : Optional.empty();
    }

    private String costOfReplacing(RunProblems problems) {
        String cost = (instance.isForgotten() ? "forgets" : "destroys")
                + " the object, runs all its steps again, and replaces what has it in its triggers"
                + view.firstEventOf(problems, Objects.requireNonNull(faultyStep))
                        .map(event -> "; but here that fails: " + event)
                        .orElse("");
        if (problems.refusedBy() != null) {
            cost += "; so first take that setting off";
        }
        // A cleanup is trusted to clear the way, unless the simulated replacement shows that it does not run.
        boolean isCleanedUp = !instance.phase(StepPhase.DESTROY).isEmpty()
                && problems.stepsWithFailures().stream().noneMatch(step -> step.instance() == failed);
        return obstacles.isEmpty() || isCleanedUp ? cost : cost + "; first, " + obstacles.inFull();
    }

    private String beforeNextApply() {
        boolean offersApply = recoveries.get(0).action() == Recovery.Action.APPLY_AGAIN;
        return obstacles.isEmpty()
                        || (faultyStep != null && faultyStep.declaration().atDestroy())
                ? ""
                : "; before the next apply, " + (offersApply ? "prepare as for the first way out" : obstacles.inFull());
    }

    /** Under create_before_destroy, the deposed object is the last one that worked. */
    private String andDeposed(String verb) {
        return !isGeneral && instance.prior().deposed() > 0
                ? "; it also " + verb + " the deposed object, which may be the one in use"
                : "";
    }
}
