package dev.failpath.cli;

import dev.failpath.check.Check;
import dev.failpath.check.Result;
import dev.failpath.project.Project;
import dev.failpath.project.Settings;
import dev.failpath.report.JsonReport;
import dev.failpath.report.Report;
import dev.failpath.report.SarifReport;
import dev.failpath.report.TextReport;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Rules;
import dev.failpath.rule.Severity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** {@code failpath check}. */
final class CheckCommand implements Command {
    private static final List<String> FORMATS = List.of("text", "json", "sarif");
    private static final List<String> LEVELS = List.of("error", "warning", "note", "never");

    @Override
    public String name() {
        return "check";
    }

    @Override
    public String summary() {
        return "Lint the provisioners under each PATH";
    }

    @Override
    public void describe(CommandSpec spec) {
        spec.addPositional(PositionalParamSpec.builder()
                .paramLabel("PATH")
                .arity("0..*")
                .type(List.class)
                .auxiliaryTypes(String.class)
                .description("A folder to search, a file of a module, or a script that modules use. Default: .")
                .build());
        spec.addOption(Options.single("--format", "FORMAT", "text (the default), json or sarif."));
        spec.addOption(Options.single("--fail-on", "LEVEL", "error, warning (the default), note or never."));
        spec.addOption(
                Options.repeated("--enable", "RULE", "Turn a rule on. Repeat it, or separate rules with commas."));
        spec.addOption(Options.repeated("--disable", "RULE", "Turn a rule off."));
        spec.addOption(Options.single(
                "--since", "REV", "Also compare with that git revision, for cleanups that a change drops or breaks."));
        Options.describeSettings(spec);
        spec.usageMessage()
                .footer("%nExit status: 0 no finding reaches --fail-on; 1 one does; 2 failpath could not do its job.");
    }

    @Override
    public int run(ParseResult arguments, Console console) throws IOException {
        Settings settings = Options.settings(arguments, console);
        Path workingFolder = settings.workingFolder();
        String format = Options.choice(arguments, "--format", FORMATS, "text");
        String failOn = Options.choice(arguments, "--fail-on", LEVELS, "warning");
        List<Rule> rules = rules(arguments);

        Result result = Check.run(
                Project.open(Options.paths(arguments.matchedPositionalValue(0, List.of("."))), settings), rules);

        report(format, workingFolder, console).write(result, console.out());
        console.out().flush();
        for (Result.Crash crash : result.crashes()) {
            console.complain("internal error, so the module in "
                    + workingFolder.relativize(crash.module()).resolve(".") + " was not checked: "
                    + describe(crash.cause()));
        }
        if (!result.crashes().isEmpty()) {
            return COULD_NOT_RUN;
        }
        boolean fails = !failOn.equals("never") && result.reaches(Severity.valueOf(failOn.toUpperCase(Locale.ROOT)));
        return fails ? FOUND_FAULTS : PASSED;
    }

    /** Enough to report the fault. Its message is left out, because that may quote a secret. */
    static String describe(Throwable crash) {
        return crash.getClass().getSimpleName()
                + Arrays.stream(crash.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("dev.failpath"))
                        .findFirst()
                        .map(frame -> " in " + frame.getFileName() + ":" + frame.getLineNumber())
                        .orElse("");
    }

    private static Report report(String format, Path workingFolder, Console console) {
        return switch (format) {
            case "json" -> new JsonReport(workingFolder);
            case "sarif" -> new SarifReport(Commands.version());
            default -> new TextReport(workingFolder, console.coloured());
        };
    }

    private static List<Rule> rules(ParseResult arguments) {
        List<Rule> enabled = rulesNamed(Options.values(arguments, "--enable"));
        List<Rule> disabled = rulesNamed(Options.values(arguments, "--disable"));
        return Rules.ALL.stream()
                .filter(rule -> (rule.isOnByDefault() || enabled.contains(rule)) && !disabled.contains(rule))
                .toList();
    }

    private static List<Rule> rulesNamed(List<String> lists) {
        return lists.stream()
                .flatMap(list -> Arrays.stream(list.split(",", -1)))
                .map(id -> ExplainCommand.ruleNamed(id.strip()))
                .toList();
    }
}
