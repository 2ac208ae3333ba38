package dev.failpath.cli;

import dev.failpath.check.Check;
import dev.failpath.check.CheckOptions;
import dev.failpath.check.CheckResult;
import dev.failpath.check.baseline.Baseline;
import dev.failpath.check.baseline.BaselineFile;
import dev.failpath.cli.init.SetupTexts;
import dev.failpath.project.Project;
import dev.failpath.project.Projects;
import dev.failpath.project.options.Configuration;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.project.options.Selection;
import dev.failpath.project.options.UsageException;
import dev.failpath.report.Terminal;
import dev.failpath.report.findings.Summary;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.rule.meta.SyntaxError;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code failpath init}. It has no options that change findings, since the next run would not have them. */
final class InitCommand implements Command {
    @Override
    public String name() {
        return "init";
    }

    @Override
    public String summary() {
        return "Write a configuration, and a baseline of today's findings";
    }

    @Override
    public void describe(CommandSpec spec) {
        spec.addPositional(PositionalParamSpec.builder()
                .paramLabel("PATH")
                .arity("0..1")
                .type(String.class)
                .description("A folder of the project. The files go to its root. Default: .")
                .build());
        spec.usageMessage().footer("%nA file that exists is left as it is. The hook and the CI job are only printed.");
    }

    @Override
    public int run(Arguments arguments, Console console) throws IOException {
        ReadOptions options = Options.readOptions(arguments, console);
        Path here = options.workingFolder();
        // `failpath init` could also mean to check that folder, and a baseline would make a gate pass unnoticed.
        UsageException.unless(
                !arguments.operands().isEmpty() || !Files.isDirectory(here.resolve(name())),
                "init is a command, and also a folder here; run `failpath init .` or `failpath check init`");
        Path root = Selection.ofModule(Path.of(arguments.operand(".")), here).root();
        Project project = Projects.open(List.of(root), options).get(0);
        Optional<Path> configuration = Configuration.fileIn(root);
        Path configured = project.configuration().baseline();
        Path baseline = configured != null ? configured : root.resolve(SetupTexts.BASELINE);
        Writer out = console.out();
        if (Files.exists(baseline, LinkOption.NOFOLLOW_LINKS)) {
            // A configuration that names a damaged baseline would stop every later run.
            Baseline unused =
                    BaselineFile.read(baseline, here.relativize(baseline).toString());
            out.write("Kept " + nameOf(baseline, here)
                    + ". To accept today's findings too, run: failpath check --write-baseline " + nameOf(baseline, here)
                    + "\n");
        } else if (!writeBaseline(project, baseline, here, console)) {
            return COULD_NOT_RUN;
        }
        if (configuration.isEmpty()) {
            Path file = root.resolve(Configuration.FILE_NAME);
            if (!Reports.save(here.relativize(file), SetupTexts.CONFIGURATION, here, console)) {
                return COULD_NOT_RUN;
            }
            out.write("Wrote " + nameOf(file, here) + ".\n");
        } else {
            out.write("Kept " + nameOf(configuration.get(), here) + "."
                    + (configured != null
                            ? ""
                            : " To use the baseline, add this line to it:\n\nbaseline: " + SetupTexts.BASELINE)
                    + "\n");
        }
        out.write("\n" + SetupTexts.hookAndCi(root, Commands.version()));
        return PASSED;
    }

    private static boolean writeBaseline(Project project, Path file, Path here, Console console) throws IOException {
        Check check;
        try (ProgressLine progress = new ProgressLine(console, ProgressLine.QUIET_MILLIS)) {
            check = Check.run(project, new CheckOptions(Set.of(), Set.of(), null, true, null, here), progress);
        }
        CheckResult result = check.result(false);
        console.printCrashes(result.crashes(), here);
        if (!result.crashes().isEmpty()
                || !Reports.save(here.relativize(file), BaselineFile.textOf(check.nextBaseline()), here, console)) {
            return false;
        }
        console.out()
                .write(Summary.of(result, console.coloured()) + "\nWrote " + nameOf(file, here)
                        + (result.entries().isEmpty()
                                ? ", which is empty.\n"
                                : ", which accepts these findings. Only new ones fail a run.\n"));
        result.entries().stream()
                .map(CheckResult.Entry::finding)
                .filter(finding -> Rules.named(finding.rule()) instanceof SyntaxError)
                .forEach(
                        finding -> console.printError(
                                here.relativize(finding.span().file().path()) + ":"
                                        + finding.span().line()
                                        + " has a syntax error, which the baseline hides; what that file belongs to is not checked until you mend it"));
        return true;
    }

    private static String nameOf(Path file, Path here) {
        return Terminal.printable(here.relativize(file).toString());
    }
}
