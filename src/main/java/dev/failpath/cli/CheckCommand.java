package dev.failpath.cli;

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
        spec.addOption(
                Options.single("--format", "FORMAT", "text (the default), json, sarif, github, gitlab or junit."));
        spec.addOption(Options.repeated("--report", "FORMAT=FILE", "Write another report from the same run."));
        spec.addOption(Options.flag("--verbose", "Show notes in full in the text report."));
        spec.addOption(Options.single("--fail-on", "LEVEL", "error, warning (the default), note or never."));
        spec.addOption(
                Options.repeated("--enable", "RULE", "Turn a rule on. Repeat it, or separate rules with commas."));
        spec.addOption(Options.repeated("--disable", "RULE", "Turn a rule off."));
        spec.addOption(Options.single(
                "--since",
                "REV",
                "Also compare with the merge base of REV and HEAD, for cleanups that a change drops or breaks."));
        spec.addOption(
                Options.single(
                        "--plan",
                        "FILE",
                        "Also check what a plan does to cleanups. FILE is its `terraform show -json`, or - for standard input."));
        spec.addOption(Options.flag("--fix", "Apply the safe fixes."));
        spec.addOption(Options.flag("--unsafe-fixes", "Add the fixes that edit a script which runs today."));
        spec.addOption(Options.flag("--diff", "Print the fixes, and write nothing."));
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

    private static boolean exists(Path folder, String name) {
        try {
            return Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS);
        } catch (InvalidPathException notAPath) {
            return false;
        }
    }

    @Override
    public int run(Arguments arguments, Console console) throws IOException {
        return new CheckRun(arguments, console).run();
    }
}
