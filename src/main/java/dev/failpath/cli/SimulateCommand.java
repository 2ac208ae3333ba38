package dev.failpath.cli;

import dev.failpath.check.Check;
import dev.failpath.check.Workers;
import dev.failpath.project.Project;
import dev.failpath.project.Settings;
import dev.failpath.project.UsageException;
import dev.failpath.report.SimulationHtml;
import dev.failpath.report.SimulationJson;
import dev.failpath.report.SimulationMermaid;
import dev.failpath.report.SimulationReport;
import dev.failpath.report.SimulationText;
import dev.failpath.rule.Finding;
import dev.failpath.simulate.Simulation;
import dev.failpath.simulate.Simulator;
import dev.failpath.terraform.Deployment;
import dev.failpath.terraform.Placement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** {@code failpath simulate}. */
final class SimulateCommand implements Command {
    private static final List<String> FORMATS = List.of("text", "json", "mermaid", "html");
    private static final List<String> CERTAIN_FAULTS =
            List.of("syntax-error", "unread-file", "invalid-provisioner", "destroy-reference", "latent-error");

    @Override
    public String name() {
        return "simulate";
    }

    @Override
    public String summary() {
        return "Show what a failing step leaves behind; with no --fail, rank every failure";
    }

    @Override
    public void describe(CommandSpec spec) {
        spec.addPositional(PositionalParamSpec.builder()
                .paramLabel("DIR")
                .index("0")
                .arity("0..1")
                .type(String.class)
                .description("The root module. Default: .")
                .build());
        spec.addOption(Options.repeated(
                "--fail",
                "FAULT",
                "ADDRESS:N for the Nth provisioner of that instance, or FILE:LINE for one command of a script."));
        spec.addOption(Options.single(
                "--times",
                "N",
                "How many attempts of it fail: 1 (the default) to 100, or always, which lasts into the next run."));
        spec.addOption(
                Options.single("--replace", "ADDRESS", "The failing run is `apply -replace` over a clean deployment."));
        spec.addOption(OptionSpec.builder("--destroy")
                .type(boolean.class)
                .description("The failing run destroys a clean deployment.")
                .build());
        spec.addOption(Options.single(
                "--then", "OPERATION", "The run after it: apply or destroy. Default: the same operation."));
        spec.addOption(Options.single("--format", "FORMAT", "text (the default), json, mermaid or html."));
        Options.describeSettings(spec);
        spec.usageMessage().footer("%nExit status: 0, or 2 if failpath could not do its job.");
    }

    @Override
    public int run(ParseResult arguments, Console console) throws IOException {
        Settings settings = Options.settings(arguments, console);
        try {
            Workers.call(() -> simulate(arguments, settings, console));
        } catch (UncheckedIOException unwritable) {
            throw unwritable.getCause();
        }
        return PASSED;
    }

    private static Simulation simulate(ParseResult arguments, Settings settings, Console console) {
        SimulationReport report =
                report(Options.choice(arguments, "--format", FORMATS, "text"), settings.workingFolder(), console);
        Request request = Request.of(arguments, settings.workingFolder());
        String folder = arguments.matchedPositionalValue(0, ".");
        Project project = Project.around(Path.of(folder), settings);
        Placement.Root root = project.rootModule();
        if (root.module().files().isEmpty() && root.module().problems().isEmpty()) {
            throw new UsageException("no configuration files in " + folder + "; name the folder of a root module");
        }
        Deployment deployment = Deployment.of(root, project::module);
        List<String> notes = new ArrayList<>(deployment.assumptions());
        notes.addAll(faultsIn(project, deployment, settings.workingFolder()));
        Simulation simulation = request.runOn(new Simulator(deployment), notes);
        try {
            report.write(simulation, console.out());
        } catch (IOException unwritable) {
            throw new UncheckedIOException(unwritable);
        }
        return simulation;
    }

    /** Refuses what Terraform would reject. A step that is sure to fail is only mentioned. */
    private static List<String> faultsIn(Project project, Deployment deployment, Path workingFolder) {
        List<String> notes = new ArrayList<>();
        for (Finding finding : Check.inModules(
                project,
                deployment.modules(),
                CERTAIN_FAULTS.stream().map(ExplainCommand::ruleNamed).toList())) {
            String fault = workingFolder.relativize(finding.span().file().path()) + ":"
                    + finding.span().line() + ": " + finding.message();
            if (!finding.rule().equals("latent-error")) {
                String why = finding.rule().equals("unread-file")
                        ? "with a file that cannot be read"
                        : "that Terraform would reject";
                throw new UsageException("cannot simulate a module " + why + ": " + fault + ". " + finding.help());
            }
            notes.add("This step is sure to fail, and is taken to be mended: " + fault + ".");
        }
        return notes;
    }

    private static SimulationReport report(String format, Path workingFolder, Console console) {
        return switch (format) {
            case "json" -> new SimulationJson(workingFolder);
            case "mermaid" -> new SimulationMermaid(workingFolder);
            case "html" -> new SimulationHtml(workingFolder);
            default -> new SimulationText(workingFolder, console.coloured());
        };
    }
}
