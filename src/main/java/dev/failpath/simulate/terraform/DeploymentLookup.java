package dev.failpath.simulate.terraform;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.FaultPoint;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.project.options.UsageException;
import dev.failpath.source.Span;
import dev.failpath.source.Spelling;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.deploy.Instance;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the instance, step or command that the user names. An unknown instance or step is a {@link UsageException} that
 * offers the nearest valid names.
 */
record DeploymentLookup(ModuleSimulator simulator) {

    /**
     * Returns the index of an instance. Its address from before a {@code moved} block is accepted too, and so is any
     * key of a resource whose instances are not known.
     */
    int instance(String address) {
        String current = address;
        Map<String, String> moves = simulator.topology().deployment().moves();
        for (int hop = 0; hop <= moves.size(); hop++) {
            for (String form : List.of(current, current + "[*]", current.replaceFirst("\\[[^\\[]*]$", "[*]"))) {
                Integer number = simulator.topology().numberOf(form);
                if (number != null) {
                    return number;
                }
            }
            current = moved(current, moves);
        }
        String nearest = Spelling.listClosest(
                address, instances().stream().map(Instance::address).toList());
        throw new UsageException("no such resource instance: " + address
                + (nearest.isEmpty() ? "; the module has none" : "; the nearest are " + nearest));
    }

    private static String moved(String address, Map<String, String> moves) {
        return moves.entrySet().stream()
                .filter(move ->
                        (address + ".").startsWith(move.getKey() + ".") || address.startsWith(move.getKey() + "["))
                .findFirst()
                .map(move -> move.getValue() + address.substring(move.getKey().length()))
                .orElse(address);
    }

    ProvisionerFault step(String address, int index, FaultPoint point, int times, boolean lasts) {
        int instance = instance(address);
        List<Provisioner> all = instances().get(instance).provisioners();
        if (index >= 1 && index <= all.size()) {
            return new ProvisionerFault(instance, all.get(index - 1), point, times, lasts);
        }
        String others = Spelling.listClosest(
                address,
                instances().stream()
                        .filter(other -> !other.provisioners().isEmpty())
                        .map(other -> other.address() + ":1")
                        .toList());
        throw new UsageException(
                all.isEmpty()
                        ? address + " has no provisioner"
                                + (others.isEmpty() ? "" : "; the nearest steps are " + others)
                        : address + " has no step " + index + "; "
                                + (all.size() == 1 ? "its only one is " : "its steps go from " + address + ":1 to ")
                                + address + ":" + all.size());
    }

    /**
     * Returns a fault in the command on a line, in the first instance that reaches the line. If the line calls a
     * script, the fault is in the first command of that script that matters.
     *
     * @param preferDestroy whether cleanups are searched before create-time steps
     */
    Optional<ProvisionerFault> command(Path file, int line, boolean preferDestroy, int times, boolean lasts) {
        Predicate<Span> isHere = span -> isOnLine(span, file, line);
        List<Predicate<Invocation>> choices = List.of(
                command -> isHere.test(command.span())
                        && (command.behaviour().matters() || command.behaviour().oneAttempt()),
                command -> command.location().callers().stream().anyMatch(isHere)
                        && command.behaviour().matters(),
                command -> isHere.test(command.span()));
        return Stream.of(preferDestroy, !preferDestroy)
                .flatMap(atDestroy -> choices.stream().map(choice -> first(atDestroy, choice, times, lasts)))
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** Returns a fault in which the request on a line gets an error page. */
    Optional<ProvisionerFault> httpError(Path file, int line, boolean preferDestroy, int times, boolean lasts) {
        Predicate<Invocation> isRequest = command ->
                isOnLine(command.span(), file, line) && command.behaviour().has(Behaviour.Trait.IGNORES_HTTP_ERRORS);
        return first(preferDestroy, isRequest, times, lasts)
                .or(() -> first(!preferDestroy, isRequest, times, lasts))
                .map(fault -> new ProvisionerFault(
                        fault.instance(),
                        fault.provisioner(),
                        new FaultPoint.HttpError(Objects.requireNonNull(fault.command())),
                        times,
                        lasts));
    }

    private static boolean isOnLine(Span span, Path file, int line) {
        return span.file().path().equals(file) && span.line() <= line && line <= span.endLine();
    }

    /** Returns the lines of a file on which some script runs a program, nearest to the given line first. */
    List<Integer> linesNear(Path file, int line) {
        return IntStream.range(0, instances().size())
                .boxed()
                .flatMap(i -> instances().get(i).provisioners().stream()
                        .flatMap(provisioner -> simulator.runners().traceOf(i, provisioner).commands().stream()))
                .map(Invocation::span)
                .filter(span -> span.file().path().equals(file))
                .map(Span::line)
                .distinct()
                .sorted(Comparator.comparingInt(other -> Math.abs(other - line)))
                .limit(Spelling.MOST_OFFERED)
                .toList();
    }

    private Optional<ProvisionerFault> first(
            boolean atDestroy, Predicate<Invocation> choice, int times, boolean lasts) {
        for (int i = 0; i < instances().size(); i++) {
            for (Provisioner provisioner : instances().get(i).phase(atDestroy)) {
                Optional<Invocation> command = simulator.runners().traceOf(i, provisioner).commands().stream()
                        .filter(choice)
                        .findFirst();
                if (command.isPresent()) {
                    return Optional.of(
                            new ProvisionerFault(i, provisioner, new FaultPoint.Command(command.get()), times, lasts));
                }
            }
        }
        return Optional.empty();
    }

    private List<Instance> instances() {
        return simulator.topology().deployment().instances();
    }
}
