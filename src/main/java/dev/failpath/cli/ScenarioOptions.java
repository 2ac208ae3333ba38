package dev.failpath.cli;

import dev.failpath.flow.StepFailure;
import dev.failpath.project.options.UsageException;
import dev.failpath.simulate.terraform.Operation;
import dev.failpath.source.Span;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The scenario that the options of {@code simulate} ask for.
 *
 * @param fail null for a survey
 */
record ScenarioOptions(
        @Nullable String fail,
        int times,
        @Nullable String replace,
        boolean destroys,
        @Nullable Operation then,
        Path workingFolder) {
    static ScenarioOptions of(Arguments arguments, Path workingFolder) {
        List<String> faults = arguments.values("--fail");
        String times = arguments.value("--times", "1");
        String then = arguments.choice("--then", List.of("apply", "destroy"), "");
        UsageException.unless(faults.size() <= 1, "--fail takes one fault at a time");
        UsageException.unless(times.matches("[1-9]\\d?|100|always"), "--times takes a number from 1 to 100, or always");
        UsageException.unless(!faults.isEmpty() || !arguments.has("--times"), "--times needs --fail");
        UsageException.unless(
                !arguments.has("--replace") || !arguments.has("--destroy"),
                "--replace and --destroy exclude each other");
        return new ScenarioOptions(
                faults.isEmpty() ? null : faults.get(0),
                times.equals("always") ? StepFailure.ALWAYS : Integer.parseInt(times),
                arguments.value("--replace"),
                arguments.has("--destroy"),
                then.isEmpty() ? null : Operation.valueOf(then.toUpperCase(Locale.ROOT)),
                workingFolder);
    }

    static boolean namesProvisioner(String fault) {
        return fault.matches("(?s).+:\\d{1,9}");
    }

    boolean lasts() {
        return times == StepFailure.ALWAYS;
    }

    String placeOf(Span span) {
        return workingFolder.relativize(span.file().path()) + ":" + span.line();
    }
}
