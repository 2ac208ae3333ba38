package dev.failpath.cli;

import dev.failpath.project.options.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code failpath check}. */
final class CheckCommand implements Command {
    static final List<String> LEVELS = List.of("error", "warning", "note", "never");

    @Override
    public String name() {
        return "check";
    }

    @Override
    public String summary() {
        return "Lint the provisioners, scripts and pipelines under each PATH";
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
        spec.addOption(Options.choice(
                "--format",
                "FORMAT",
                Reports.FORMATS,
                "text (the default), concise, json, sarif, github, gitlab or junit."));
        spec.addOption(Options.repeated("--report", "FORMAT=FILE", "Write another report from the same run."));
        spec.addOption(
                Options.flag("--statistics", "Print counts by rule and by consequence in place of the findings."));
        spec.addOption(Options.flag("--verbose", "Show notes in full in the text report."));
        spec.addOption(Options.choice("--fail-on", "LEVEL", LEVELS, "error, warning (the default), note or never."));
        spec.addOption(Options.ruleList(
                "--select",
                "Report and fix only this rule, and syntax errors. Repeat it, or separate rules with commas."));
        spec.addOption(Options.ruleList("--enable", "Turn a rule on."));
        spec.addOption(Options.ruleList("--disable", "Turn a rule off."));
        spec.addOption(
                Options.single(
                        "--since",
                        "REV",
                        "Also compare with the merge base of REV and HEAD, for what the change does to existing objects, and for --new-only."));
        spec.addOption(Options.flag("--new-only", "Leave out the findings that the revision of --since has too."));
        spec.addOption(Options.single(
                "--stdin-filename",
                "FILE",
                "Check FILE with its text from standard input. --fix then prints the fixed text, and writes no file."));
        spec.addOption(
                Options.single(
                        "--plan",
                        "FILE",
                        "Also check what a plan does to cleanups. FILE is its `terraform show -json`, or - for standard input."));
        spec.addOption(Options.flag("--fix", "Apply the safe fixes."));
        spec.addOption(Options.flag("--unsafe-fixes", "Add the fixes that edit a script which runs today."));
        spec.addOption(Options.single(
                "--add-ignores",
                "REASON",
                "Hide the reported findings with comments that give this reason. No script is edited."));
        spec.addOption(Options.flag("--diff", "Print the fixes or the ignore comments, and write nothing."));
        spec.addOption(Options.single("--baseline", "FILE", "Leave out the findings that it lists."));
        spec.addOption(Options.single("--write-baseline", "FILE", "Accept all of today's findings."));
        spec.addOption(
                Options.flag(
                        "--hook",
                        "For pre-commit: compare with its --from-ref or HEAD, and check the paths and the modules that lost a file."));
        Options.describeSettings(spec);
        spec.usageMessage()
                .footer("%nExit status: 0 no finding reaches --fail-on; 1 one does; 2 failpath could not do its job.");
    }

    /**
     * pre-commit puts no {@code --} before its paths. So after {@code --hook}, a word such as {@code -setup.sh} or
     * {@code --fix} is a path if that file exists. Paths come last, so of two equal words the first stays an option.
     */
    static List<String> withHookPaths(List<String> words, Path workingFolder) {
        int hook = words.indexOf("--hook");
        List<String> marked = new ArrayList<>(words);
        for (int i = hook + 1; hook >= 0 && i < words.size(); i++) {
            String word = words.get(i);
            if (word.startsWith("-") && words.lastIndexOf(word) == i && exists(workingFolder, word)) {
                marked.set(i, "./" + word);
            }
        }
        return marked;
    }

    static boolean exists(Path folder, String name) {
        try {
            return Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS);
        } catch (InvalidPathException notAPath) {
            return false;
        }
    }

    @Override
    public int run(Arguments arguments, Console console) throws IOException {
        rejectConflicts(arguments);
        return new CheckRun(arguments, console).run();
    }

    private static void rejectConflicts(Arguments arguments) {
        boolean fixes = arguments.has("--fix") || arguments.has("--diff");
        arguments.rejectWith(
                "--add-ignores", "--fix", "--unsafe-fixes", "--write-baseline", "--plan", "--stdin-filename");
        arguments.rejectWith("--stdin-filename", "--hook", "--write-baseline", "--plan");
        arguments.rejectWith("--new-only", "--write-baseline");
        arguments.rejectWith("--statistics", "--diff");
        UsageException.unless(
                !arguments.has("--plan") || !(fixes || arguments.has("--write-baseline")),
                "--plan cannot go with fixes or --write-baseline, since a plan holds only for the files as they are");
        UsageException.unless(!arguments.has("--unsafe-fixes") || fixes, "--unsafe-fixes needs --fix or --diff");
        UsageException.unless(
                !arguments.has("--write-baseline")
                        || !(arguments.value("--write-baseline", "").isEmpty() || fixes),
                "--write-baseline takes a file, and cannot go with fixes");
        UsageException.unless(
                !arguments.has("--new-only") || arguments.has("--since") || arguments.has("--hook"),
                "--new-only needs a revision to compare with, as in --since origin/main");
    }
}
