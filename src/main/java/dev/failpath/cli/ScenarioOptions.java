package dev.failpath.cli;

import dev.failpath.flow.StepFault;
import dev.failpath.project.options.UsageException;
import dev.failpath.simulate.Operation;
import dev.failpath.simulate.ScenarioRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Reads and validates the options of {@code simulate} that describe a scenario. */
final class ScenarioOptions {
    private ScenarioOptions() {}

    static ScenarioRequest read(Arguments arguments, Path workingFolder) {
        List<String> faults = arguments.values("--fail");
        String times = arguments.value("--times", "1");
        String then = arguments.choice("--then", List.of("apply", "destroy"), "");
        UsageException.unless(faults.size() <= 1, "--fail takes one fault at a time");
        UsageException.unless(times.matches("[1-9]\\d?|100|always"), "--times takes a number from 1 to 100, or always");
        UsageException.unless(!faults.isEmpty() || !arguments.has("--times"), "--times needs --fail");
        UsageException.unless(
                !arguments.has("--replace") || !arguments.has("--destroy"),
                "--replace and --destroy exclude each other");
        return new ScenarioRequest(
                faults.isEmpty() ? null : faults.get(0),
                times.equals("always") ? StepFault.ALWAYS : Integer.parseInt(times),
                arguments.value("--replace"),
                arguments.has("--destroy"),
                then.isEmpty() ? null : Operation.valueOf(then.toUpperCase(Locale.ROOT)),
                workingFolder);
    }
}
