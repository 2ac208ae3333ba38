package dev.failpath.cli;

import dev.failpath.flow.StepFault;
import dev.failpath.project.options.PlanSource;
import dev.failpath.project.options.UsageException;
import dev.failpath.simulate.Operation;
import dev.failpath.simulate.ScenarioRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** Reads and validates the options of {@code simulate} that describe a scenario. */
final class ScenarioOptions {
    private ScenarioOptions() {}

    /** The options that only a module takes, and not a pipeline. */
    static final List<String> MODULE_OPTIONS =
            List.of("--plan", "--state", "--since", "--replace", "--destroy", "--then");

    static void describe(CommandSpec spec) {
        spec.addOption(
                Options.repeated(
                        "--fail",
                        "FAULT",
                        "ADDRESS:N for the Nth provisioner of that instance, ADDRESS for its only one, ADDRESS:EVENT:N for an action, FILE:LINE for a command or a provisioner's header, or STAGE.STEP. Add :end to kill the step at its end, or :http for an HTTP error."));
        spec.addOption(Options.single(
                "--times",
                "N",
                "How many attempts of it fail: 1 (the default) to 100, or always, which lasts into the next run."));
        spec.addOption(Options.single(
                "--plan",
                "FILE",
                "The failing run applies this plan: `terraform show -json PLAN`, or - for standard input."));
        spec.addOption(
                Options.single(
                        "--state",
                        "FILE",
                        "Start from this state: `terraform state pull` or `terraform show -json`, or - for standard input. With --fail, that step has failed and left this state."));
        spec.addOption(Options.single(
                "--since", "REV", "Start from a clean deployment of the merge base with this git revision."));
        spec.addOption(Options.single(
                "--replace",
                "ADDRESS",
                "The failing run is `apply -replace`, over a clean deployment unless --state or --since is given."));
        spec.addOption(Options.flag("--destroy", "The failing run is `destroy`, over the same deployment."));
        spec.addOption(Options.single(
                "--then", "OPERATION", "The run after it: apply or destroy. Default: the same operation."));
    }

    static ScenarioRequest read(Arguments arguments, Path workingFolder, Console console) {
        List<String> faults = arguments.values("--fail");
        String times = arguments.value("--times", "1");
        String then = arguments.choice("--then", List.of("apply", "destroy"), "");
        UsageException.unless(faults.size() <= 1, "--fail takes one fault at a time");
        UsageException.unless(times.matches("[1-9]\\d?|100|always"), "--times takes a number from 1 to 100, or always");
        UsageException.unless(!faults.isEmpty() || !arguments.has("--times"), "--times needs --fail");
        UsageException.unless(
                !arguments.has("--replace") || !arguments.has("--destroy"),
                "--replace and --destroy exclude each other");
        UsageException.unless(
                !arguments.has("--plan") || !(arguments.has("--replace") || arguments.has("--destroy")),
                "a plan says what is replaced or destroyed; pass -replace or -destroy to `terraform plan`, and not to failpath");
        UsageException.unless(
                !Stream.of("--plan", "--state")
                        .allMatch(option -> PlanSource.STANDARD_INPUT.equals(arguments.value(option))),
                "only one of --plan and --state can read standard input");
        return new ScenarioRequest(
                faults.isEmpty() ? null : faults.get(0),
                times.equals("always") ? StepFault.ALWAYS : Integer.parseInt(times),
                arguments.value("--replace"),
                arguments.has("--destroy"),
                then.isEmpty() ? null : Operation.valueOf(then.toUpperCase(Locale.ROOT)),
                Options.planSource("--plan", arguments, console),
                Options.planSource("--state", arguments, console),
                workingFolder);
    }
}
