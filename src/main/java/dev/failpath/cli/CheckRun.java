package dev.failpath.cli;

import dev.failpath.check.Check;
import dev.failpath.check.CheckOptions;
import dev.failpath.check.CheckResult;
import dev.failpath.check.baseline.Baseline;
import dev.failpath.check.baseline.BaselineFile;
import dev.failpath.check.fix.PendingFixes;
import dev.failpath.project.Project;
import dev.failpath.project.Projects;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.project.options.UsageException;
import dev.failpath.rule.Severity;
import dev.failpath.source.Crash;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** One run of {@code failpath check}, from its options to its exit status. */
final class CheckRun {
    private static final List<String> LEVELS = List.of("error", "warning", "note", "never");

    private final Arguments arguments;
    private final Console console;
    private final ReadOptions readOptions;
    private final Reports reports;
    private final String failOn;
    private final CheckOptions options;
    private boolean hasFailed;

    CheckRun(Arguments arguments, Console console) throws IOException {
        this.arguments = arguments;
        this.console = console;
        this.readOptions = Options.readOptions(arguments, console);
        this.reports = Reports.of(arguments, readOptions.workingFolder(), console);
        this.failOn = arguments.choice("--fail-on", LEVELS, "warning");
        String baseline = arguments.value(has("--write-baseline") ? "--write-baseline" : "--baseline", "");
        this.options = new CheckOptions(
                Options.rules("--enable", arguments),
                Options.rules("--disable", arguments),
                baseline.isEmpty() ? null : Path.of(baseline),
                has("--write-baseline"),
                Options.planSource("--plan", arguments, console),
                readOptions.workingFolder());
        UsageException.unless(
                !has("--plan") || !(fixes() || has("--write-baseline")),
                "--plan cannot go with fixes or --write-baseline, since a plan holds only for the files as they are");
        UsageException.unless(!has("--unsafe-fixes") || fixes(), "--unsafe-fixes needs --fix or --diff");
        UsageException.unless(
                !has("--write-baseline") || !(baseline.isEmpty() || fixes()),
                "--write-baseline takes a file, and cannot go with fixes");
    }

    int run() throws IOException {
        if (has("--write-baseline")) {
            writeBaseline(Objects.requireNonNull(options.baseline()));
        }
        List<PendingFixes> pending = new ArrayList<>();
        CheckResult result = withChecks(checks -> {
                    CheckResult before = fixes() && !has("--diff") ? null : resultOf(checks);
                    checks.stream()
                            .filter(unused -> fixes())
                            .forEach(check -> pending.add(check.planFixes(has("--unsafe-fixes"))));
                    return Optional.ofNullable(before);
                })
                .orElse(null);
        if (fixes()) {
            hasFailed |= !new FixOutput(console, readOptions.workingFolder(), has("--diff")).deliver(pending);
        }
        // What is reported after a fix is what is on disk.
        result = result != null ? result : withChecks(this::resultOf);
        hasFailed |= !reports.writeFiles(result);
        if (!has("--diff")) {
            reports.print(result);
        }
        for (Crash crash : result.crashes()) {
            console.printError("internal error on "
                    + Path.of(".").resolve(readOptions.workingFolder().relativize(crash.path()))
                    + ", whose module was not checked: " + Crash.describe(crash));
        }
        if (hasFailed || !result.crashes().isEmpty()) {
            return Command.COULD_NOT_RUN;
        }
        return !failOn.equals("never") && result.reaches(Severity.labelled(failOn))
                ? Command.FOUND_FAULTS
                : Command.PASSED;
    }

    private <T> T withChecks(Function<List<Check>, T> work) {
        try (ProgressLine progress = new ProgressLine(console, ProgressLine.QUIET_MILLIS)) {
            List<Path> paths = Options.paths(
                    arguments.operands().isEmpty() && !has("--hook") ? List.of(".") : arguments.operands());
            List<Project> projects =
                    has("--hook") ? Projects.openForHook(paths, readOptions) : Projects.open(paths, readOptions);
            UsageException.unless(
                    options.baseline() == null || projects.size() == 1,
                    "a baseline is for one project, and the paths lie in " + projects.size());
            UsageException.unless(
                    !has("--plan") || projects.size() == 1, "a plan belongs to one root module; name only its folder");
            return work.apply(projects.stream()
                    .map(project -> Check.run(project, options, progress))
                    .toList());
        }
    }

    private CheckResult resultOf(List<Check> checks) {
        return checks.stream()
                .map(check -> check.result(reports.carriesEdits()))
                .reduce(CheckResult::plus)
                .orElseThrow();
    }

    private void writeBaseline(Path file) throws IOException {
        Baseline baseline = withChecks(checks -> checks.get(0).nextBaseline());
        if (reports.save(file, BaselineFile.textOf(baseline))) {
            console.printError("wrote " + baseline.entries().size()
                    + (baseline.entries().size() == 1 ? " entry to " : " entries to ") + file);
        } else {
            hasFailed = true;
        }
    }

    private boolean fixes() {
        return has("--fix") || has("--diff");
    }

    private boolean has(String option) {
        return arguments.has(option);
    }
}
