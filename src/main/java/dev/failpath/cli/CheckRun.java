package dev.failpath.cli;

import dev.failpath.check.Check;
import dev.failpath.check.CheckResult;
import dev.failpath.check.baseline.Baseline;
import dev.failpath.check.baseline.BaselineFile;
import dev.failpath.check.fix.PendingFixes;
import dev.failpath.check.ignore.PendingIgnores;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.project.options.UsageException;
import dev.failpath.rule.Severity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of {@code failpath check}, from its options to its exit status. */
final class CheckRun {
    private final Arguments arguments;
    private final Console console;
    private final ReadOptions readOptions;
    private final Reports reports;
    private final String failOn;
    private final Checks checks;
    private @Nullable PipedFile piped;
    private boolean hasFailed;

    CheckRun(Arguments arguments, Console console) throws IOException {
        this.arguments = arguments;
        this.console = console;
        this.readOptions = Options.readOptions(arguments, console);
        this.reports = Reports.of(arguments, readOptions.workingFolder(), console);
        this.failOn = arguments.choice("--fail-on", CheckCommand.LEVELS, "warning");
        this.checks = new Checks(arguments, readOptions, console);
        if (has("--add-ignores")) {
            requireReason(arguments.value("--add-ignores", ""));
        }
        this.piped = PipedFile.read(arguments, console, readOptions.workingFolder());
    }

    /** Without a reason, the option would take the path after it for one, as in {@code --add-ignores *.tf}. */
    private void requireReason(String reason) {
        UsageException.unless(
                !reason.isBlank(), "--add-ignores takes a reason, as in --add-ignores 'accepted until the rewrite'");
        UsageException.unless(
                !CheckCommand.exists(readOptions.workingFolder(), reason),
                "--add-ignores takes a reason, and '" + reason + "' is a path; give both, as in --add-ignores REASON "
                        + reason);
    }

    int run() throws IOException {
        if (has("--write-baseline")) {
            writeBaseline(Path.of(arguments.value("--write-baseline", "")));
        }
        CheckResult result = has("--diff") ? printEdits() : resultAfterEdits();
        hasFailed |= !reports.writeFiles(result);
        if (piped != null && has("--fix") && !has("--diff")) {
            console.out().write(piped.text().textOnDisk());
            console.out().flush();
            reports.print(result, console.err(), false);
        } else if (!has("--diff")) {
            reports.print(result, console.out(), console.coloured());
        }
        console.printCrashes(result.crashes(), readOptions.workingFolder());
        if (hasFailed || !result.crashes().isEmpty()) {
            return Command.COULD_NOT_RUN;
        }
        return !failOn.equals("never") && result.reaches(Severity.labelled(failOn))
                ? Command.FOUND_FAULTS
                : Command.PASSED;
    }

    /** What a run would change. One of the lists is empty. */
    private record Edits(List<PendingFixes> fixes, List<PendingIgnores> ignores) {}

    private record Preview(CheckResult result, Edits edits) {}

    private CheckResult printEdits() throws IOException {
        Preview preview = checks.run(piped, all -> new Preview(resultOf(all), editsOf(all)));
        deliver(preview.edits());
        return preview.result();
    }

    /** The files are checked again after an edit, so that the report is about what is on disk. */
    private CheckResult resultAfterEdits() throws IOException {
        if (has("--fix") || has("--add-ignores")) {
            Edits edits = checks.run(piped, this::editsOf);
            if (piped != null) {
                piped = piped.fixedBy(edits.fixes().get(0));
            }
            deliver(edits);
        }
        return checks.run(piped, this::resultOf);
    }

    private Edits editsOf(List<Check> all) {
        String reason = arguments.value("--add-ignores");
        return reason != null
                ? new Edits(
                        List.of(),
                        all.stream().map(check -> check.planIgnores(reason)).toList())
                : new Edits(all.stream().map(this::fixesOf).toList(), List.of());
    }

    private PendingFixes fixesOf(Check check) {
        return piped != null
                ? check.planFixesIn(piped.text().path(), has("--unsafe-fixes"))
                : check.planFixes(has("--unsafe-fixes"));
    }

    private void deliver(Edits edits) throws IOException {
        FixOutput output = new FixOutput(
                console,
                readOptions.workingFolder(),
                has("--diff")
                        ? FixOutput.Destination.DIFF
                        : piped != null ? FixOutput.Destination.PIPE : FixOutput.Destination.FILES);
        hasFailed |= !(has("--add-ignores") ? output.deliverIgnores(edits.ignores()) : output.deliver(edits.fixes()));
    }

    private CheckResult resultOf(List<Check> all) {
        return all.stream()
                .map(check -> check.result(reports.carriesEdits()))
                .reduce(CheckResult::plus)
                .orElseThrow();
    }

    private void writeBaseline(Path file) throws IOException {
        Baseline baseline = checks.run(piped, all -> all.get(0).nextBaseline());
        if (reports.save(file, BaselineFile.textOf(baseline))) {
            console.printError("wrote " + baseline.entries().size()
                    + (baseline.entries().size() == 1 ? " entry to " : " entries to ") + file);
        } else {
            hasFailed = true;
        }
    }

    private boolean has(String option) {
        return arguments.has(option);
    }
}
