package dev.failpath.simulate.terraform;

import dev.failpath.flow.trace.Invocation;
import dev.failpath.project.options.UsageException;
import dev.failpath.simulate.Addresses;
import dev.failpath.simulate.Operation;
import dev.failpath.simulate.ScenarioRequest;
import dev.failpath.source.Phrases;
import dev.failpath.source.Span;
import dev.failpath.source.Spelling;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.ResourceStep;
import dev.failpath.terraform.config.StepPhase;
import dev.failpath.terraform.deploy.ActionStep;
import dev.failpath.terraform.deploy.Instance;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the instance, step or command that the user names. An unknown instance or step is a {@link UsageException} that
 * offers the nearest valid names.
 */
record DeploymentLookup(ModuleSimulator simulator) {
    private static final int MOST_LISTED = 12;

    /** One provisioner or action of the instance with this index. */
    record Step(int instance, ResourceStep declaration) {}

    /**
     * Returns the index of an instance. Its address from before a {@code moved} block is accepted too, and so is any key
     * of a resource or a module whose instances are not known.
     */
    int instance(String address) {
        return find(address).orElseThrow(() -> {
            String nearest = Spelling.listClosest(
                    address, instances().stream().map(Instance::address).toList());
            return new UsageException("no such resource instance: " + address
                    + (nearest.isEmpty() ? "; the module has none" : "; the nearest are " + nearest));
        });
    }

    Optional<Integer> find(String address) {
        String current = address;
        Map<String, String> moves = simulator.topology().deployment().moves();
        for (int hop = 0; hop <= moves.size(); hop++) {
            Optional<Integer> number = withAddress(current);
            String next = moved(current, moves);
            if (number.isPresent() || next.equals(current)) {
                return number;
            }
            current = next;
        }
        return Optional.empty();
    }

    private Optional<Integer> withAddress(String address) {
        return Optional.ofNullable(simulator.topology().numberOf(address))
                .or(() -> IntStream.range(0, instances().size())
                        .filter(i -> Addresses.names(address, instances().get(i).address()))
                        .boxed()
                        .findFirst());
    }

    private static String moved(String address, Map<String, String> moves) {
        return moves.entrySet().stream()
                .filter(move ->
                        (address + ".").startsWith(move.getKey() + ".") || address.startsWith(move.getKey() + "["))
                .findFirst()
                .map(move -> move.getValue() + address.substring(move.getKey().length()))
                .orElse(address);
    }

    /** Returns an action of an event. Without an index, the event must have only one. */
    Step action(String address, StepPhase event, @Nullable Integer index, ScenarioRequest request) {
        int instance = withSteps(address);
        List<ResourceStep> all = instances().get(instance).phase(event);
        UsageException.unless(
                index == null ? all.size() == 1 : index >= 1 && index <= all.size(),
                address + " has " + all.size() + (all.size() == 1 ? " action" : " actions") + " for " + event.label()
                        + "; its steps are " + listed(address, instance, request));
        return new Step(instance, all.get(index == null ? 0 : index - 1));
    }

    /** Returns the steps that run the action with this address, or with this address and a key. */
    List<Step> usesOf(String action) {
        return StepPhase.OF_WRITES.stream()
                .flatMap(phase -> steps(phase).stream())
                .filter(step ->
                        step.declaration() instanceof ActionStep use && Addresses.isWithin(use.address(), action))
                .toList();
    }

    Step step(String address, int index, ScenarioRequest request) {
        int instance = withSteps(address);
        List<Provisioner> all = instances().get(instance).provisioners();
        UsageException.unless(
                !all.isEmpty(), address + " has no provisioner; its steps are " + listed(address, instance, request));
        UsageException.unless(
                index >= 1 && index <= all.size(),
                address + " has no step " + index + "; "
                        + (all.size() == 1 ? "its only one is " : "its steps go from " + address + ":1 to ")
                        + address + ":" + all.size());
        return new Step(instance, all.get(index - 1));
    }

    /** Returns the step of an instance that has only one. For several, the error lists them with their lines. */
    Step onlyStep(String address, ScenarioRequest request) {
        int instance = withSteps(address);
        List<ResourceStep> all = instances().get(instance).allSteps();
        UsageException.unless(
                all.size() == 1,
                address + " has " + all.size() + " steps; name one: " + listed(address, instance, request));
        return new Step(instance, all.get(0));
    }

    private String listed(String address, int instance, ScenarioRequest request) {
        Instance owner = instances().get(instance);
        return Phrases.abbreviated(
                owner.allSteps().stream()
                        .map(step -> address
                                + owner.nameOf(step).substring(owner.address().length()) + " ("
                                + (step.atDestroy() ? "destroy, " : "") + request.locationOf(step.header()) + ")")
                        .toList(),
                MOST_LISTED);
    }

    private int withSteps(String address) {
        int instance = instance(address);
        if (!instances().get(instance).allSteps().isEmpty()) {
            return instance;
        }
        String others = Spelling.listClosest(
                address,
                instances().stream()
                        .flatMap(other -> other.allSteps().stream().limit(1).map(other::nameOf))
                        .toList());
        throw new UsageException(
                address + " has no provisioner" + (others.isEmpty() ? "" : "; the nearest steps are " + others));
    }

    /** Returns the steps that all instances have in one phase. */
    List<Step> steps(StepPhase phase) {
        return IntStream.range(0, instances().size())
                .boxed()
                .flatMap(i -> instances().get(i).phase(phase).stream().map(step -> new Step(i, step)))
                .toList();
    }

    List<Invocation> commandsOf(Step step) {
        return simulator.runners().traceOf(step.instance(), step.declaration()).commands();
    }

    /** Returns the names of the steps that the requested run gets to if nothing fails. */
    Set<String> stepsRunBy(ScenarioRequest request) {
        Operation operation = request.destroys() ? Operation.DESTROY : Operation.APPLY;
        Integer replaced = request.replace() == null ? null : instance(request.replace());
        return simulator.runs(new Scenario(null, operation, replaced, operation)).get(0).steps().stream()
                .map(step -> instances().get(step.instance()).nameOf(step.declaration()))
                .collect(Collectors.toSet());
    }

    /** Returns the lines of a file on which some script runs a program, nearest to the given line first. */
    List<Integer> linesNear(Path file, int line) {
        return StepPhase.ALL.stream()
                .flatMap(phase -> steps(phase).stream())
                .flatMap(step -> commandsOf(step).stream())
                .map(Invocation::span)
                .filter(span -> span.file().path().equals(file))
                .map(Span::line)
                .distinct()
                .sorted(Comparator.comparingInt(other -> Math.abs(other - line)))
                .limit(Spelling.MOST_OFFERED)
                .toList();
    }

    private List<Instance> instances() {
        return simulator.topology().deployment().instances();
    }
}
