package dev.failpath.simulate.terraform;

import dev.failpath.flow.FaultPoint;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.shell.Node;
import dev.failpath.shell.Nodes;
import dev.failpath.simulate.Operation;
import dev.failpath.simulate.ScenarioRequest;
import dev.failpath.source.Phrases;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.config.StepPhase;
import dev.failpath.terraform.deploy.Instance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads {@code --state} with {@code --fail} as the account of a failure: this step has failed, and has left this state. The
 * state then decides what the failing run did, and the fault only decides what its scripts left on the machines.
 */
record PastFailure(ModuleSimulator simulator) {
    /** How many commands of a step are tried as the one that failed. The last ones leave the most behind. */
    private static final int MOST_PLACES = 30;

    private static final Set<String> FAILING_BUILTINS = Set.of("exit", "false", "test", "[", "cd");

    /**
     * Returns the scenario in which the fault has left the state, or the same scenario if it cannot have. A create-time
     * step leaves its object tainted. A cleanup leaves it as it was, so there the state only has to hold the object.
     */
    Scenario explain(Scenario asked, ScenarioRequest request, List<String> notes) {
        InstanceFault fault = asked.fault();
        if (fault == null || request.state() == null || request.plan() != null) {
            return asked;
        }
        Instance instance = simulator.topology().instance(fault.instance());
        boolean isCleanup = fault.step().atDestroy();
        boolean asksForRun = request.destroys() || asked.replaced() != null;
        if (fault.step().phase().isEvent()) {
            // Of the actions, only one of `after_create` leaves an object that the next apply does not touch.
            return fault.step().phase() == StepPhase.AFTER_CREATE
                            && instance.prior().exists()
                            && !instance.prior().isTainted()
                            && !asksForRun
                    ? new Scenario(fault, Operation.APPLY, null, asked.then(), true)
                    : asked;
        }
        if (!instance.prior().exists() || instance.prior().isTainted() == isCleanup || !stopsPhase(fault)) {
            return asked;
        }
        if (!isCleanup) {
            if (asksForRun) {
                return asked;
            }
            noteOnOthers(fault).ifPresent(notes::add);
            return atWorstPlace(new Scenario(fault, Operation.APPLY, null, asked.then(), true), notes);
        }
        if (asksForRun || simulator.withoutFault(asked).runsSteps(fault.instance(), StepPhase.DESTROY)) {
            return atWorstPlace(asked, notes);
        }
        notes.add(
                0,
                "An apply does not run " + instance.nameOf(fault.step())
                        + ", so the run that failed is taken to be a destroy. --replace asks for `apply -replace`.");
        Operation then = Objects.requireNonNullElse(request.then(), Operation.DESTROY);
        return atWorstPlace(new Scenario(fault, Operation.DESTROY, null, then), notes);
    }

    private Optional<String> noteOnOthers(InstanceFault fault) {
        List<String> others = alikeTo(fault)
                .map(other -> simulator.topology().instance(other.instance()).address())
                .toList();
        return others.isEmpty()
                ? Optional.empty()
                : Optional.of("The other tainted instances of the block are taken to have failed at the same place: "
                        + Phrases.abbreviated(others, ModuleSimulation.MOST_NAMED) + ".");
    }

    private boolean stopsPhase(InstanceFault fault) {
        PhaseRunner.PhaseResult result =
                simulator.runners().run(fault.instance(), fault.step().phase(), null, fault);
        return result != null && result.fails();
    }

    /**
     * Terraform's error names the step, and not how far its script got. A failure at the start would hide that {@code mkdir
     * work; ./install} cannot be repeated, so this takes the place that leaves the most in a rerun's way.
     */
    private Scenario atWorstPlace(Scenario scenario, List<String> notes) {
        InstanceFault fault = Objects.requireNonNull(scenario.fault());
        if (!(fault.point() instanceof FaultPoint.Start)) {
            return scenario;
        }
        Stream<Scenario> later = placesIn(simulator.runners().traceOf(fault.instance(), fault.step()))
                .map(place -> new InstanceFault(fault.instance(), fault.step(), place, fault.times(), fault.lasts()))
                .filter(this::stopsPhase)
                .map(each ->
                        new Scenario(each, scenario.first(), scenario.replaced(), scenario.then(), scenario.isPast()));
        Scenario worst = Stream.concat(Stream.of(scenario), later)
                .map(simulator::simulate)
                .min(Comparator.comparing(this::countObstacles, Comparator.reverseOrder())
                        .thenComparing(ScenarioResult::verdict, Verdict.WORST_FIRST))
                .orElseThrow()
                .scenario();
        if (!worst.equals(scenario)) {
            notes.add(
                    0,
                    "Neither the state nor the step's name says how far its script got, so the worst place was taken. "
                            + "If the step's output shows another command, pass its FILE:LINE to --fail.");
        }
        return worst;
    }

    /** No fault can lie in a builtin, so the step's end stands for one after the last program: {@code mkdir a; exit 1}. */
    private static Stream<FaultPoint> placesIn(Trace trace) {
        List<Invocation> commands = trace.commands();
        Stream<FaultPoint> inCommands = commands.stream()
                .skip(Math.max(0, commands.size() - MOST_PLACES))
                .map(FaultPoint.Command::new);
        return !commands.isEmpty()
                        && canFailAfter(commands.get(commands.size() - 1).span(), trace)
                ? Stream.concat(inCommands, Stream.of(new FaultPoint.End()))
                : inCommands;
    }

    private static boolean canFailAfter(Span last, Trace trace) {
        List<Span> builtins = new ArrayList<>();
        trace.scripts()
                .forEach(script -> Nodes.visit(script.syntax().commands(), node -> {
                    if (node instanceof Node.Test test) {
                        builtins.add(test.span());
                    } else if (node instanceof Node.Simple simple && isFailingBuiltin(simple)) {
                        builtins.add(simple.span());
                    }
                }));
        return builtins.stream().anyMatch(span -> span.file().equals(last.file()) && span.start() > last.start());
    }

    private static boolean isFailingBuiltin(Node.Simple command) {
        List<String> words = command.words().stream()
                .map(word -> Objects.toString(word.plain(), ""))
                .toList();
        return !words.isEmpty() && FAILING_BUILTINS.contains(words.get(0)) && !words.equals(List.of("exit", "0"));
    }

    private int countObstacles(ScenarioResult result) {
        return Recovery.obstaclesAfter(simulator.runs(result.scenario()).get(0), result, simulator.topology())
                .size();
    }

    /** Returns the part of the past apply that the fault explains: its own object, and the missing ones that wait for it. */
    TerraformRun runThatLeft(TerraformState state, InstanceFault fault) {
        Topology topology = simulator.topology();
        TerraformState before = state.next();
        before.present.clear(fault.instance());
        before.tainted.clear(fault.instance());
        // An apply would destroy the deposed objects, but these have outlived it.
        Arrays.fill(before.deposed, 0);
        BitSet missing = new BitSet();
        for (int i = 0; i < topology.size(); i++) {
            missing.set(i, !before.isPresent(i) && topology.instance(i).removal() == Removal.NONE);
        }
        Plan plan = Plan.empty();
        plan.creates().set(fault.instance());
        BlockedChanges waiting =
                BlockedChanges.of(topology, BlockedChanges.Changes.onlyWrites(missing), plan.creates(), new BitSet());
        BitSet skipped = new BitSet();
        missing.stream().filter(waiting::stopsWrite).forEach(skipped::set);
        if (!fault.step().phase().isEvent()) {
            plan.creates().or(skipped);
        }
        TerraformRun run = TerraformRun.execute(topology, simulator.runners(), Operation.APPLY, plan, before, fault);
        System.arraycopy(state.deposed, 0, run.state().deposed, 0, topology.size());
        alikeTo(fault).forEach(other -> leaveWorkOf(other, run.state()));
        return run;
    }

    /**
     * Returns the same fault in the other tainted instances of the block. Terraform creates instances side by side, so one
     * cause usually fails several, and each has left its own work behind.
     */
    private Stream<InstanceFault> alikeTo(InstanceFault fault) {
        Topology topology = simulator.topology();
        return IntStream.range(0, topology.size())
                .filter(i ->
                        i != fault.instance() && topology.instance(i).prior().isTainted())
                .boxed()
                .flatMap(i -> topology.instance(i).phase(StepPhase.CREATE).stream()
                        .filter(step -> step.header().equals(fault.step().header()))
                        .flatMap(step -> samePlace(
                                        fault.point(), simulator.runners().traceOf(i, step))
                                .stream()
                                .map(place -> new InstanceFault(i, step, place, fault.times(), false))));
    }

    private static Optional<FaultPoint> samePlace(FaultPoint place, Trace trace) {
        Invocation failed = place.command();
        return failed == null
                ? Optional.of(place)
                : trace.commands().stream()
                        .filter(command -> command.span().equals(failed.span()))
                        .findFirst()
                        .map(command -> place instanceof FaultPoint.HttpError
                                ? new FaultPoint.HttpError(command)
                                : new FaultPoint.Command(command));
    }

    private void leaveWorkOf(InstanceFault fault, TerraformState state) {
        PhaseRunner.PhaseResult result = simulator.runners().run(fault.instance(), StepPhase.CREATE, null, fault);
        if (result != null && result.fails()) {
            state.leftByCreate[fault.instance()] = result.snapshot();
        }
    }
}
