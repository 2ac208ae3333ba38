package dev.failpath.cli;

import dev.failpath.flow.Injection;
import dev.failpath.project.UsageException;
import dev.failpath.simulate.Fault;
import dev.failpath.simulate.Lookup;
import dev.failpath.simulate.Operation;
import dev.failpath.simulate.Scenario;
import dev.failpath.simulate.Simulation;
import dev.failpath.simulate.Simulator;
import dev.failpath.simulate.Survey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParseResult;

/**
 * The scenario that the options of {@code simulate} ask for.
 *
 * @param fail null for a survey
 */
record Request(
        @Nullable String fail,
        int times,
        @Nullable String replace,
        boolean destroys,
        @Nullable Operation then,
        Path workingFolder) {
    static Request of(ParseResult arguments, Path workingFolder) {
        List<String> faults = Options.values(arguments, "--fail");
        String times = arguments.matchedOptionValue("--times", "1");
        String then = Options.choice(arguments, "--then", List.of("apply", "destroy"), "");
        require(faults.size() <= 1, "--fail takes one fault at a time");
        require(
                faults.stream().allMatch(fault -> fault.matches("(?s).+:\\d{1,9}")),
                "--fail takes ADDRESS:N or FILE:LINE, such as terraform_data.app:1");
        require(times.matches("[1-9]\\d?|100|always"), "--times takes a number from 1 to 100, or always");
        require(!faults.isEmpty() || !arguments.hasMatchedOption("--times"), "--times needs --fail");
        require(
                !arguments.hasMatchedOption("--replace") || !arguments.hasMatchedOption("--destroy"),
                "--replace and --destroy exclude each other");
        return new Request(
                faults.isEmpty() ? null : faults.get(0),
                times.equals("always") ? Injection.ALWAYS : Integer.parseInt(times),
                arguments.matchedOptionValue("--replace", (String) null),
                arguments.hasMatchedOption("--destroy"),
                then.isEmpty() ? null : Operation.valueOf(then.toUpperCase(Locale.ROOT)),
                workingFolder);
    }

    Simulation runOn(Simulator simulator, List<String> notes) {
        Lookup lookup = new Lookup(simulator);
        Integer replaced = replace == null ? null : lookup.instance(replace);
        if (fail == null) {
            return new Simulation(
                    simulator,
                    new Survey(simulator, fault -> scenarioOf(fault, replaced, simulator)).trials(),
                    null,
                    notes);
        }
        String name = fail.substring(0, fail.lastIndexOf(':'));
        int number = Integer.parseInt(fail.substring(name.length() + 1));
        Path file = fileNamed(name);
        boolean lasts = times == Injection.ALWAYS;
        Fault fault = file == null
                ? lookup.step(name, number, times, lasts)
                : lookup.command(file, number, destroys, times, lasts).orElse(null);
        List<Integer> others = file == null || fault != null ? List.of() : lookup.linesNear(file, number);
        if (!others.isEmpty()) {
            notes.add(
                    0,
                    "The nearest lines of " + name + " with a program are "
                            + others.stream().sorted().map(String::valueOf).collect(Collectors.joining(", ")) + ".");
        }
        return new Simulation(simulator, List.of(simulator.judge(scenarioOf(fault, replaced, simulator))), fail, notes);
    }

    private Scenario scenarioOf(@Nullable Fault fault, @Nullable Integer replaced, Simulator simulator) {
        Operation first = destroys
                ? Operation.DESTROY
                : replaced != null || fault == null ? Operation.APPLY : simulator.operationOf(fault);
        return new Scenario(fault, first, replaced, then != null ? then : first);
    }

    private @Nullable Path fileNamed(String name) {
        try {
            Path path = workingFolder.resolve(name).toRealPath();
            return Files.isRegularFile(path) ? path : null;
        } catch (IOException | InvalidPathException noFile) {
            require(!name.matches("[^\"]*(/.*|\\.(tf|tofu|json|sh|tftpl))"), "no such file: " + name);
            return null;
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new UsageException(otherwise);
        }
    }
}
