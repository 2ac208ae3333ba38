package dev.failpath.cli;

import dev.failpath.harness.FailureStrategies;
import dev.failpath.harness.Pipeline;
import dev.failpath.project.Project;
import dev.failpath.project.Projects;
import dev.failpath.project.options.Environment;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.project.options.UsageException;
import dev.failpath.report.simulation.EngineOptions;
import dev.failpath.report.simulation.LimitedView;
import dev.failpath.report.simulation.ModuleView;
import dev.failpath.report.simulation.PipelineView;
import dev.failpath.report.simulation.SimulationHtml;
import dev.failpath.report.simulation.SimulationJson;
import dev.failpath.report.simulation.SimulationMarkdown;
import dev.failpath.report.simulation.SimulationMermaid;
import dev.failpath.report.simulation.SimulationReport;
import dev.failpath.report.simulation.SimulationText;
import dev.failpath.report.simulation.SimulationView;
import dev.failpath.simulate.ScenarioRequest;
import dev.failpath.simulate.harness.PipelineLookup;
import dev.failpath.simulate.harness.PipelineScenarioRunner;
import dev.failpath.simulate.harness.PipelineSimulation;
import dev.failpath.simulate.terraform.ModuleScenarioRunner;
import dev.failpath.simulate.terraform.ModuleSimulation;
import dev.failpath.source.Phrases;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terragrunt.ConfigFiles;
import dev.failpath.terragrunt.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The command {@code failpath simulate}: reads its options, starts a simulation and writes the report. */
final class SimulateCommand implements Command {
    private static final List<String> FORMATS = List.of("text", "json", "markdown", "mermaid", "html");

    private static final int MOST_ENVIRONMENTS = 5;

    private static final List<String> PIPELINE_OPTIONS = List.of("--after", "--error");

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
                .paramLabel("PATH")
                .index("0")
                .arity("0..1")
                .type(String.class)
                .description("The folder of a root module, or the file of a Harness pipeline. Default: .")
                .build());
        ScenarioOptions.describe(spec);
        spec.addOption(
                Options.single("--error", "TYPE", "For a pipeline: Harness's type of the error. Default: Unknown."));
        spec.addOption(Options.repeated(
                "--after", "PIPELINE", "For a pipeline: an earlier, successful deployment. Oldest first."));
        spec.addOption(Options.single(
                "--format",
                "FORMAT",
                "text (the default), json, markdown for a pull request comment, mermaid or html."));
        spec.addOption(Options.single("--limit", "N", "Report only the worst N failures."));
        spec.addOption(Options.repeated(
                "--fail-on",
                "VERDICTS",
                "Exit with status 1 if a failure has one of these verdicts, such as silent,stuck."));
        Options.describeSettings(spec);
        spec.usageMessage()
                .footer("%nExit status: 0, 1 for a verdict of --fail-on, or 2 if failpath could not do its job.");
    }

    @Override
    public int run(Arguments arguments, Console console) throws IOException {
        ReadOptions settings = Options.readOptions(arguments, console);
        String format = arguments.choice("--format", FORMATS, "text");
        Integer limit = limitOf(arguments);
        VerdictGate gate = VerdictGate.of(arguments);
        Simulated simulated = simulate(arguments, settings, console);
        SimulationView view = simulated.view();
        report(format, limit != null, settings.workingFolder(), simulated.project(), console)
                .write(limit == null ? view : new LimitedView(view, limit), console.out());
        console.out().flush();
        return gate.statusOf(view, console);
    }

    private static @Nullable Integer limitOf(Arguments arguments) {
        String limit = arguments.value("--limit");
        UsageException.unless(
                limit == null || limit.matches("[1-9]\\d{0,8}"),
                "--limit takes a whole number from 1, not '" + limit + "'");
        return limit == null ? null : Integer.valueOf(limit);
    }

    private record Simulated(Project project, SimulationView view) {}

    private static Simulated simulate(Arguments arguments, ReadOptions settings, Console console) {
        ScenarioRequest request = ScenarioOptions.read(arguments, settings.workingFolder(), console);
        String path = arguments.operand(".");
        Path named = settings.workingFolder().resolve(path);
        boolean isForPipeline = PIPELINE_OPTIONS.stream().anyMatch(arguments::has)
                || (Files.isRegularFile(named)
                        && !Engine.isVariableFile(named)
                        && !ConfigFiles.isUnit(named)
                        && (!Engine.isConfiguration(named)
                                || !request.namesProvisioner()
                                || PipelineLookup.namesLineOfPipeline(
                                        Projects.open(List.of(Path.of(path)), settings)
                                                .get(0),
                                        request)));
        if (isForPipeline && Files.isRegularFile(named)) {
            Project project = Projects.open(List.of(Path.of(path)), settings).get(0);
            Optional<Pipeline> pipeline = PipelineLookup.pipelineIn(project, path, request);
            if (pipeline.isPresent()) {
                reject(ScenarioOptions.MODULE_OPTIONS, "a module, and not a pipeline", arguments);
                String error = PipelineLookup.errorNamed(arguments.value("--error", FailureStrategies.ORDINARY_ERROR));
                PipelineSimulation simulation = new PipelineScenarioRunner(
                                request, moduleChooser(project, request), error, settings)
                        .simulate(
                                pipeline.get(),
                                earlier(arguments, settings, request),
                                new SimulationPrecheck(project, request).checkPipeline(pipeline.get()));
                return new Simulated(project, new PipelineView(simulation, request));
            }
            UsageException.unless(Engine.isConfiguration(named), path + " holds no Harness pipeline");
        }
        reject(PIPELINE_OPTIONS, "a pipeline's file", arguments);
        Project project = Projects.around(Path.of(path), settings);
        return new Simulated(project, simulateModule(project, path, request, settings));
    }

    private static ModuleView simulateModule(
            Project project, String path, ScenarioRequest request, ReadOptions settings) {
        CallChain.Root root = project.rootModule();
        Path folder = root.module().folder();
        if (root.module().files().isEmpty() && root.module().problems().isEmpty()) {
            throw new UsageException("no configuration files in " + path
                    + "; name the folder of a root module, or a pipeline's file"
                    + RootsBelow.phrase(folder, settings).map("; "::concat).orElse(""));
        }
        ModuleSimulation simulation = moduleChooser(project, request).simulate(root);
        // A repository often has a `versions.tf` at its top, and its root modules further down.
        if (simulation.topology().size() == 0) {
            RootsBelow.phrase(folder, settings)
                    .ifPresent(roots -> settings.warnings().accept(path + " makes no resource; " + roots));
        }
        List<Path> variableFiles = Stream.of(
                        project.configuration().variableFiles(),
                        settings.variableFiles(),
                        environmentFilesOf(
                                settings.workingFolder().resolve(path).normalize(), folder, project))
                .flatMap(List::stream)
                .map(file -> settings.workingFolder().resolve(file).normalize())
                .toList();
        Optional<Unit> unit = project.simulatedUnit();
        unit.map(Unit::otherParts)
                .filter(parts -> !parts.isEmpty())
                .ifPresent(parts -> settings.warnings()
                        .accept("the simulation leaves out the unit's " + String.join(" and its ", parts)));
        if (request.state() != null && request.plan() == null && variableFiles.isEmpty() && unit.isEmpty()) {
            warnOfEnvironments(project, folder, settings);
        }
        return new ModuleView(
                simulation,
                request,
                EngineOptions.of(variableFiles, settings.variables().keySet()).inUnit(unit.map(Unit::folder)));
    }

    /** A named variable file stands for all the files of its configured environment. */
    private static List<Path> environmentFilesOf(Path named, Path root, Project project) {
        return !Engine.isVariableFile(named)
                ? List.of()
                : project.configuration().environments().of(root).values().stream()
                        .filter(files -> files.contains(named))
                        .findFirst()
                        .orElse(List.of(named));
    }

    /** A state does not hold its variables, and an apply with other values may destroy what the state has. */
    private static void warnOfEnvironments(Project project, Path folder, ReadOptions settings) {
        List<String> names = project.chainGroups(folder).stream()
                .filter(group -> group.chains().stream().anyMatch(CallChain.Root.class::isInstance))
                .flatMap(group -> group.environments().stream())
                .map(Environment::name)
                .sorted()
                .toList();
        if (!names.isEmpty()) {
            settings.warnings()
                    .accept(
                            "the next run and the ways out use no environment; if the state belongs to one, pass its files with --var-file: "
                                    + Phrases.abbreviated(names, MOST_ENVIRONMENTS));
        }
    }

    private static ModuleScenarioRunner moduleChooser(Project project, ScenarioRequest request) {
        return new ModuleScenarioRunner(project, request, new SimulationPrecheck(project, request)::checkModules);
    }

    /** Reads the pipelines that {@code --after} names. */
    private static List<Pipeline> earlier(Arguments arguments, ReadOptions settings, ScenarioRequest request) {
        return arguments.values("--after").stream()
                .map(path -> PipelineLookup.pipelineIn(
                                Projects.open(List.of(Path.of(path)), settings).get(0), path, request)
                        .orElseThrow(() -> new UsageException(path + " holds no Harness pipeline")))
                .toList();
    }

    private static void reject(List<String> options, String needed, Arguments arguments) {
        options.forEach(option -> UsageException.unless(!arguments.has(option), option + " needs " + needed));
    }

    private static SimulationReport report(
            String format, boolean isLimited, Path workingFolder, Project project, Console console) {
        return switch (format) {
            case "json" -> new SimulationJson();
            case "markdown" -> new SimulationMarkdown(isLimited);
            case "mermaid" -> new SimulationMermaid();
            case "html" -> new SimulationHtml(workingFolder, project.secrets());
            default -> new SimulationText(console.coloured());
        };
    }
}
