package dev.failpath.simulate.terraform;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.FaultPoint;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.project.options.UsageException;
import dev.failpath.simulate.FaultName;
import dev.failpath.simulate.ScenarioRequest;
import dev.failpath.source.Phrases;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.StepPhase;
import dev.failpath.terraform.deploy.ActionStep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the fault that {@code --fail} names. */
record FaultLookup(DeploymentLookup lookup, ScenarioRequest request) {
    private static final int MOST_NAMED = 3;

    /**
     * Returns null if no script reaches the place, and then adds a note on the nearest places that one does. If several
     * steps reach it, a note says which was taken.
     */
    @Nullable
    InstanceFault find(String fail, List<String> notes) {
        FaultName named = FaultName.of(fail);
        Path file = fileNamed(named.name());
        Integer number = named.number();
        UsageException.unless(
                !named.name().isEmpty() && (file == null || number != null),
                "--fail takes ADDRESS, ADDRESS:N or FILE:LINE, such as terraform_data.app:1 or main.tf:12");
        if (file != null && number != null) {
            return onLine(named, file, number, notes);
        }
        UsageException.unless(named.kind() != FaultName.Kind.HTTP_ERROR, "--fail takes FILE:LINE:http for a request");
        if (named.event() != null) {
            return faultAt(lookup.action(named.name(), named.event(), number, request), pointOf(named));
        }
        if (number == null
                && named.name().matches("(?s)(module\\..*\\.)?action\\.[\\w-]+\\..*")
                && lookup.find(named.name()).isEmpty()) {
            List<InstanceFault> uses = lookup.usesOf(named.name()).stream()
                    .map(step -> faultAt(step, pointOf(named)))
                    .toList();
            UsageException.unless(!uses.isEmpty(), "no `action_trigger` of any instance runs " + named.name());
            return oneOf(uses, named.name(), notes);
        }
        return faultAt(
                number == null ? lookup.onlyStep(named.name(), request) : lookup.step(named.name(), number, request),
                pointOf(named));
    }

    private @Nullable InstanceFault onLine(FaultName named, Path file, int line, List<String> notes) {
        String place = named.name() + ":" + line;
        Predicate<Span> isHere =
                span -> span.file().path().equals(file) && span.line() <= line && line <= span.endLine();
        List<InstanceFault> faults =
                switch (named.kind()) {
                    case FAILS -> {
                        List<InstanceFault> commands = inCommands(
                                List.of(
                                        command -> isHere.test(command.span())
                                                && (command.behaviour().matters()
                                                        || command.behaviour().oneAttempt()),
                                        // A line that calls a script stands for the first command of that script that
                                        // matters.
                                        command -> command.location().callers().stream()
                                                        .anyMatch(isHere)
                                                && command.behaviour().matters(),
                                        command -> isHere.test(command.span())),
                                FaultPoint.Command::new);
                        List<InstanceFault> headers = inHeaders(isHere, pointOf(named));
                        // Terraform's error names the header, even if the whole block stands on that line.
                        yield commands.isEmpty() || headers.stream().anyMatch(this::hasLeftState) ? headers : commands;
                    }
                    case KILLED_AT_END -> inHeaders(isHere, pointOf(named));
                    case HTTP_ERROR ->
                        inCommands(
                                List.of(command -> isHere.test(command.span())
                                        && command.behaviour().has(Behaviour.Trait.IGNORES_HTTP_ERRORS)),
                                FaultPoint.HttpError::new);
                };
        if (!faults.isEmpty()) {
            return oneOf(faults, place, notes);
        }
        UsageException.unless(
                named.kind() != FaultName.Kind.HTTP_ERROR,
                "no request at " + place + " exits 0 on an HTTP error; leave out :http to make a command fail");
        UsageException.unless(
                named.kind() != FaultName.Kind.KILLED_AT_END,
                "no provisioner starts at " + place + "; :end follows a step, as in terraform_data.app:1:end");
        List<Integer> others = lookup.linesNear(file, line);
        if (!others.isEmpty()) {
            notes.add(
                    0,
                    "The nearest lines of " + named.name() + " with a program are "
                            + others.stream().sorted().map(String::valueOf).collect(Collectors.joining(", ")) + ".");
        }
        return null;
    }

    /** Returns a fault for each step that runs a chosen command. In each step, the earliest choice that fits decides. */
    private List<InstanceFault> inCommands(
            List<Predicate<Invocation>> choices, Function<Invocation, FaultPoint> pointOf) {
        Map<DeploymentLookup.Step, InstanceFault> faults = new LinkedHashMap<>();
        for (boolean atDestroy : List.of(request.destroys(), !request.destroys())) {
            List<DeploymentLookup.Step> steps = (atDestroy ? List.of(StepPhase.DESTROY) : StepPhase.OF_WRITES)
                    .stream().flatMap(phase -> lookup.steps(phase).stream()).toList();
            for (Predicate<Invocation> choice : choices) {
                steps.forEach(step -> lookup.commandsOf(step).stream()
                        .filter(choice)
                        .findFirst()
                        .ifPresent(command -> faults.putIfAbsent(step, faultAt(step, pointOf.apply(command)))));
            }
        }
        return List.copyOf(faults.values());
    }

    private List<InstanceFault> inHeaders(Predicate<Span> isHere, FaultPoint point) {
        return StepPhase.ALL.stream()
                .flatMap(phase -> lookup.steps(phase).stream())
                .filter(step -> isHere.test(step.declaration().header())
                        || (step.declaration() instanceof ActionStep action && isHere.test(action.reference())))
                .map(step -> faultAt(step, point))
                .toList();
    }

    /** Takes the first fault whose step the failing run gets to, or else the first of all, and says so in a note. */
    private InstanceFault oneOf(List<InstanceFault> faults, String place, List<String> notes) {
        if (faults.size() == 1) {
            return faults.get(0);
        }
        Set<String> running = lookup.stepsRunBy(request);
        InstanceFault taken = faults.stream()
                .filter(fault -> running.contains(nameOf(fault)))
                .min(Comparator.comparing(fault -> !isTainted(fault)))
                .orElse(faults.get(0));
        List<String> others = faults.stream()
                .map(this::nameOf)
                .filter(name -> !name.equals(nameOf(taken)))
                .toList();
        notes.add(
                0,
                place + " belongs to " + faults.size() + " steps, and " + nameOf(taken)
                        + " was taken. --fail also takes " + Phrases.abbreviated(others, MOST_NAMED) + ".");
        return taken;
    }

    /** Of the instances that share a line, a tainted one is where it has failed. */
    private boolean isTainted(InstanceFault fault) {
        return lookup.simulator().topology().instance(fault.instance()).prior().isTainted();
    }

    private boolean hasLeftState(InstanceFault fault) {
        return request.plan() == null && !(fault.step().phase() == StepPhase.DESTROY) && isTainted(fault);
    }

    private String nameOf(InstanceFault fault) {
        return lookup.simulator().topology().instance(fault.instance()).nameOf(fault.step());
    }

    private InstanceFault faultAt(DeploymentLookup.Step step, FaultPoint point) {
        return new InstanceFault(step.instance(), step.declaration(), point, request.times(), request.lasts());
    }

    private static FaultPoint pointOf(FaultName named) {
        return named.kind() == FaultName.Kind.KILLED_AT_END ? new FaultPoint.End() : new FaultPoint.Start();
    }

    /**
     * Returns the file that the first part of a fault names, or null if that part is a resource's address. Terraform's
     * errors name files from the root module, so that folder is tried after the working folder.
     */
    private @Nullable Path fileNamed(String name) {
        Path root = lookup.simulator().topology().deployment().modules().get(0).folder();
        Path file = fileIn(request.workingFolder(), name)
                .or(() -> fileIn(root, name))
                .orElse(null);
        UsageException.unless(
                file != null
                        || !name.matches("[^\"]*(/.*|\\.(tf|tofu|json|sh|tftpl))")
                        || lookup.find(name).isPresent(),
                "no such file: " + name);
        return file;
    }

    private static Optional<Path> fileIn(Path folder, String name) {
        try {
            return Optional.of(folder.resolve(name).toRealPath()).filter(Files::isRegularFile);
        } catch (IOException | InvalidPathException noFile) {
            return Optional.empty();
        }
    }
}
