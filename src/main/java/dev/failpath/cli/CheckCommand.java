package dev.failpath.cli;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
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
        return "Lint the provisioners and pipelines under each PATH";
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
        spec.addOption(Options.single("--fail-on", "LEVEL", "error, warning (the default), note or never."));
        spec.addOption(
                Options.repeated("--enable", "RULE", "Turn a rule on. Repeat it, or separate rules with commas."));
        spec.addOption(Options.repeated("--disable", "RULE", "Turn a rule off."));
        spec.addOption(Options.single(
                "--since", "REV", "Also compare with that git revision, for cleanups that a change drops or breaks."));
        spec.addOption(Options.flag("--fix", "Apply the safe fixes."));
        spec.addOption(
                Options.flag("--unsafe-fixes", "Add those that change what happens on a failure, or change a plan."));
        spec.addOption(Options.flag("--diff", "Print the fixes, and write nothing."));
        spec.addOption(Options.single("--baseline", "FILE", "Leave out the findings that it lists."));
        spec.addOption(Options.single("--write-baseline", "FILE", "Accept all of today's findings."));
        spec.addOption(Options.flag(
                "--hook", "For pre-commit: compare with HEAD, and check the paths and the modules that lost a file."));
        Options.describeSettings(spec);
        spec.usageMessage()
                .footer("%nExit status: 0 no finding reaches --fail-on; 1 one does; 2 failpath could not do its job.");
    }

    /** Most runs give paths alone, or paths after {@code --hook}, and need not wait for picocli. Null for any other. */
    static @Nullable Arguments plain(List<String> words) {
        boolean isHook = words.indexOf("--hook") == 0;
        List<String> paths = words.subList(isHook ? 1 : 0, words.size());
        return paths.stream().anyMatch(word -> word.startsWith("-"))
                ? null
                : new Arguments(isHook ? Map.of("--hook", List.of("true")) : Map.of(), paths);
    }

    @Override
    public int run(Arguments arguments, Console console) throws IOException {
        return new CheckRun(arguments, console).run();
    }
}
